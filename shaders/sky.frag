// Adds the sun's disc to the sky, and dithers it to hide the bands.
#include "scene.glsl"
#include "pixel.glsl"

in vec3 v_colour;
in vec3 v_direction;
in float v_dither;

void main() {
    vec3 colour = v_colour + (fract(v_dither) - 0.5) * (1.0 / 255.0);
#if SHOWS_SUN
    float away = 1.0 - dot(normalize(v_direction), u_sun);
    colour += u_sunlight * (0.3 * clamp(5.2 - 4e4 * away, 0.0, 1.0) * step(0.0, v_direction.y));
#endif
    write_pixel(vec4(colour, 1.0), vec3(0.0));
}

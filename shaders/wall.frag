// Dark earth, in faint level layers.
#include "scene.glsl"
#include "pixel.glsl"
#include "tone.glsl"

in vec3 v_position;
in vec3 v_light;
in float v_haze;
in float v_altitude;

void main() {
    float layers = abs(fract(v_altitude * 9.0) - 0.5) + abs(fract(v_altitude * 23.0) - 0.5);
    vec3 earth = vec3(0.115, 0.075, 0.048) * (0.6 + 0.3 * layers + 0.9 * v_altitude);
    write_pixel(tone_map(mix(earth * v_light, u_air, v_haze)), v_position);
}

// Dark earth, in faint level layers.
#include "scene.glsl"
#include "pixel.glsl"

in vec3 v_position;
in vec3 v_light;
in vec4 v_haze;
in float v_altitude;

void main() {
    float layers = abs(fract(v_altitude * 9.0) - 0.5) + abs(fract(v_altitude * 23.0) - 0.5);
    vec3 earth = vec3(0.115, 0.075, 0.048) * (0.6 + 0.3 * layers + 0.9 * v_altitude);
    write_pixel(develop(earth * v_light * v_haze.a + v_haze.rgb), v_position);
}

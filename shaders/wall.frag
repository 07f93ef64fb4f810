// Dark earth, in faint level layers.
#include "constants.h"
#include "scene.glsl"
#include "pixel.glsl"
#include "tone.glsl"
#include "light.glsl"
#include "octaves.glsl"
#include "water.glsl"

in vec3 v_position;
in vec3 v_light;
in float v_haze;
in float v_altitude;

uniform vec3 u_earth;

void main() {
    float layers = abs(fract(v_altitude * 9.0) - 0.5) + abs(fract(v_altitude * 23.0) - 0.5);
    vec3 colour = u_earth * v_light * (0.6 + 0.3 * layers + 0.9 * v_altitude);
#if HAS_WATER
    // A pixel more, or a wall whose top is just under the level would show as a dotted line.
    float depth = u_water_high.y - v_position.y + fwidth(v_position.y);
    vec3 wet = with_water(colour, v_position, depth, v_haze);
    bool is_outermost = inland(v_position) < 1e-4; // so that only an open sea is in front of it
    colour = mix(mix(colour, u_air, v_haze), wet, is_outermost ? u_sea_openness : 1.0);
    write_pixel(vec4(tone_map(colour), 1.0), first_seen(v_position));
#else
    write_pixel(vec4(tone_map(mix(colour, u_air, v_haze)), 1.0), v_position);
#endif
}

// The sky, or what lies under the horizon. Each is so smooth that its colour is worked out only on
// a coarse grid, which is drawn as one strip for each row, and is finest at the horizon.
#include "scene.glsl"
#include "screen.glsl"
#include "tone.glsl"

uniform vec4 u_grid;  // its columns and rows; where the horizon is, and its other edge, 1 or -1
uniform vec2 u_size;  // of the picture
uniform vec3 u_plain; // the colour of the land beyond the map
uniform float u_plain_depth; // below the eye
uniform float u_openness;    // from 0 for a model to 1 for a landscape

out vec3 v_colour;
out vec3 v_direction;
out float v_dither; // its fraction is spread evenly over any few pixels

// Behind a model: the horizon's colour, which darkens downward.
vec3 backdrop_toward(vec3 direction) {
    float low = lowness(direction);
    return mix(u_zenith * 0.12 + u_horizon * 0.09, u_horizon, low) +
           u_glow * (glow(1.0 - dot(direction, u_sun)) * low * low);
}

// Around a landscape: level ground, which lies in mist, so that nobody takes it for the map's.
vec3 plain_toward(vec3 direction) {
    vec3 lit = u_plain * daylight_on(vec3(0.0, 1.0, 0.0), 0.8, 1.0);
    if (u_haze.y == 0.0) // with no air to hide it, it is dim instead
        return mix(u_horizon, lit, 0.12 + 0.5 * (1.0 - lowness(direction)));
    float clear = 1.0 - haze_at(direction * (u_plain_depth / max(-direction.y, 1e-6)));
    vec3 mist = mix(sky_toward(direction), u_air, 0.12 + 0.7 * sqrt(clear));
    return mix(mist, lit, 0.04 + 0.85 * clear);
}

void main() {
    vec2 share = vec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) / u_grid.xy;
    float height = mix(u_grid.z, u_grid.w, share.y * (0.25 + 0.75 * share.y));
    vec2 place = vec2(share.x * 2.0 - 1.0, height);
    v_direction = ray_to(place_on_screen(place)).direction;
    v_dither = dot(place * 0.5 * u_size, vec2(0.7549, 0.5698));
    vec3 under = mix(backdrop_toward(v_direction), plain_toward(v_direction), u_openness);
    v_colour = tone_map(u_grid.w > 0.0 ? sky_toward(v_direction) : under);
}

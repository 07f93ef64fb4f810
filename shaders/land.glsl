// What the ground is made of, judged from its blended shape alone.

uniform sampler2D u_grain;   // render/light/noise.h's
uniform vec4 u_grain_fit;    // a scale and an offset from cells to it
uniform vec2 u_grain_fine;   // how much more often a finer copy repeats, and sooner it fades
uniform float u_grain_reach; // the depth at which it has faded out

// Detail near the eye: a shade, a slope east and south, and another shade, all around 0.
vec4 grain_at(vec2 cells, float depth) {
    vec4 grain = vec4(0.0);
    vec2 uv = fit(cells, u_grain_fit);
    float far = depth / u_grain_reach;
#if GRAINS >= 1
    grain += (texture(u_grain, uv) - 0.5) * clamp(2.0 - 2.0 * far, 0.0, 1.0);
#endif
#if GRAINS >= 2
    float fine = clamp(2.0 - 2.0 * far * u_grain_fine.y, 0.0, 1.0);
    grain += (texture(u_grain, uv * u_grain_fine.x) - 0.5) * fine;
#endif
    return grain;
}

vec3 cover(vec3 under, vec4 place, vec3 colour, vec4 weights, vec2 scores) {
    float share = (dot(place, weights) - scores.x) * (1.0 / (scores.y - scores.x));
    return mix(under, colour, clamp(share, 0.0, 1.0));
}

// Altitude runs from 0 at the floor to 1 at the summit. Hollowness and noise lie around 0. Plants and
// snow reach farther in hollows, and the noise keeps their borders from following the contours.
vec3 land_colour(float altitude, float steepness, float hollowness, float noise) {
    vec4 place = vec4(altitude, steepness, hollowness, noise);
    vec3 colour = vec3(MEADOW_COLOUR);
    colour = cover(colour, place, vec3(WOOD_COLOUR), vec4(WOOD_WEIGHTS), vec2(WOOD_SCORES));
    colour = cover(colour, place, vec3(HEATH_COLOUR), vec4(HEATH_WEIGHTS), vec2(HEATH_SCORES));
    colour = cover(colour, place, vec3(SCREE_COLOUR), vec4(SCREE_WEIGHTS), vec2(SCREE_SCORES));
    colour = cover(colour, place, vec3(ROCK_COLOUR), vec4(ROCK_WEIGHTS), vec2(ROCK_SCORES));
    colour = cover(colour, place, vec3(SNOW_COLOUR), vec4(SNOW_WEIGHTS), vec2(SNOW_SCORES));
    return colour;
}

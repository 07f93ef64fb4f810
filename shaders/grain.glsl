// Made-up detail, finer than the map's. GRAINS is how many octaves of it this patch can show.

uniform sampler2D u_grain;   // render/look/patterns.h's ground

// Each is around 0.
struct Grain {
    float turf; // shades
    float rock;
    vec3 bump; // to add to the rock's normal
};

vec4 grain_texel(vec3 place, vec2 uv, float scale) {
#if IS_DEFERRED // a neighbour's normal may be stale, and with it its uv, but not its place
    vec3 across = dFdx(place), up = dFdy(place);
    float level = 0.5 * rough_log2(max(dot(across, across), dot(up, up)));
    return textureLod(u_grain, uv * scale, level + rough_log2(scale * float(GRAIN_SIDE))) - 0.5;
#else
    return texture(u_grain, uv * scale) - 0.5;
#endif
}

// Cliffs have it projected from the side, and squashed into beds. The pattern breaks where the
// projection changes, which in broken rock does not show. `place` is from in_tiles.
Grain grain_at(vec4 place, vec3 normal) {
#if GRAINS == 0
    return Grain(0.0, 0.0, vec3(0.0));
#else
    bool is_cliff = normal.y < 0.82, faces_east = abs(normal.x) > abs(normal.z);
    vec2 uv = is_cliff ? vec2(faces_east ? place.z : place.x, 2.0 * place.y) : place.xz;
    float strength = clamp(2.0 - place.w * (2.0 / float(GRAIN_FADED)), 0.0, 1.0);
#if GRAINS == 1
    vec4 grain = grain_texel(place.xyz, uv, 1.0) * strength;
#else
    Octaves octaves = octaves_for(place.w);
    vec2 weights = min(1.7 * octaves.weights, strength);
    vec4 grain = grain_texel(place.xyz, uv, octaves.scales.x) * weights.x +
                 grain_texel(place.xyz, uv, octaves.scales.y) * weights.y;
#endif
    vec3 from_side = faces_east ? vec3(0.0, grain.a, grain.b) : vec3(grain.b, grain.a, 0.0);
    return Grain(grain.r, grain.g, is_cliff ? from_side : vec3(grain.b, 0.0, grain.a));
#endif
}

// Level beds of rock, hard and soft, from -1 to 1. Their thicknesses share no measure, so that they
// never repeat, and each set fades out before it is too thin for the pixels.
float strata_at(float altitude, float folding) {
    const vec3 beds = vec3(10.7, 28.3, 73.9);
    vec3 wave = abs(fract((altitude + folding) * beds + vec3(0.0, 0.3, 0.6)) - 0.5);
    vec3 room = clamp(1.0 - 3.0 * fwidth(altitude) * beds, 0.0, 1.0);
    return dot(clamp(wave * 12.0 - 3.0, -1.0, 1.0) * room, vec3(0.36, 0.34, 0.3));
}

// A tiling picture that neither repeats from afar nor blurs from nearby. It is laid over the ground
// at many sizes, its octaves, and a pixel blends the two that suit it. One is always an even octave
// and the other an odd one, so each changes size only where it has no weight.

uniform vec4 u_octave_fit;    // the eye's place in the largest generated tile, and tiles per metre
uniform float u_octave_pixel; // 1 over the size of a pixel that has only that tile

struct Octaves {
    vec2 scales; // of the texture coordinates
    vec2 weights;
};

// A float's bits are nearly its logarithm. These are exact at powers of two, and cost a software
// renderer a tenth of the real ones.
float rough_log2(float x) {
    return float(floatBitsToInt(x)) * (1.0 / 8388608.0) - 127.0;
}

float whole_exp2(float whole) {
    return intBitsToFloat(int(whole + 127.0) << 23);
}

// `level` counts octaves, each of which has 2^doublings times the scale of the last.
Octaves octaves_at(float level, float doublings) {
    float even = 2.0 * floor(0.5 * level + 0.5);
    float scale = whole_exp2(even * doublings), odd_weight = abs(level - even);
    return Octaves(scale * vec2(1.0, level < even ? exp2(-doublings) : exp2(doublings)),
                   vec2(1.0 - odd_weight, odd_weight));
}

// A position in the largest generated tile, and its coarseness: the size of its pixel, from 1 down.
vec4 in_tiles(vec3 position) {
    float pixel = bool(IS_ORTHOGRAPHIC) ? u_pixel : u_pixel * dot(position, u_forward);
    return vec4(position * u_octave_fit.w + u_octave_fit.xyz, pixel * u_octave_pixel);
}

// For the generated textures. Finer ones would need more bits than a float has.
Octaves octaves_for(float coarseness) {
    return octaves_at(rough_log2(clamp(coarseness, 1.0 / 4096.0, 1.0)) * (-1.0 / 3.0), 3.0);
}

// Paints the light map on a GPU. render/light/shadow.h has the sweep, and the CPU's twin.
//
// The top of a line's shadow is a running maximum, which a GPU finds as a parallel prefix scan,
// after Blelloch 1990. A line's steps are the blocks of level 0, and SWEEP_BLOCK blocks of a level
// make one of the next. The passes are:
//
//   SWEEP_LINES  where each line crosses each row: the ground's height, and the height that casts
//   SWEEP_UP     for each level, the top of the shadow that leaves a block, from its own ground
//   SWEEP_DOWN   for each level, the top of the shadow that comes into a block, from all before it
//   SWEEP_PAINT  the same for level 0, and from that the light map's texel
//
// A top is a pair, for the sun's lower and upper edge.
#include "constants.h"

uniform ivec2 u_size; // these five are the Course
uniform bool u_is_transposed;
uniform bool u_is_southward;
uniform int u_shear; // for half a row, with SWEEP_SHEAR_BITS after the point
uniform vec2 u_drops;

uniform sampler2D u_heights_a; // the pose's two layers, upright
uniform sampler2D u_heights_b;
uniform usampler2D u_voids_a; // one texel, if it has none
uniform usampler2D u_voids_b;
uniform isampler2D u_occlusion_a;
uniform isampler2D u_occlusion_b;
uniform sampler2D u_noise;
uniform vec2 u_weights;
uniform vec2 u_occlusion_weights;
uniform float u_water;
uniform float u_void_depth;

uniform sampler2D u_sweep_blocks; // of the level that this pass reads
uniform int u_block_count;        // along a line
uniform float u_block_steps;      // in each
uniform sampler2D u_sweep_tops;   // of the next level up, if there is one
uniform bool u_has_parent;

out vec4 o_texel;

const vec2 NO_SHADOW = vec2(-1e30);

// Or the reverse.
int row_of_step(int step) {
    return u_is_southward ? step : u_size.y - 1 - step;
}

// Line `first + i` lies `share` of the way from column i - 1 to column i.
struct Crossing {
    int first;
    float share;
};

// In whole numbers, so that every pass rounds alike.
Crossing crossing_at(int step) {
    const int one = 1 << SWEEP_SHEAR_BITS;
    int offset = u_shear * (2 * row_of_step(step) - u_size.y);
    return Crossing(u_size.y / 2 + 1 - (offset >> SWEEP_SHEAR_BITS),
                    float(offset & (one - 1)) / float(one));
}

// The height, and the height that casts.
vec2 ground_at(int col, int row) {
    ivec2 at = ivec2(clamp(col, 0, u_size.x - 1), row);
    at = u_is_transposed ? at.yx : at;
    vec2 heights = vec2(texelFetch(u_heights_a, at, 0).r, texelFetch(u_heights_b, at, 0).r);
    uint is_void = texelFetch(u_voids_a, min(at, textureSize(u_voids_a, 0) - 1), 0).r |
                   texelFetch(u_voids_b, min(at, textureSize(u_voids_b, 0) - 1), 0).r;
    float height = max(dot(heights, u_weights), u_water);
    return vec2(height, height - float(is_void) * u_void_depth);
}

// The top of the shadow that a block's own ground casts on the first step of the next.
vec2 top_leaving(int line, int block) {
#if READS_LINES
    int i = line - crossing_at(block).first;
    float casting = texelFetch(u_sweep_blocks, ivec2(clamp(i, 0, u_size.x), block), 0).g;
    return i < 0 || i > u_size.x ? NO_SHADOW : casting - u_drops;
#else
    return texelFetch(u_sweep_blocks, ivec2(line, block), 0).rg;
#endif
}

// Takes a top through some blocks. Those past the end of the line hide nothing that is painted.
vec2 carry(vec2 top, int line, int first, int end) {
    for (int block = first; block < min(end, u_block_count); block++)
        top = max(top - u_block_steps * u_drops, top_leaving(line, block));
    return top;
}

vec2 top_entering(int line, int block) {
    int parent = block / SWEEP_BLOCK;
    vec2 top = u_has_parent ? texelFetch(u_sweep_tops, ivec2(line, parent), 0).rg : NO_SHADOW;
    return carry(top, line, parent * SWEEP_BLOCK, block);
}

// The edge is at least one row wide, so that it glides instead of stepping.
float sun_on_line(int i, int step) {
    vec2 top = top_entering(crossing_at(step).first + i, step);
    float height = texelFetch(u_sweep_blocks, ivec2(i, step), 0).r;
    return clamp(1.0 + (height - top.x) / (top.x - top.y + u_drops.y), 0.0, 1.0);
}

vec4 light_texel(ivec2 texel) {
    ivec2 at = u_is_transposed ? texel.yx : texel;
    int step = row_of_step(at.y);
    float sun = mix(sun_on_line(at.x + 1, step), sun_on_line(at.x, step), crossing_at(step).share);
    float occlusion = dot(vec2(texelFetch(u_occlusion_a, texel, 0).r,
                               texelFetch(u_occlusion_b, texel, 0).r), u_occlusion_weights);
    float hollowness = floor(float(LIGHT_MAP_ZERO) + 127.0 * occlusion / (1.0 + abs(occlusion)));
    return vec4(sun, hollowness / 255.0, texelFetch(u_noise, texel, 0).r, 0.0);
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
#if SWEEP_PASS == SWEEP_LINES
    int row = row_of_step(at.y);
    vec2 before = ground_at(at.x - 1, row), after = ground_at(at.x, row);
    o_texel = (before + (after - before) * crossing_at(at.y).share).xyxy;
#elif SWEEP_PASS == SWEEP_UP
    o_texel = carry(NO_SHADOW, at.x, at.y * SWEEP_BLOCK, (at.y + 1) * SWEEP_BLOCK).xyxy;
#elif SWEEP_PASS == SWEEP_DOWN
    o_texel = top_entering(at.x, at.y).xyxy;
#else
    o_texel = light_texel(at);
#endif
}

// The morphing surface: its height and its slope at a sample. terrain/surface.c is the CPU's twin.

uniform sampler2D u_heights_a; // metres, one texel a sample
uniform sampler2D u_heights_b;
uniform vec2 u_weights;    // of maps A and B, times the exaggeration; all that morphing changes
uniform float u_floor;     // the height of the flat plane
uniform ivec2 u_last;      // the last column and row
uniform vec2 u_cell;       // metres between samples, east and south

#if HAS_VOIDS
uniform usampler2D u_voids; // the VOID_ bits of terrain/terrain.h

uint voids_at(ivec2 at) {
    return texelFetch(u_voids, at, 0).r;
}
#else
uint voids_at(ivec2 at) {
    return 0u;
}
#endif

const uint VOID_HERE = 1u, VOID_EAST = 2u, VOID_SOUTH = 4u, VOID_SOUTH_EAST = 8u;
const uint VOID_WEST = 16u, VOID_NORTH = 32u;

// Whether a point, in columns and rows, lies in a triangle that has a void corner.
bool is_in_hole(vec2 grid) {
    ivec2 cell = clamp(ivec2(grid), ivec2(0), u_last - 1);
    vec2 inside = grid - vec2(cell);
    uint side = inside.x > inside.y ? VOID_EAST : VOID_SOUTH;
    return (voids_at(cell) & (VOID_HERE | side | VOID_SOUTH_EAST)) != 0u;
}

// Above the floor. texelFetch, because a GPU's filtering has too few bits for heights.
float height_at(ivec2 at) {
    vec2 heights = vec2(texelFetch(u_heights_a, at, 0).r, texelFetch(u_heights_b, at, 0).r);
    return dot(heights - u_floor, u_weights);
}

// The rise per metre east and south, by central differences of the blended heights. Where a
// neighbour is missing the sample stands in for it, which makes the difference one-sided.
vec2 slope_at(ivec2 at) {
    uvec2 voids = uvec2(voids_at(at));
    ivec2 back = max(at - ivec2(equal(voids & uvec2(VOID_WEST, VOID_NORTH), uvec2(0))), 0);
    ivec2 ahead = min(at + ivec2(equal(voids & uvec2(VOID_EAST, VOID_SOUTH), uvec2(0))), u_last);
    vec2 rise = vec2(height_at(ivec2(ahead.x, at.y)) - height_at(ivec2(back.x, at.y)),
                     height_at(ivec2(at.x, ahead.y)) - height_at(ivec2(at.x, back.y)));
    return rise / (vec2(max(ahead - back, 1)) * u_cell);
}

// Slopes blend and interpolate exactly and unit normals do not, so this step comes last, per pixel.
vec3 normal_from(vec2 slope) {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

// For pixels of patches that are coarser than the map. The same central differences were taken
// beforehand, for each map, and averaged into mipmaps; being slopes, they blend exactly.
uniform sampler2D u_slopes_a;
uniform sampler2D u_slopes_b;
uniform vec2 u_slope_weights; // u_weights, less the scale that the slopes are stored in
uniform vec2 u_slope_texel;

vec2 filtered_slope(vec2 grid) {
    vec2 uv = (grid + 0.5) * u_slope_texel;
    return texture(u_slopes_a, uv).rg * u_slope_weights.x +
           texture(u_slopes_b, uv).rg * u_slope_weights.y;
}

// Of both maps. Good enough to colour by, but not to place a vertex.
vec2 filtered_heights(vec2 grid) {
    vec2 uv = (grid + 0.5) / vec2(u_last + 1);
    return vec2(texture(u_heights_a, uv).r, texture(u_heights_b, uv).r);
}

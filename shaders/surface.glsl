// The morphing surface: its height and its slope at a sample. This is the heart of terramorph, and
// src/example/ is the least that uses it. terrain/surface.c is the CPU's twin.

uniform sampler2D u_heights_a; // metres, one texel a sample
uniform sampler2D u_heights_b;
uniform vec2 u_weights; // of maps A and B, times the exaggeration; all that morphing changes
uniform float u_floor;  // the height of the flat plane
uniform ivec2 u_last;   // the last column and row
uniform vec2 u_cell;    // metres between samples, east and south

// The textures may be one tile of a large map: every (1 << level)th sample, from an origin on. Left
// at 0, these make them the whole map.
uniform int u_tile_level;
uniform ivec2 u_tile_origin;

// It rounds up, since the last column and row are in every level.
ivec2 texel_of(ivec2 at) {
    return ((at + (1 << u_tile_level) - 1) >> u_tile_level) - u_tile_origin;
}

// Above the floor. texelFetch, because a GPU's filtering has too few bits for heights.
float height_at(ivec2 at) {
    float a = texelFetch(u_heights_a, texel_of(at), 0).r;
    float b = texelFetch(u_heights_b, texel_of(at), 0).r;
    return dot(vec2(a, b) - u_floor, u_weights);
}

#if HAS_VOIDS
uniform usampler2D u_voids_a; // the VOID_ bits of constants.h
uniform usampler2D u_voids_b;

// A pose has the voids of both its maps.
int voids_in(ivec2 texel) {
    return int(texelFetch(u_voids_a, texel, 0).r | texelFetch(u_voids_b, texel, 0).r);
}
#endif

// The rise per metre east and south, by central differences of the blended heights. Where a
// neighbour is missing the sample stands in for it, which makes the difference one-sided.
vec2 slope_at(ivec2 at) {
    ivec2 back = max(at - 1, 0);
    ivec2 ahead = min(at + 1, u_last);
#if HAS_VOIDS
    ivec2 voids = ivec2(voids_in(texel_of(at)));
    back += sign(voids & ivec2(VOID_WEST, VOID_NORTH));
    ahead -= sign(voids & ivec2(VOID_EAST, VOID_SOUTH));
#endif
    vec2 rise = vec2(height_at(ivec2(ahead.x, at.y)) - height_at(ivec2(back.x, at.y)),
                     height_at(ivec2(at.x, ahead.y)) - height_at(ivec2(at.x, back.y)));
    return rise / (vec2(max(ahead - back, 1)) * u_cell);
}

// Slopes blend and interpolate exactly and unit normals do not, so this step comes last, per pixel.
vec3 normal_from(vec2 slope) {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

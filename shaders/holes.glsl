// Where a place lies in its patch's tiles, and whether there is ground there.

uniform vec4 u_texel_fit; // a scale and an offset from cells to the tile's texels

// The void bits of the corners of the triangle that a place lies in, and the texel that has them.
int corners_at(vec2 cells, out ivec2 texel) {
    vec2 place = fit(cells, u_texel_fit);
    ivec2 last = min(texel_of(u_last), textureSize(u_heights_a, 0)) - 1;
    texel = clamp(ivec2(place), max(-u_tile_origin, 0), last);
    vec2 inside = place - vec2(texel);
    return VOID_HERE | (inside.x > inside.y ? VOID_EAST : VOID_SOUTH) | VOID_SOUTH_EAST;
}

#if HAS_VOIDS
bool is_in_hole(vec2 cells) {
    ivec2 texel;
    int corners = corners_at(cells, texel);
    return (voids_in(texel) & corners) != 0;
}
#endif

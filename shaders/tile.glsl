// What a pixel reads from its patch's tiles, whose texels are about its own size. Places are given
// in cells from the eye's sample, which keeps floats precise near the camera.

// For patches that are coarser than the map. The central differences of surface.glsl were taken
// beforehand, for each map, and averaged into mipmaps; being slopes, they blend exactly.
uniform sampler2D u_slopes; // two maps', side by side

vec2 filtered_slope(vec2 uv) {
    vec4 slopes = texture(u_slopes, uv);
    return slopes.xy * v_slope_weights.x + slopes.zw * v_slope_weights.y;
}

// Of the pose, above the floor. Good enough to colour by, but not to place a vertex.
float filtered_height(vec2 cells) {
    vec2 uv = (fit(cells, u_texel_fit) + 0.5) / vec2(textureSize(u_heights_a, 0));
    return dot(vec2(texture(u_heights_a, uv).r, texture(u_heights_b, uv).r) - u_floor, u_weights);
}

uniform sampler2D u_change; // pyramid/tile_change.h's
uniform float u_growth;     // how much of the step's change has happened; see scene/view.h

#if HAS_EARLIER_CHANGE
uniform sampler2D u_earlier_change; // up to the start of the step
#endif

// The mean under the pixel, so that it does not sparkle.
float filtered_change(vec2 uv) {
#if HAS_EARLIER_CHANGE
    return mix(texture(u_earlier_change, uv).r, texture(u_change, uv).r, u_growth);
#else
    return u_growth * texture(u_change, uv).r;
#endif
}

#if HAS_THIRD_MAP
uniform usampler2D u_change_voids; // of the maps that the change is between

// They are not the pose's own, so there may be ground where they have none.
bool lacks_change(vec2 cells) {
    ivec2 texel;
    int corners = corners_at(cells, texel);
    return (int(texelFetch(u_change_voids, texel, 0).r) & corners) != 0;
}
#endif

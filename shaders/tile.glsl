// What a pixel reads from its patch's tiles, whose texels are about its own size. Places are given
// in cells from the eye's sample, which keeps floats precise near the camera.

// For patches that are coarser than the map. The central differences of surface.glsl were taken
// beforehand, for each map, and averaged into mipmaps; being slopes, they blend exactly.
uniform sampler2D u_slopes; // two maps', side by side

vec2 filtered_slope(vec2 uv) {
    vec4 slopes = texture(u_slopes, uv);
    return slopes.xy * v_slope_weights.x + slopes.zw * v_slope_weights.y;
}

// `place` is in texels.
float bilinear(sampler2D heights, vec2 place) {
    vec2 size = vec2(textureSize(heights, 0));
#if FILTERS_FLOATS
    return texture(heights, (place + 0.5) / size).r;
#else
    vec2 low = (floor(place) + 0.5) / size, high = low + 1.0 / size, share = fract(place);
    float north = mix(texture(heights, low).r, texture(heights, vec2(high.x, low.y)).r, share.x);
    float south = mix(texture(heights, vec2(low.x, high.y)).r, texture(heights, high).r, share.x);
    return mix(north, south, share.y);
#endif
}

// Of the pose, above the floor. Good enough to colour by, but not to place a vertex.
float filtered_height(vec2 cells) {
    vec2 place = fit(cells, u_texel_fit);
    return dot(vec2(bilinear(u_heights_a, place), bilinear(u_heights_b, place)) - u_floor, u_weights);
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

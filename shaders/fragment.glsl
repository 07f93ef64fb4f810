// What a pixel of the ground has from its triangle: at first hand, or as it was kept.

struct Fragment {
    Spot spot;
    float haze;
    vec2 slope; // these two mean something only in a patch that has every sample
    float morph;
};

#if IS_DEFERRED
uniform sampler2D u_distances;
uniform usampler2D u_kept_slopes;

Fragment this_fragment() {
    // Where there is no ground, a pixel serves only its neighbours' derivatives, and borrows their
    // distance.
    float own = texelFetch(u_distances, ivec2(v_pixel), 0).r;
    float beside = max(abs(dFdx(own)), abs(dFdy(own)));
    Spot spot = spot_sum(v_at_eye, 1.0, v_per_metre, own > 0.0 ? own : beside);
    uint kept = texelFetch(u_kept_slopes, ivec2(v_pixel), 0).r;
    return Fragment(spot, haze_by(v_haze_law, spot.position), kept_slope(kept), kept_morph(kept));
}
#else
Fragment this_fragment() {
    Spot spot = Spot(v_position, v_cells, v_height, v_altitude, v_light_uv, v_slope_uv, v_tiles);
    return Fragment(spot, v_haze, v_slope, v_morph);
}
#endif

// Antialiased lines drawn on the ground.

// How much of this pixel lies on a line where `value` is whole. Lines fade out before they crowd
// into a blur, and level ground has none.
float line_at(float value, float width_px) {
    float per_pixel = length(vec2(dFdx(value), dFdy(value)));
    float pixels_away = abs(fract(value + 0.5) - 0.5) / max(per_pixel, 1e-9);
    float room = clamp(1.7 - 4.0 * per_pixel, 0.0, 1.0) * clamp(per_pixel * 1e5 - 1.0, 0.0, 1.0);
    return clamp(0.5 + 0.5 * width_px - pixels_away, 0.0, 1.0) * room;
}

// `level` counts contour intervals.
vec3 with_contours(vec3 srgb, float level) {
    float line = max(0.5 * line_at(level, 1.0), 0.75 * line_at(level / float(INDEX_CONTOUR), 1.6));
    return mix(srgb, vec3(0.16, 0.09, 0.04), line);
}

// `lattice` counts the cells of a patch. Triangles are outlined dark, and patches in amber.
vec3 with_wireframe(vec3 srgb, vec2 lattice) {
    float edge = max(max(line_at(lattice.x, 1.0), line_at(lattice.y, 1.0)),
                     line_at(lattice.x - lattice.y, 1.0));
    vec2 patches = lattice / float(PATCH_CELLS);
    float border = max(line_at(patches.x, 1.2), line_at(patches.y, 1.2));
    return mix(srgb * (1.0 - 0.6 * edge), vec3(1.0, 0.75, 0.3), 0.8 * border);
}

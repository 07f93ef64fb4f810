// Antialiased lines drawn on the ground.

uniform vec2 u_contours;   // a scale and an offset from heights to contour intervals
uniform float u_shoreline; // its height
uniform float u_walkable;  // the greatest rise per metre
uniform vec2 u_hatch;      // a scale and an offset from pixels to its stripes

// How much of this pixel lies on a line where `value` is whole. Lines fade out before they crowd
// into a blur, and level ground has none.
float line_at(float value, float width_px) {
    float per_pixel = length(vec2(dFdx(value), dFdy(value)));
    float pixels_away = abs(fract(value + 0.5) - 0.5) / max(per_pixel, 1e-9);
    float room = clamp(1.7 - 4.0 * per_pixel, 0.0, 1.0) * clamp(per_pixel * 1e5 - 1.0, 0.0, 1.0);
    return clamp(0.5 + 0.5 * width_px - pixels_away, 0.0, 1.0) * room;
}

vec3 with_contours(vec3 srgb, float height) {
    float level = height * u_contours.x + u_contours.y;
    float line = max(0.45 * line_at(level, 1.0), 0.85 * line_at(level / float(INDEX_CONTOUR), 2.2));
    return mix(srgb, vec3(0.16, 0.09, 0.04), line);
}

// How many pixels this one is from where `value` is 0, with its sign.
float pixels_from_zero(float value) {
    return value / max(length(vec2(dFdx(value), dFdy(value))), 1e-20);
}

vec3 with_shoreline(vec3 srgb, float height) {
    float above = pixels_from_zero(height - u_shoreline - 1e-12);
    return mix(srgb, vec3(0.0, 0.45, 0.45), clamp(1.4 - abs(above), 0.0, 1.0));
}

// Stripes as well as a colour, so that it stands out from any style or scale.
vec3 with_hatching(vec3 srgb, vec2 slope) {
    float inside = clamp(0.5 + pixels_from_zero(length(slope) - u_walkable), 0.0, 1.0);
    float across = (gl_FragCoord.x + gl_FragCoord.y) * u_hatch.x + u_hatch.y;
    float stripe = clamp(1.6 - 6.0 * abs(fract(across) - 0.5), 0.0, 1.0);
    return mix(srgb, vec3(0.95, 0.1, 0.55), inside * (0.25 + 0.55 * stripe));
}

// `lattice` counts the cells of a patch. Triangles are outlined dark, and patches in amber.
vec3 with_wireframe(vec3 srgb, vec2 lattice) {
    float edge = max(max(line_at(lattice.x, 1.0), line_at(lattice.y, 1.0)),
                     line_at(lattice.x - lattice.y, 1.0));
    vec2 patches = lattice / float(PATCH_CELLS);
    float border = max(line_at(patches.x, 1.2), line_at(patches.y, 1.2));
    return mix(srgb * (1.0 - 0.6 * edge), vec3(1.0, 0.75, 0.3), 0.8 * border);
}

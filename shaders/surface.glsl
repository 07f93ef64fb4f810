// The morphing surface: its height and its slope at a sample. terrain/surface.c is the CPU's twin.

uniform sampler2D u_heights_a; // metres, one texel a sample
uniform sampler2D u_heights_b;
uniform vec2 u_weights;    // of maps A and B, times the exaggeration; all that morphing changes
uniform float u_floor;     // the height of the flat plane
uniform ivec2 u_last;      // the last column and row
uniform vec2 u_cell;       // metres between samples, east and south

// Above the floor. texelFetch, because a GPU's filtering has too few bits for heights.
float height_at(ivec2 at) {
    vec2 heights = vec2(texelFetch(u_heights_a, at, 0).r, texelFetch(u_heights_b, at, 0).r);
    return dot(heights - u_floor, u_weights);
}

// The rise per metre east and south, by central differences of the blended heights. Where a
// neighbour is missing the sample stands in for it, which makes the difference one-sided.
vec2 slope_at(ivec2 at) {
    ivec2 back = max(at - 1, 0);
    ivec2 ahead = min(at + 1, u_last);
    vec2 rise = vec2(height_at(ivec2(ahead.x, at.y)) - height_at(ivec2(back.x, at.y)),
                     height_at(ivec2(at.x, ahead.y)) - height_at(ivec2(at.x, back.y)));
    return rise / (vec2(max(ahead - back, 1)) * u_cell);
}

// Slopes blend and interpolate exactly and unit normals do not, so this step comes last, per pixel.
vec3 normal_from(vec2 slope) {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

// The borders of zones: a light line in a dark one, which shows on any ground. Each pixel measures
// its distance on the screen to the sides near it, which render/lod/borders.h lists.
#include "constants.h"

uniform sampler2D u_borders;
uniform vec2 u_cell;
uniform float u_radius; // of a line, in pixels

in vec2 v_in_patch;
flat in float v_side;
flat in int v_root;

out vec4 o_colour;

const vec3 LIGHT = vec3(1.0, 0.9, 0.3), DARK = vec3(0.05, 0.05, 0.08);

vec4 texel_at(int index) {
    return texelFetch(u_borders, ivec2(index & (BORDER_ROW - 1), index / BORDER_ROW), 0);
}

vec4 leaf_at(vec2 share) {
    vec4 node = texel_at(v_root);
    for (int depth = 0; depth < BORDER_DEPTH && node.y < 0.0; depth++) {
        vec2 child = step(0.5, share);
        share = 2.0 * share - child;
        node = texel_at(int(node.x + child.x + 2.0 * child.y));
    }
    return node;
}

// From cells to pixels, in the plane of this triangle.
mat2 to_pixels() {
    vec2 across = dFdx(v_in_patch), up = dFdy(v_in_patch);
    float area = across.x * up.y - across.y * up.x;
    return mat2(up.y, -across.y, -up.x, across.x) / max(abs(area), 1e-18);
}

void main() {
    mat2 pixels = to_pixels();
    vec4 leaf = leaf_at(v_in_patch / v_side);
    // A line is made to end at the leaf's reach, beyond which sides are not listed.
    vec2 least_pixels = u_cell * u_radius / max(leaf.z, 1e-12);
    float nearest = u_radius * u_radius;
    for (int i = 0; i < int(leaf.y); i++) {
        vec4 ends = texel_at(int(leaf.x) + i);
        vec2 from = ends.xy - v_in_patch, along = ends.zw - ends.xy;
        vec2 seen_from = pixels * from, seen_along = pixels * along;
        float share = -dot(seen_from, seen_along) / max(dot(seen_along, seen_along), 1e-12);
        vec2 seen = seen_from + clamp(share, 0.0, 1.0) * seen_along;

        from *= least_pixels;
        along *= least_pixels;
        vec2 least = from - clamp(dot(from, along) / max(dot(along, along), 1e-12), -1.0, 0.0) * along;
        nearest = min(nearest, max(dot(seen, seen), dot(least, least)));
    }
    float away = sqrt(nearest);
    float light = clamp(0.36 * u_radius + 0.5 - away, 0.0, 1.0);
    float cover = mix(0.75 * clamp(u_radius - away, 0.0, 1.0), 1.0, light);
    o_colour = vec4(mix(DARK, LIGHT, light / max(cover, 1e-6)), cover);
}

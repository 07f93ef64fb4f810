// Keeps how far off the ground is, along the view direction, and any slope from the vertices.
#include "constants.h"
#include "scene.glsl"
#include "surface.glsl"
#include "holes.glsl"
#include "kept.glsl"

in vec2 v_cells;
in vec2 v_slope;
in float v_morph;

layout(location = 0) out float o_distance;
#if HAS_EVERY_SAMPLE
layout(location = 1) out uint o_slope;
#endif

void main() {
#if HAS_VOIDS
    if (is_in_hole(v_cells))
        discard;
#endif
    o_distance = 1.0 / gl_FragCoord.w;
#if HAS_EVERY_SAMPLE
    o_slope = keep_slope(v_slope, v_morph);
#endif
}

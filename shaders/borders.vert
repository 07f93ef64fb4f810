// A patch of ground once more, to draw the borders of zones on it.
#include "constants.h"
#include "scene.glsl"
#include "surface.glsl"
#include "eye.glsl"
#include "patch.glsl"

out vec2 v_in_patch; // columns and rows from its first sample
flat out float v_side;
flat out int v_root; // of its quadtree

invariant gl_Position;

void main() {
    float morph;
    vec3 vertex = bare_vertex(morph);
    v_in_patch = vertex.xz + vec2(u_eye_sample - a_patch.xy);
    v_side = float(PATCH_CELLS * a_patch.z);
    v_root = a_patch.w;
    gl_Position = u_view_projection * vec4(position_of(vertex), 1.0);
}

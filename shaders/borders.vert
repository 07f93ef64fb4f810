// A patch of ground once more, to draw the borders of zones on it. Its depth must be the very same,
// so the position is worked out exactly as in ground.vert.
#include "constants.h"
#include "scene.glsl"
#include "surface.glsl"
#include "patch.glsl"

layout(location = 4) in int a_root; // of the patch's quadtree

uniform ivec2 u_eye_sample;
uniform vec3 u_eye_offset;

out vec2 v_in_patch; // columns and rows from its first sample
flat out float v_side;
flat out int v_root;

invariant gl_Position;

void main() {
    ivec2 at = sample_under(a_vertex);
    vec3 vertex = vec3(at.x - u_eye_sample.x, height_at(at), at.y - u_eye_sample.y);
#if !IS_EXACT
    geomorph(vertex, u_eye_sample);
#endif
    v_in_patch = vertex.xz + vec2(u_eye_sample - a_patch.xy);
    v_side = float(PATCH_CELLS * a_patch.z);
    v_root = a_root;
    vec3 position = vertex * vec3(u_cell.x, 1.0, u_cell.y) - u_eye_offset;
    gl_Position = u_view_projection * vec4(position, 1.0);
}

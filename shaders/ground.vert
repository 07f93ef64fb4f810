// Lifts one flat patch of grid, drawn once for each part of the map, to the blended heights.
//
// render/passes/ground.c compiles a variant for each kind of patch:
//   HAS_EVERY_SAMPLE  it has a vertex on each sample, so the slopes can be found here
//   IS_EXACT          and it has fully grown out of its coarser parent; with --detail 0 all have
#define IN_VERTEX_SHADER
#include "constants.h"
#include "scene.glsl"
#include "surface.glsl"
#include "patch.glsl"
#include "light.glsl"
#include "octaves.glsl"
#include "setting.glsl"

uniform ivec2 u_eye_sample; // a sample near the eye
uniform vec3 u_eye_offset;  // from the floor under that sample to the eye

out vec3 v_position; // relative to the eye
out vec2 v_cells;    // columns and rows from u_eye_sample
out float v_height;  // above the floor
out vec2 v_slope;
out float v_morph;
out vec2 v_lattice;

invariant gl_Position; // patches drawn by different variants must meet exactly

void main() {
    ivec2 at = sample_under(a_vertex);
    // Subtracting the eye in whole samples keeps floats small, and so precise, near the camera.
    vec3 vertex = vec3(at.x - u_eye_sample.x, height_at(at), at.y - u_eye_sample.y);
#if HAS_EVERY_SAMPLE
    v_slope = slope_at(at);
#else
    v_slope = vec2(0.0); // a coarser patch would skip over the relief; see ground.frag
#endif
#if IS_EXACT
    v_morph = 1.0;
#else
    v_morph = geomorph(vertex, u_eye_sample);
#endif
    v_height = vertex.y;
    v_cells = vertex.xz;
    v_lattice = vec2(a_vertex);
    v_position = vertex * vec3(u_cell.x, 1.0, u_cell.y) - u_eye_offset;
    hand_over_setting(v_position, v_cells, v_height);
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}

// Lifts one flat patch of grid, drawn once for each part of the map, to the blended heights.
//
// render/passes/shading.c compiles a variant for each kind of patch:
//   HAS_EVERY_SAMPLE  it has a vertex on each sample, so the slopes can be found here
//   IS_EXACT          and it has fully grown out of its coarser parent; with --detail 0 all have
#define IN_VERTEX_SHADER
#include "constants.h"
#include "scene.glsl"
#include "surface.glsl"
#include "eye.glsl"
#include "patch.glsl"
#include "light.glsl"
#include "octaves.glsl"
#include "setting.glsl"

invariant gl_Position; // patches drawn by different variants must meet exactly

void main() {
    ivec2 at = sample_under(a_vertex);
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
    gl_Position = u_view_projection * vec4(position_of(vertex), 1.0);

    v_lattice = vec2(a_vertex);
    hand_over_spot(spot_at(vertex));
    hand_over_uniforms();
}

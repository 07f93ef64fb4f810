// The first step of render/passes/deferred.h: a patch of ground, to be coloured later.
#include "constants.h"
#include "scene.glsl"
#include "surface.glsl"
#include "eye.glsl"
#include "patch.glsl"

out vec2 v_cells;
out vec2 v_slope;
out float v_morph;

invariant gl_Position;

void main() {
    vec3 vertex = bare_vertex(v_morph);
    v_cells = vertex.xz;
#if HAS_EVERY_SAMPLE
    v_slope = slope_at(sample_under(a_vertex));
#else
    v_slope = vec2(0.0);
#endif
    gl_Position = u_view_projection * vec4(position_of(vertex), 1.0);
}

// Lifts one flat patch of grid, drawn once for each part of the map, to the blended heights.
#include "surface.glsl"

layout(location = 0) in ivec2 a_vertex; // 0 to PATCH_CELLS

uniform mat4 u_view_projection; // of positions relative to the eye
uniform ivec2 u_eye_sample;     // a sample near the eye
uniform vec3 u_eye_offset;      // from the floor under that sample to the eye

out vec3 v_position; // relative to the eye
out vec2 v_slope;
out float v_height;
out vec2 v_grid;

void main() {
    int across = (u_last.x + PATCH_CELLS - 1) / PATCH_CELLS;
    ivec2 origin = ivec2(gl_InstanceID % across, gl_InstanceID / across) * PATCH_CELLS;
    ivec2 at = min(origin + a_vertex, u_last);

    v_height = height_at(at);
    v_slope = slope_at(at);
    v_grid = vec2(at);

    // Subtracting the eye in whole samples keeps floats small, and so precise, near the camera.
    vec2 level = vec2(at - u_eye_sample) * u_cell;
    v_position = vec3(level.x, v_height, level.y) - u_eye_offset;
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}

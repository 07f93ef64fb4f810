// Vertices count from a sample near the eye, which keeps floats small, and so precise, around it.

uniform ivec2 u_eye_sample;
uniform vec3 u_eye_offset; // from the floor under that sample to the eye

// Relative to the eye, of a vertex that is given as (columns, height, rows) from that sample.
vec3 position_of(vec3 vertex) {
    return vertex * vec3(u_cell.x, 1.0, u_cell.y) - u_eye_offset;
}

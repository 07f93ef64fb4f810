// One triangle that covers the picture.

uniform vec3 u_forward;
uniform vec3 u_right; // from the picture's centre to its edges, at a depth of 1
uniform vec3 u_up;

out vec3 v_direction;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    v_direction = u_forward + u_right * corner.x + u_up * corner.y;
    gl_Position = vec4(corner, 0.0, 1.0);
}

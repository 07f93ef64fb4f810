// For the vertex shaders of what is drawn across the picture, and not from a mesh.

uniform vec3 u_right; // from the picture's centre to its edges, at a depth of 1
uniform vec3 u_up;
uniform mat4 u_to_part; // of the picture that is being drawn

// Puts this vertex at a place from -1 to 1, and returns what is seen there at a depth of 1.
vec3 place_on_screen(vec2 place) {
    gl_Position = u_to_part * vec4(place, 0.0, 1.0);
    return u_forward + u_right * place.x + u_up * place.y;
}

// Of a strip of four vertices that covers the picture.
vec2 corner_of_screen() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
}

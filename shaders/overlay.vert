// Text and panels, placed in pixels from the top left corner.

layout(location = 0) in vec2 a_position;
layout(location = 1) in vec2 a_texel;
layout(location = 2) in vec4 a_colour;

uniform vec4 u_part; // the corner and the size of the part of the picture that is being drawn

out vec2 v_texel;
out vec4 v_colour;

void main() {
    v_texel = a_texel;
    v_colour = a_colour;
    vec2 share = (a_position - u_part.xy) / u_part.zw;
    gl_Position = vec4((share * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

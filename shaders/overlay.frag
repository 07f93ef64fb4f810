// Paints with the coverage that the atlas holds.

in vec2 v_texel;
in vec4 v_colour;

uniform sampler2D u_atlas;

out vec4 o_colour;

void main() {
    o_colour = vec4(v_colour.rgb, v_colour.a * texelFetch(u_atlas, ivec2(v_texel), 0).r);
}

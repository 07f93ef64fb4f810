// Pictures that are draped over the whole map.

uniform sampler2D u_drape_a;
uniform sampler2D u_drape_b;
uniform vec4 u_drape_a_fit; // a scale and an offset from cells to each
uniform vec4 u_drape_b_fit;
uniform float u_drape_blend;

// Multiplied by its alpha, which is 0 where the picture does not reach.
vec4 drape_at(vec2 cells) {
    vec4 picture = texture(u_drape_a, fit(cells, u_drape_a_fit));
#if DRAPES == 2
    picture = mix(picture, texture(u_drape_b, fit(cells, u_drape_b_fit)), u_drape_blend);
#endif
    return picture;
}

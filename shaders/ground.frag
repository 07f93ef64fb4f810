// Lights the ground.
#include "surface.glsl"
#include "light.glsl"

in vec3 v_position;
in vec2 v_slope;
in float v_height;
in vec2 v_grid;

uniform float u_relief;

vec3 shade(vec3 normal) {
    float altitude = v_height / u_relief;
    vec3 ground = mix(vec3(0.11, 0.17, 0.05), vec3(0.26, 0.22, 0.13), smoothstep(0.2, 0.55, altitude));
    ground = mix(vec3(0.22, 0.19, 0.17), ground, smoothstep(0.7, 0.85, normal.y));
    ground = mix(ground, vec3(0.75), smoothstep(0.7, 0.8, altitude));
    return to_srgb(ground * (2.2 * max(dot(normal, u_sun), 0.0) + vec3(0.25, 0.3, 0.4) * normal.y));
}

void main() {
    vec3 normal = normal_from(v_slope);
#if MODE == MODE_NORMALS
    vec3 colour = normal * 0.5 + 0.5;
#elif MODE == MODE_HILLSHADE
    vec3 colour = vec3(max(dot(normal, u_sun), 0.0));
#else
    vec3 colour = shade(normal);
#endif
#if WIREFRAME
    vec3 lines = vec3(v_grid, v_grid.x - v_grid.y);
    vec3 pixels = abs(fract(lines + 0.5) - 0.5) / max(fwidth(lines), 1e-6);
    colour *= mix(0.35, 1.0, min(min(pixels.x, pixels.y), min(pixels.z, 1.0)));
#endif
    #if HAS_VOIDS
    if (is_in_hole(v_grid)) // last, since derivatives are undefined after it
        discard;
#endif
    write_pixel(colour, v_position);
}

// The plane that a model stands on: its underside from below, or its shadow from above.
#include "scene.glsl"
#include "pixel.glsl"
#include "tone.glsl"

in vec3 v_seen;

uniform sampler2D u_footprint; // render/passes/base.h's
uniform vec4 u_footprint_fit;  // a scale and an offset from positions to it
uniform vec3 u_base_low;       // corners of the model's box
uniform vec3 u_base_high;
uniform vec3 u_earth;

void main() {
    Ray ray = ray_to(v_seen);
    float reach = (u_base_low.y - ray.origin.y) / ray.direction.y;
    vec3 position = along(ray, reach);
    vec2 footprint = texture(u_footprint, fit(position.xz, u_footprint_fit)).rg;
#if IS_UNDERSIDE
    vec2 inside = min(position.xz - u_base_low.xz, u_base_high.xz - position.xz);
    vec2 covered = clamp(0.5 + inside / fwidth(position.xz), 0.0, 1.0);
    float alpha = covered.x * covered.y * step(0.2, footprint.r);
    vec3 light = 0.3 * u_skylight + 0.08 * u_sunlight + 0.03;
    vec3 colour = tone_map(u_earth * light * (1.3 - 0.5 * footprint.g));
#else
    float alpha = 0.55 * footprint.g * (0.4 + 0.6 * footprint.g);
    vec3 colour = vec3(0.04, 0.05, 0.08);
    position = vec3(0.0); // it is background still
#endif
    if (!(reach > 0.0 && alpha > 0.0))
        discard;
    write_pixel(vec4(colour, alpha), position);
}

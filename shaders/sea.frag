// Water with no ground behind it: the open sea, and the parts of a model's that stand clear.
#include "constants.h"
#include "scene.glsl"
#include "pixel.glsl"
#include "tone.glsl"
#include "light.glsl"
#include "octaves.glsl"
#include "water.glsl"

in vec3 v_seen;

const float BOTTOMLESS = 1e3;

// A ray meets the box if it is under the level and over the base somewhere between its sides.
float share_in_box(Ray ray, Crossings at) {
    vec2 heights = ray.origin.y + ray.direction.y * vec2(at.enter, at.leave);
    float between_sides = coverage((at.leave - at.enter) / (abs(at.leave) + at.enter));
    float under_level = coverage(u_water_high.y - min(heights.x, heights.y));
    float over_base = step(u_water_low.y, min(max(heights.x, heights.y), u_water_high.y));
    return between_sides * under_level * over_base;
}

void main() {
    Ray ray = ray_to(v_seen);
    Crossings at = water_crossings(ray);
    bool is_above = u_water_high.y < ray.origin.y;
    bool meets_level = at.level > 0.0;
    float in_box = share_in_box(ray, at);
    float alpha = max(in_box, u_sea_openness);
    float from_above = mix(1.0, share_from_above(ray, at), in_box / max(alpha, 1e-6));
    from_above *= float(is_above);

    float enter = at.enter * (1.0 - u_sea_openness);
    float level = meets_level ? at.level : 1.0;
    vec3 side = through_side(vec3(0.0), ray, enter, 1e20);
    if (!is_above && meets_level) // the surface from below
        side = through_side(u_horizon, ray, enter, max(at.level - enter, 0.0));
    vec3 colour = mix(side, under_surface(vec3(0.0), BOTTOMLESS, ray, level), from_above);
    vec3 position = along(ray, from_above > 0.5 ? level : enter);
    colour = mix(colour, u_air, min(haze_at(position), 0.75)); // which leaves a horizon

    if (alpha == 0.0 || (is_above && !meets_level))
        discard;
    write_pixel(vec4(tone_map(colour), alpha), alpha < 0.5 ? vec3(0.0) : position);
}

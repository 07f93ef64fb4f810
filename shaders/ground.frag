// Colours and lights the ground. render/look.c chooses the mode and the overlays.
#include "constants.h"
#include "scene.glsl"
#include "pixel.glsl"
#include "tone.glsl"
#include "surface.glsl"
#include "tile.glsl"
#include "land.glsl"
#include "lines.glsl"

in vec3 v_position;
in vec2 v_cells;
in float v_height;
in vec2 v_slope;
in float v_morph;
in vec2 v_lattice;
in float v_haze;

uniform sampler2D u_light; // render/light/light.h's
uniform bool u_light_is_transposed;
uniform sampler2D u_drape_a;
uniform sampler2D u_drape_b;
uniform vec4 u_light_fit; // a scale and an offset from v_cells to each texture
uniform vec4 u_drape_a_fit;
uniform vec4 u_drape_b_fit;
uniform float u_drape_blend;
uniform sampler2D u_scale; // the colours of the change or slope mode
uniform float u_range;     // the change at its ends
uniform float u_relief;    // exaggerated, as v_height is
uniform float u_exaggeration;
uniform vec2 u_contours; // a scale and an offset from v_height to contour intervals

vec2 pixel_slope() {
#if IS_EXACT
    return v_slope;
#elif HAS_EVERY_SAMPLE
    return mix(filtered_slope(v_cells), v_slope, v_morph);
#else
    return filtered_slope(v_cells);
#endif
}

// How much of the sun this pixel sees, how occluded it is, and a noise.
vec3 light_map() {
#if HAS_LIGHT_MAP
    vec2 uv = fit(v_cells, u_light_fit);
    vec3 zero = vec3(0, LIGHT_MAP_ZERO, LIGHT_MAP_ZERO) / 255.0;
    return texture(u_light, u_light_is_transposed ? uv.yx : uv).rgb - zero;
#else
    return vec3(1.0, 0.0, 0.0);
#endif
}

vec3 draped(vec3 bare) {
    vec4 picture = texture(u_drape_a, fit(v_cells, u_drape_a_fit));
#if DRAPES == 2
    picture = mix(picture, texture(u_drape_b, fit(v_cells, u_drape_b_fit)), u_drape_blend);
#endif
    return bare * (1.0 - picture.a) + 0.65 * picture.rgb; // level, sunlit ground shows it as it is
}

vec3 landscape(vec2 slope, vec3 light) {
    vec4 grain = grain_at(v_cells, 1.0 / gl_FragCoord.w);
    float steepness = 1.0 - normal_from(slope).y;
    vec3 colour = land_colour(v_height / u_relief, steepness, light.g, light.b + 0.3 * grain.a);
    colour *= 1.0 + 0.8 * light.b;
#if DRAPES
    colour = draped(colour);
    grain *= 0.4;
#endif
    vec3 normal = normal_from(slope + grain.gb * (0.45 + 2.5 * steepness));
    float sky_seen = clamp(0.92 - light.g * (2.0 - 1.7 * light.g), 0.3, 1.15);
    colour *= (1.0 + 0.55 * grain.r) * daylight_on(normal, light.r, sky_seen);
    return tone_map(mix(colour, u_air, v_haze));
}

// Lit gently and without tint, so that the colour can still be read against the legend.
vec3 scaled(float along, vec3 normal, vec3 light) {
    float sun = max(dot(normal, u_sun), 0.0) * light.r / max(u_sun.y, 0.3);
    float shade = min(0.42 * (0.5 + 0.5 * normal.y - light.g) + 0.5 * sun, 1.08);
    return to_srgb(texture(u_scale, vec2(along, 0.5)).rgb * shade);
}

void main() {
    vec2 slope = pixel_slope();
    vec3 normal = normal_from(slope);
    vec3 light = light_map();
#if MODE_NORMALS
    vec3 colour = normal * 0.5 + 0.5;
#elif MODE_HILLSHADE
    vec3 colour = vec3(max(dot(normal, u_sun), 0.0) * light.r);
#elif MODE_CHANGE
    vec2 heights = filtered_heights(v_cells);
    vec3 colour = scaled(0.5 + 0.5 * (heights.y - heights.x) / u_range, normal, light);
#elif MODE_SLOPE
    float steepness_deg = degrees(atan(length(slope) / u_exaggeration));
    vec3 colour = scaled(steepness_deg / float(STEEPEST_DEG), normal, light);
#elif MODE_SHADED
    vec3 colour = landscape(slope, light);
#endif

#if CONTOURS
    // From the maps themselves wherever the patch is coarser, so that lines stay put.
    float height = dot(filtered_heights(v_cells) - u_floor, u_weights);
    height = mix(height, v_height, float(HAS_EVERY_SAMPLE) * v_morph);
    colour = with_contours(colour, height * u_contours.x + u_contours.y);
#endif
#if WIREFRAME
    colour = with_wireframe(colour, v_lattice);
#endif
#if HAS_VOIDS
    if (is_in_hole(v_cells)) // last, since derivatives are undefined after it
        discard;
#endif
    write_pixel(colour, v_position);
}

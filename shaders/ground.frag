// Colours and lights the ground. The macros that choose the mode and the rest are render/look/'s.
#include "constants.h"
#include "scene.glsl"
#include "pixel.glsl"
#include "tone.glsl"
#include "surface.glsl"
#include "light.glsl"
#include "octaves.glsl"
#include "setting.glsl"
#include "tile.glsl"
#include "grain.glsl"
#include "land.glsl"
#include "ramp.glsl"
#include "layers.glsl"
#include "drapes.glsl"
#include "water.glsl"
#include "landscape.glsl"
#include "scales.glsl"
#include "lines.glsl"

in vec3 v_position;
in vec2 v_cells;
in float v_height;
in vec2 v_slope;
in float v_morph;
in vec2 v_lattice;

vec2 pixel_slope() {
#if IS_EXACT
    return v_slope;
#elif HAS_EVERY_SAMPLE
    return mix(filtered_slope(), v_slope, v_morph);
#else
    return filtered_slope();
#endif
}

// Whatever draws a line at some height takes that from the maps themselves wherever the patch is
// coarser, so that the line stays put.
float pixel_height() {
#if IS_EXACT || !(CONTOURS || SHORELINE || HAS_WATER || HAS_RAMP)
    return v_height;
#else
    return mix(filtered_height(v_cells), v_height, float(HAS_EVERY_SAMPLE) * v_morph);
#endif
}

void main() {
    vec2 slope = pixel_slope();
    vec3 normal = normal_from(slope);
    float height = pixel_height();
    Light light = light_at(v_light_uv);
    vec3 seen = v_position;
#if MODE_NORMALS
    vec3 colour = normal * 0.5 + 0.5;
#elif MODE_HILLSHADE
    vec3 colour = vec3(max(dot(normal, u_sun), 0.0) * light.sun);
#elif MODE_SKY
    vec3 colour = vec3(sky_seen_at(v_cells, 1.0 - normal.y, light.hollowness));
#elif MODE_CHANGE
    vec3 colour = scale_colour(along_change_scale(filtered_change()), normal, light);
#if HAS_THIRD_MAP
    if (lacks_change(v_cells)) // dark grey, which the scale does not have
        colour = vec3(0.2 + 0.2 * max(dot(normal, u_sun), 0.0) * light.sun);
#endif
#elif MODE_SLOPE
    vec3 colour = scale_colour(along_slope_scale(slope), normal, light);
#elif MODE_SHADED && HAS_WATER
    vec3 colour = landscape(v_position, v_cells, height, normal, light);
    float depth = depth_over(height, slope, light.hollowness);
    colour = tone_map(with_water(colour, v_position, depth, v_haze));
    seen = first_seen(v_position);
#elif MODE_SHADED
    vec3 colour = landscape(v_position, v_cells, height, normal, light);
    colour = tone_map(mix(colour, v_air, v_haze));
#endif

#if WALKABLE
    colour = with_hatching(colour, slope);
#endif
#if CONTOURS
    colour = with_contours(colour, height);
#endif
#if SHORELINE
    colour = with_shoreline(colour, height);
#endif
#if WIREFRAME
    colour = with_wireframe(colour, v_lattice);
#endif
#if HAS_VOIDS
    if (is_in_hole(v_cells)) // last, since derivatives are undefined after it
        discard;
#endif
    write_pixel(vec4(colour, 1.0), seen);
}

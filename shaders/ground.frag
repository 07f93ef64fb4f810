// Colours and lights the ground. The macros that choose the mode and the rest are render/look/'s.
#include "constants.h"
#include "scene.glsl"
#include "pixel.glsl"
#include "tone.glsl"
#include "surface.glsl"
#include "light.glsl"
#include "octaves.glsl"
#include "setting.glsl"
#include "kept.glsl"
#include "fragment.glsl"
#include "holes.glsl"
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

vec2 pixel_slope(Fragment fragment) {
#if IS_EXACT
    return fragment.slope;
#elif HAS_EVERY_SAMPLE
    return mix(filtered_slope(fragment.spot.slope_uv), fragment.slope, fragment.morph);
#else
    return filtered_slope(fragment.spot.slope_uv);
#endif
}

// Whatever draws a line at some height takes that from the maps themselves wherever the patch is
// coarser, so that the line stays put.
float pixel_height(Fragment fragment) {
#if IS_EXACT || !(CONTOURS || SHORELINE || HAS_WATER || HAS_RAMP)
    return fragment.spot.height;
#elif HAS_EVERY_SAMPLE
    return mix(filtered_height(fragment.spot.cells), fragment.spot.height, fragment.morph);
#else
    return filtered_height(fragment.spot.cells);
#endif
}

void main() {
    Fragment fragment = this_fragment();
    Spot spot = fragment.spot;
    vec2 slope = pixel_slope(fragment);
    vec3 normal = normal_from(slope);
    float height = pixel_height(fragment);
    Light light = light_at(spot.light_uv);
    vec3 seen = spot.position;
#if MODE_NORMALS
    vec3 colour = normal * 0.5 + 0.5;
#elif MODE_HILLSHADE
    vec3 colour = vec3(max(dot(normal, u_sun), 0.0) * light.sun);
#elif MODE_SKY
    vec3 colour = vec3(sky_seen_at(spot.cells, 1.0 - normal.y, light.hollowness));
#elif MODE_CHANGE
    vec3 colour = scale_colour(along_change_scale(filtered_change(spot.slope_uv)), normal, light);
#if HAS_THIRD_MAP
    if (lacks_change(spot.cells)) // dark grey, which the scale does not have
        colour = vec3(0.2 + 0.2 * max(dot(normal, u_sun), 0.0) * light.sun);
#endif
#elif MODE_SLOPE
    vec3 colour = scale_colour(along_slope_scale(slope), normal, light);
#elif MODE_SHADED && HAS_WATER
    vec3 colour = landscape(spot, height, normal, light);
    float depth = depth_over(height, slope, light.hollowness);
    colour = tone_map(with_water(colour, spot.position, depth, fragment.haze));
    seen = first_seen(spot.position);
#elif MODE_SHADED
    vec3 colour = landscape(spot, height, normal, light);
    colour = tone_map(mix(colour, v_air, fragment.haze));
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
#if WIREFRAME && !IS_DEFERRED
    colour = with_wireframe(colour, v_lattice);
#endif
#if HAS_VOIDS
    if (is_in_hole(spot.cells)) // last, since derivatives are undefined after it
        discard;
#endif
    write_pixel(vec4(colour, 1.0), seen);
}

// Water has no mesh. It fills a box, and whatever is drawn works out how much of that its ray went
// through. So the shore is exact at any detail, and moves with the morph.

uniform float u_water_level; // above the floor
uniform float u_water_hair;  // by which that was raised
uniform vec3 u_water_low;    // corners of the box, relative to the eye
uniform vec3 u_water_high;
uniform vec4 u_water_cells;   // a scale and an offset from such positions to cells
uniform float u_sea_openness; // 0 if the box ends in cut faces, and 1 if it has no sides
uniform float u_clarity;      // about how deep one can see
uniform float u_shore_height;
uniform vec3 u_shallow_water;
uniform vec3 u_deep_water;
uniform sampler2D u_ripples; // render/look/patterns.h's
uniform vec2 u_ripple_phase; // its cosine and sine

// How far along a ray it comes to the level, and into and out of the sides of the box.
struct Crossings {
    float level, enter, leave;
};

Crossings water_crossings(Ray ray) {
    vec3 per_m = 1.0 / (ray.direction + 1e-12);
    vec3 low = (u_water_low - ray.origin) * per_m, high = (u_water_high - ray.origin) * per_m;
    vec3 first = min(low, high), last = max(low, high);
    return Crossings(high.y, max(max(first.x, first.z), 0.0), min(last.x, last.z));
}

// How far a position is inside the map, in shares of its narrower side.
float inland(vec3 position) {
    vec2 inside = min(position.xz - u_water_low.xz, u_water_high.xz - position.xz);
    vec2 size = u_water_high.xz - u_water_low.xz;
    return min(inside.x, inside.y) / min(size.x, size.y);
}

// How much of this pixel has a positive value, for an edge that no triangle has.
float coverage(float value) {
    return clamp(0.5 + value / max(fwidth(value), 1e-20), 0.0, 1.0);
}

// How much of this pixel meets the water at its surface, and not at a cut face.
float share_from_above(Ray ray, Crossings at) {
    float is_above = u_water_high.y < ray.origin.y ? 1.0 : 0.0;
    float over_side = along(ray, at.enter).y - u_water_high.y;
    return is_above * max(coverage(over_side), u_sea_openness);
}

// Of the water over some ground. A sea that is stored as level ground has no depth, so it is given
// one, which shelves up to the land: near that, it slopes a little or lies in a hollow.
float depth_over(float height, vec2 slope, float hollowness) {
    float depth = u_water_level - height;
    float is_at_level = step(abs(depth - u_water_hair), u_water_hair);
    float offshore = clamp(1.0 - 30.0 * length(slope), 0.0, 1.0);
    return depth + is_at_level * u_clarity * 9.0 * offshore / (1.0 + 60.0 * max(hollowness, 0.0));
}

// The bed seen through so many clarities of water. Red is lost first, so shallows are green.
vec3 through_water(vec3 bed, float murk, vec3 light) {
    vec3 body = mix(u_deep_water, u_shallow_water, exp2(-0.7 * murk)) * light;
    return mix(body, bed, exp2(-murk * vec3(3.2, 1.7, 1.5)));
}

vec2 ripples_at(vec3 position) {
    vec4 place = in_tiles(position);
    Octaves octaves = octaves_for(place.w);
    vec2 uv = 2.0 * place.xz;
    vec4 slopes = (texture(u_ripples, uv * octaves.scales.x) - 0.5) * octaves.weights.x +
                  (texture(u_ripples, uv * octaves.scales.y) - 0.5) * octaves.weights.y;
    return slopes.xy * u_ripple_phase.x + slopes.zw * u_ripple_phase.y;
}

// Seen through the surface, which mirrors the sky and the sun by Schlick's fit to Fresnel's law.
vec3 under_surface(vec3 bed, float murk, Ray ray, float reach) {
    vec3 position = along(ray, reach);
    float sun_seen = light_at(in_light_map(fit(position.xz, u_water_cells))).sun;
    sun_seen = mix(1.0, sun_seen, clamp(1.0 + 20.0 * inland(position), 0.0, 1.0));
    vec2 ripples = ripples_at(position);
    vec3 normal = normalize(vec3(-ripples.x, 2.2, -ripples.y));
    vec3 light = daylight_on(normal, 0.25 + 0.75 * sun_seen, 1.0);
    float foam = clamp(1.0 - murk * 9.0 + 3.0 * ripples.y, 0.0, 1.0);
    foam *= clamp(2.0 - 8.0 * murk, 0.0, 1.0);
    vec3 colour = mix(through_water(bed, murk, light), 0.5 * light, 0.45 * foam);

    // Waves that are too small to see still tilt toward the eye, and keep the far sea dark.
    float grazing = clamp(1.0 + dot(ray.direction, normal), 0.0, 1.0);
    float fresnel = 0.025 + 0.62 * pow(grazing, 5.0);
    vec3 mirrored = reflect(ray.direction, normal);
    mirrored = normalize(vec3(mirrored.x, abs(mirrored.y) + 0.04, mirrored.z));
    float away = 1.0 - dot(mirrored, u_sun);
    float glint = 5.0 / (1.0 + 1500.0 * away) * exp2(-25.0 * away) * sun_seen;
    return mix(colour, sky_toward(mirrored) + u_sunlight * glint, fresnel);
}

// Seen through a cut face, or from within: lit less, the deeper the ray goes in.
vec3 through_side(vec3 bed, Ray ray, float enter, float path) {
    float depth = (u_water_high.y - along(ray, enter).y) / (u_water_high.y - u_water_low.y);
    vec3 light = daylight_on(vec3(0.0, 1.0, 0.0), 0.7, 1.0) + 0.15;
    vec3 body = mix(0.6 * u_shallow_water, u_deep_water, clamp(0.25 + 1.3 * depth, 0.0, 1.0));
    float sight = 0.02 * length(u_water_high.xz - u_water_low.xz);
    return mix(body * light, bed, exp2(-(0.7 + path / sight) * vec3(2.2, 1.3, 1.1)));
}

// What is drawn at a position, so far under the level, as it looks with the water and the haze.
vec3 with_water(vec3 colour, vec3 position, float depth, float haze) {
    Ray ray = ray_to(position);
    Crossings at = water_crossings(ray);
    bool is_above = u_water_high.y < ray.origin.y;
    float enter = at.enter * (1.0 - u_sea_openness);
    float leave = !is_above && at.level > 0.0 ? min(at.level, ray.reach) : ray.reach;
    float wet = is_above ? coverage(depth) : 1.0;
    float from_side = leave - enter > 1e-4 * ray.reach ? 1.0 : 0.0;
    vec3 seen = mix(colour, through_side(colour, ray, enter, max(leave - enter, 0.0)), from_side);

    // An open sea deepens toward the map's border, so that the border does not show.
    float shelf = mix(1.0, smoothstep(0.0, 0.12, inland(position)), u_sea_openness);
    float murk = max(depth, 0.0) / (u_clarity * max(shelf, 1e-4));
    float from_above = share_from_above(ray, at);
    float reach = clamp(at.level, 0.0, ray.reach);
    seen = mix(seen, under_surface(colour, murk, ray, reach), from_above);
    haze = mix(haze, haze_at(ray.direction * reach), from_above * wet);
    return mix(mix(colour, seen, wet), u_air, haze);
}

// Where the ray to a position first meets water or that position.
vec3 first_seen(vec3 position) {
    Ray ray = ray_to(position);
    Crossings at = water_crossings(ray);
    float enter = u_sea_openness > 0.5 ? 0.0 : at.enter;
    if (u_water_high.y < ray.origin.y)
        return position.y < u_water_high.y ? along(ray, max(at.level, enter)) : position;
    bool meets_cut_face = enter > 0.0 && along(ray, enter).y < u_water_high.y;
    return meets_cut_face ? along(ray, min(enter, ray.reach)) : position;
}

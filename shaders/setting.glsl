// What a vertex shader works out for ground.frag, beyond the surface itself. Both include this.
#ifdef IN_VERTEX_SHADER
#define VARYING out
#else
#define VARYING in
#endif

// A point of the ground, in each of the measures that colouring it takes. All are linear.
struct Spot {
    vec3 position;  // relative to the eye
    vec2 cells;     // columns and rows from u_eye_sample
    float height;   // above the floor
    float altitude; // scene/style.h's
    vec2 light_uv;
    vec2 slope_uv;
    vec4 tiles; // see octaves.glsl
};

Spot spot_sum(Spot a, float of_a, Spot b, float of_b) {
    return Spot(a.position * of_a + b.position * of_b, a.cells * of_a + b.cells * of_b,
                a.height * of_a + b.height * of_b, a.altitude * of_a + b.altitude * of_b,
                a.light_uv * of_a + b.light_uv * of_b, a.slope_uv * of_a + b.slope_uv * of_b,
                a.tiles * of_a + b.tiles * of_b);
}

#if IS_DEFERRED
flat VARYING Spot v_at_eye;
VARYING Spot v_per_metre; // of distance, along this pixel's ray
VARYING vec2 v_pixel;
flat VARYING vec2 v_haze_law;
#else
// A Spot, in pieces, which every GPU's driver links.
VARYING vec3 v_position;
VARYING vec2 v_cells;
VARYING float v_height;
VARYING float v_altitude;
VARYING vec2 v_light_uv;
VARYING vec2 v_slope_uv;
VARYING vec4 v_tiles;
VARYING float v_haze;
VARYING vec2 v_slope;
VARYING float v_morph;
VARYING vec2 v_lattice;
#endif

// Copies of uniforms, which cost a software renderer much more to read in each pixel.
flat VARYING vec3 v_sun;
flat VARYING vec3 v_sunlight;
flat VARYING vec3 v_skylight;
flat VARYING vec3 v_air;
flat VARYING float v_snow_line;
flat VARYING vec2 v_slope_weights;

#ifdef IN_VERTEX_SHADER
uniform vec2 u_altitude; // a scale and an offset from heights to altitudes
uniform float u_snow_line;
uniform vec4 u_slope_fit;     // a scale and an offset from cells to the slopes' texture
uniform vec2 u_slope_weights; // of its two maps

// `vertex` is as position_of takes it.
Spot spot_at(vec3 vertex) {
    vec3 position = position_of(vertex);
    return Spot(position, vertex.xz, vertex.y, vertex.y * u_altitude.x + u_altitude.y,
                in_light_map(vertex.xz), fit(vertex.xz, u_slope_fit), in_tiles(position));
}

#if !IS_DEFERRED
void hand_over_spot(Spot spot) {
    v_position = spot.position;
    v_cells = spot.cells;
    v_height = spot.height;
    v_altitude = spot.altitude;
    v_light_uv = spot.light_uv;
    v_slope_uv = spot.slope_uv;
    v_tiles = spot.tiles;
    v_haze = haze_at(spot.position);
}
#endif

void hand_over_uniforms() {
    v_sun = u_sun;
    v_sunlight = u_sunlight;
    v_skylight = u_skylight;
    v_air = u_air;
    v_snow_line = u_snow_line;
    v_slope_weights = u_slope_weights;
}
#endif

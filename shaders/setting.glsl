// What ground.vert works out for ground.frag, beyond the surface itself. Both include this.
#ifdef IN_VERTEX_SHADER
#define VARYING out
#else
#define VARYING in
#endif

VARYING float v_altitude;
VARYING float v_haze;
VARYING vec2 v_light_uv;
VARYING vec2 v_slope_uv;
VARYING vec4 v_tiles; // see octaves.glsl

// Copies of uniforms, which cost a software renderer much more to read in each pixel.
flat VARYING vec3 v_sun;
flat VARYING vec3 v_sunlight;
flat VARYING vec3 v_skylight;
flat VARYING vec3 v_air;
flat VARYING float v_snow_line;
flat VARYING vec2 v_slope_weights;

#ifdef IN_VERTEX_SHADER
uniform vec2 u_altitude; // a scale and an offset from heights to scene/style.h's altitudes
uniform float u_snow_line;
uniform vec4 u_slope_fit;     // a scale and an offset from cells to the slopes' textures
uniform vec2 u_slope_weights; // u_weights, less the scale that the slopes are stored in

void hand_over_setting(vec3 position, vec2 cells, float height) {
    v_altitude = height * u_altitude.x + u_altitude.y;
    v_haze = haze_at(position);
    v_light_uv = in_light_map(cells);
    v_slope_uv = fit(cells, u_slope_fit);
    v_tiles = in_tiles(position);
    v_sun = u_sun;
    v_sunlight = u_sunlight;
    v_skylight = u_skylight;
    v_air = u_air;
    v_snow_line = u_snow_line;
    v_slope_weights = u_slope_weights;
}
#endif

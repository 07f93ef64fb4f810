// What ground.vert works out for ground.frag, beyond the surface itself. VARYING is `out` in one and
// `in` in the other.

uniform vec2 u_altitude; // a scale and an offset from heights to scene/style.h's altitudes
uniform float u_snow_line;

VARYING float v_altitude;
VARYING float v_haze;
VARYING vec2 v_light_uv;
VARYING vec4 v_tiles; // see octaves.glsl

// Copies of uniforms, which cost a software renderer much more to read in each pixel.
flat VARYING vec3 v_sun;
flat VARYING vec3 v_sunlight;
flat VARYING vec3 v_skylight;
flat VARYING vec3 v_air;
flat VARYING float v_snow_line;

// How much of the sun and of the sky a place sees. Places are in cells from the eye's sample.

uniform sampler2D u_light; // render/light/light.h's
uniform vec4 u_light_fit;  // a scale and an offset from cells to it
uniform bool u_light_is_transposed;
uniform sampler2D u_sky; // render/light/sky_map.h's
uniform vec4 u_sky_fit;
uniform float u_sky_trust;

struct Light {
    float sun;
    float hollowness; // how deep the place lies among its surroundings; negative on a ridge
    float noise;      // around 0
};

vec2 in_light_map(vec2 cells) {
    vec2 uv = fit(cells, u_light_fit);
    return u_light_is_transposed ? uv.yx : uv;
}

Light light_at(vec2 uv) {
#if HAS_LIGHT_MAP
    vec3 texel = texture(u_light, uv).rgb;
    float zero = float(LIGHT_MAP_ZERO) / 255.0;
    return Light(texel.r, texel.g - zero, texel.b - zero);
#else
    return Light(1.0, 0.0, 0.0);
#endif
}

// The mean over all azimuths of 1 less the sine of the skyline. While the morph moves it is
// estimated, by a fit to real terrains: a slope hides its own share of the sky, and a hollow more.
float sky_seen_at(vec2 cells, float steepness, float hollowness) {
    float behind_slope = min(2.7 * steepness, 0.08 + 0.54 * steepness);
    float behind_hills = max(1.15 * hollowness, 0.2 * hollowness);
    float seen = clamp(0.935 - behind_slope - behind_hills, 0.2, 1.0);
#if HAS_SKY_MAP
    seen = mix(seen, texture(u_sky, fit(cells, u_sky_fit)).r, u_sky_trust);
#endif
    return seen;
}

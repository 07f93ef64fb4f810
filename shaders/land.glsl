// What the ground is made of, judged from its blended shape alone.

uniform sampler2D u_grain;   // render/light/noise.h's
uniform vec4 u_grain_fit;    // a scale and an offset from columns and rows to it
uniform vec2 u_grain_fine;   // how much more often a finer copy repeats, and sooner it fades
uniform float u_grain_reach; // the depth at which it has faded out

// Detail near the eye: a shade, a slope east and south, and another shade, all around 0.
vec4 grain_at(vec2 grid, float depth) {
    vec4 grain = vec4(0.0);
    vec2 uv = grid * u_grain_fit.xy + u_grain_fit.zw;
    float far = depth / u_grain_reach;
#if GRAINS >= 1
    grain += (texture(u_grain, uv) - 0.5) * clamp(2.0 - 2.0 * far, 0.0, 1.0);
#endif
#if GRAINS >= 2
    float fine = clamp(2.0 - 2.0 * far * u_grain_fine.y, 0.0, 1.0);
    grain += (texture(u_grain, uv * u_grain_fine.x) - 0.5) * fine;
#endif
    return grain;
}

float ramp(float from, float to, float x) {
    return clamp((x - from) * (1.0 / (to - from)), 0.0, 1.0);
}

// Altitude runs from 0 at the floor to 1 at the summit. Hollow and noise lie around 0. Plants and
// snow reach farther in hollows, and the noise keeps their borders from following the contours.
vec3 land_colour(float altitude, float steepness, float hollow, float noise) {
    const vec3 MEADOW = vec3(0.125, 0.175, 0.045), WOOD = vec3(0.042, 0.085, 0.03);
    const vec3 HEATH = vec3(0.2, 0.175, 0.075), SCREE = vec3(0.27, 0.235, 0.19);
    const vec3 ROCK = vec3(0.15, 0.125, 0.108), SNOW = vec3(0.56, 0.58, 0.62);

    float barren = altitude - 0.35 * hollow + 0.3 * noise;
    vec3 colour = mix(MEADOW, WOOD, ramp(-0.1, 0.32, 1.6 * steepness + 0.8 * hollow - 0.9 * noise));
    colour = mix(colour, HEATH, ramp(0.26, 0.48, barren));
    colour = mix(colour, SCREE, ramp(0.44, 0.6, barren + 0.3 * steepness));
    colour = mix(colour, ROCK, ramp(0.2, 0.34, steepness + 0.12 * (barren + noise) - 0.06));
    float snow = altitude + 0.3 * hollow + 0.22 * noise - 0.45 * steepness;
    return mix(colour, SNOW, ramp(0.63, 0.68, snow));
}

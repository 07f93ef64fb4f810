// What the ground is made of, judged from its blended shape alone.

uniform sampler2D u_grain;    // scene/noise.h's
uniform vec2 u_grain_origin;  // the eye's place in one repeat of it, in metres
uniform vec2 u_grain_repeats; // for each metre: of a coarse copy and of a fine one
uniform float u_grain_reach;  // the distance at which it has faded out

// Fine detail near the eye: a shade, a slope east and south, and another shade, all around 0.
vec4 grain_at(vec3 position) {
    vec2 place = position.xz + u_grain_origin;
    vec4 coarse = texture(u_grain, place * u_grain_repeats.x);
    vec4 fine = texture(u_grain, place * u_grain_repeats.y);
    float fade = clamp(2.0 - 2.0 * dot(position, u_forward) / u_grain_reach, 0.0, 1.0);
    return (coarse + fine - 1.0) * fade;
}

float ramp(float from, float to, float x) {
    return clamp((x - from) * (1.0 / (to - from)), 0.0, 1.0);
}

// Altitude runs from 0 at the floor to 1 at the summit. Hollow and noise lie around 0. Plants and
// snow reach farther in hollows, and the noise keeps their borders from following the contours.
vec3 land_colour(float altitude, float steepness, float hollow, float noise) {
    const vec3 MEADOW = vec3(0.125, 0.175, 0.045), WOOD = vec3(0.042, 0.085, 0.03);
    const vec3 HEATH = vec3(0.2, 0.175, 0.075), SCREE = vec3(0.27, 0.235, 0.19);
    const vec3 ROCK = vec3(0.15, 0.125, 0.108), SNOW = vec3(0.74, 0.76, 0.8);

    float barren = altitude - 0.35 * hollow + 0.3 * noise;
    vec3 colour = mix(MEADOW, WOOD, ramp(-0.1, 0.32, 1.6 * steepness + 0.8 * hollow - 0.9 * noise));
    colour = mix(colour, HEATH, ramp(0.26, 0.48, barren));
    colour = mix(colour, SCREE, ramp(0.44, 0.6, barren + 0.3 * steepness));
    colour = mix(colour, ROCK, ramp(0.2, 0.34, steepness + 0.12 * (barren + noise) - 0.06));
    float snow = altitude + 0.3 * hollow + 0.22 * noise - 0.45 * steepness;
    return mix(colour, SNOW, ramp(0.63, 0.68, snow));
}

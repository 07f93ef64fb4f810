// The camera and the air: what every shader of the scene shares. Colours are in linear light.

uniform mat4 u_view_projection; // of positions relative to the eye
uniform vec3 u_forward;         // the view direction
uniform float u_pixel;          // its size in metres at a depth of 1
uniform vec3 u_sun;             // toward it
uniform vec3 u_sunlight;        // these five are render/light/daylight.h's
uniform vec3 u_skylight;
uniform vec3 u_zenith;
uniform vec3 u_horizon;
uniform vec3 u_glow;
uniform vec3 u_air;             // the colour of the haze
uniform vec2 u_haze;            // the distance at which it starts, and its density
uniform float u_time;           // seconds, for your own edits; see docs/morph.md

// The line of sight to a point. Positions are relative to the eye.
struct Ray {
    vec3 origin;
    vec3 direction;
    float reach; // to the point
};

Ray ray_to(vec3 position) {
#if IS_ORTHOGRAPHIC
    float depth = dot(position, u_forward);
    return Ray(position - u_forward * depth, u_forward, depth);
#else
    float reach = length(position);
    return Ray(vec3(0.0), position / reach, reach);
#endif
}

vec3 along(Ray ray, float reach) {
    return ray.origin + ray.direction * reach;
}

vec2 fit(vec2 place, vec4 scale_and_offset) {
    return place * scale_and_offset.xy + scale_and_offset.zw;
}

// The share of a point's light that the air replaces on its way to the eye.
float haze_by(vec2 law, vec3 position) {
    return 1.0 - exp2(-max(length(position) - law.x, 0.0) * law.y);
}

float haze_at(vec3 position) {
    return haze_by(u_haze, position);
}

// Wide and faint, with a bright core. `away` is 1 less the cosine of the angle to the sun.
float glow(float away) {
    return 0.55 / (1.0 + 5.0 * away) + 0.6 / (1.0 + 150.0 * away);
}

// From 1 at the horizon to nearly 0 straight up or down.
float lowness(vec3 direction) {
    float steep = abs(direction.y);
    return 1.0 / (1.0 + steep * (3.0 + 14.0 * steep));
}

vec3 sky_toward(vec3 direction) {
    float low = lowness(direction);
    float around_sun = glow(1.0 - dot(direction, u_sun)) * (0.4 + 0.6 * low);
    return mix(u_zenith, u_horizon, low) + u_glow * around_sun;
}

struct Daylight {
    vec3 sun, sunlight, skylight; // as the uniforms of these names
};

// What falls on a surface, given how much of the sun and of the sky it sees. The sky is brightest
// on the sun's side, which gives slopes in shadow their form. What hides it is ground, which gives
// back a little of the sun.
vec3 light_on(vec3 normal, Daylight day, float sun_seen, float sky_seen) {
    float facing = dot(normal, day.sun);
    float bounced = (1.0 - sky_seen) * sky_seen * (0.14 * day.sun.y + 0.04);
    float from_sky = (0.7 + 0.32 * normal.y + 0.3 * facing) * sky_seen * (0.2 + 0.8 * sky_seen);
    return day.sunlight * (max(facing, 0.0) * sun_seen + bounced) + day.skylight * from_sky;
}

vec3 daylight_on(vec3 normal, float sun_seen, float sky_seen) {
    return light_on(normal, Daylight(u_sun, u_sunlight, u_skylight), sun_seen, sky_seen);
}

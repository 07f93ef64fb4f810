// The camera and the air: what every shader of the scene shares. Colours are in linear light.

uniform mat4 u_view_projection; // of positions relative to the eye
uniform vec3 u_forward;         // the view direction
uniform vec3 u_sun;             // toward it
uniform vec3 u_sunlight;        // these five are scene/daylight.h's
uniform vec3 u_skylight;
uniform vec3 u_zenith;
uniform vec3 u_horizon;
uniform vec3 u_glow;
uniform vec2 u_haze;            // the distance at which it starts, and its density

// The sky's glow along a unit direction: wide and faint, with a bright core at the sun.
vec3 glow_toward(vec3 direction) {
    float away = 1.0 - dot(direction, u_sun);
    return u_glow * (0.55 / (1.0 + 5.0 * away) + 0.6 / (1.0 + 150.0 * away));
}

// The light that the air adds between a point and the eye, and the share that it lets through.
vec4 haze_at(vec3 position) {
    float range = max(length(position), 1e-9);
    float clear = exp2(-max(range - u_haze.x, 0.0) * u_haze.y);
    vec3 air = mix(u_horizon, u_zenith, 0.35) + 0.5 * glow_toward(position / range);
    return vec4(air * (1.0 - clear), clear);
}

// What falls on a surface, given how much of the sun and of the sky it sees.
vec3 daylight_on(vec3 normal, float sun_seen, float sky_seen) {
    vec3 bounced = u_sunlight * (0.09 * (1.0 - normal.y) * (u_sun.y + 0.3));
    return u_sunlight * (max(dot(normal, u_sun), 0.0) * sun_seen) +
           (u_skylight * (0.5 + 0.5 * normal.y) + bounced) * sky_seen;
}

// The camera and the air: what every shader of the scene shares. Colours are in linear light.

uniform mat4 u_view_projection; // of positions relative to the eye
uniform vec3 u_forward;         // the view direction
uniform vec3 u_sun;             // toward it
uniform vec3 u_sunlight;        // these five are render/light/daylight.h's
uniform vec3 u_skylight;
uniform vec3 u_zenith;
uniform vec3 u_horizon;
uniform vec3 u_glow;
uniform vec3 u_air;             // the colour of the haze
uniform vec2 u_haze;            // the distance at which it starts, and its density

// The share of a point's light that the air replaces on its way to the eye.
float haze_at(vec3 position) {
    return 1.0 - exp2(-max(length(position) - u_haze.x, 0.0) * u_haze.y);
}

// What falls on a surface, given how much of the sun and of the sky it sees. The sky is brightest
// on the sun's side, which gives slopes in shadow their form.
vec3 daylight_on(vec3 normal, float sun_seen, float sky_seen) {
    float facing = dot(normal, u_sun);
    vec3 bounced = u_sunlight * (0.06 * (1.0 - normal.y) * (u_sun.y + 0.3));
    return u_sunlight * (max(facing, 0.0) * sun_seen) +
           (u_skylight * (0.42 + 0.48 * normal.y + 0.3 * facing) + bounced) * sky_seen;
}

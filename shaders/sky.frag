// The sky, and under the horizon a plain backdrop that darkens downward.
#include "scene.glsl"
#include "pixel.glsl"

in vec3 v_direction;

// Wide and faint, with a bright core. `away` is 1 less the cosine of the angle to the sun.
float glow(float away) {
    return 0.55 / (1.0 + 5.0 * away) + 0.6 / (1.0 + 150.0 * away);
}

void main() {
    vec3 direction = normalize(v_direction);
    float steep = abs(direction.y), low = 1.0 / (1.0 + steep * (3.0 + 14.0 * steep));
    vec3 far = direction.y > 0.0 ? u_zenith : u_zenith * 0.12 + u_horizon * 0.09;
    float away = 1.0 - dot(direction, u_sun), disc = clamp(5.2 - 4e4 * away, 0.0, 1.0);
    vec3 colour = mix(far, u_horizon, low) + u_sunlight * (2.0 * disc) +
                  u_glow * (glow(away) * (direction.y > 0.0 ? 0.4 + 0.6 * low : low * low));
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5; // hides the bands
    write_pixel(develop(colour) + dither / 255.0, vec3(0.0));
}

// The sky, and under the horizon a plain backdrop that darkens downward. It is so smooth that its
// colour is worked out only on a coarse grid over the picture, drawn as one strip for each row.
#include "scene.glsl"
#include "tone.glsl"

uniform vec3 u_right; // from the picture's centre to its edges, at a depth of 1
uniform vec3 u_up;
uniform float u_cells;  // each way
uniform mat4 u_to_part; // of the picture that is being drawn

out vec3 v_colour;
out vec3 v_direction;

// Wide and faint, with a bright core. `away` is 1 less the cosine of the angle to the sun.
float glow(float away) {
    return 0.55 / (1.0 + 5.0 * away) + 0.6 / (1.0 + 150.0 * away);
}

vec3 sky_toward(vec3 direction) {
    float steep = abs(direction.y), low = 1.0 / (1.0 + steep * (3.0 + 14.0 * steep));
    bool is_up = direction.y > 0.0;
    return mix(is_up ? u_zenith : u_zenith * 0.12 + u_horizon * 0.09, u_horizon, low) +
           u_glow * glow(1.0 - dot(direction, u_sun)) * (is_up ? 0.4 + 0.6 * low : low * low);
}

void main() {
    vec2 corner = vec2(gl_VertexID >> 1, gl_InstanceID + 1 - (gl_VertexID & 1));
    corner = corner / u_cells * 2.0 - 1.0;
    v_direction = u_forward + u_right * corner.x + u_up * corner.y;
    v_colour = tone_map(sky_toward(normalize(v_direction)));
    gl_Position = u_to_part * vec4(corner, 0.0, 1.0);
}

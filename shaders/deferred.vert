// The second step of render/passes/deferred.h: a rectangle, in which a pixel finds its spot of
// ground from its distance.
#define IN_VERTEX_SHADER
#include "constants.h"
#include "scene.glsl"
#include "screen.glsl"
#include "surface.glsl"
#include "eye.glsl"
#include "light.glsl"
#include "octaves.glsl"
#include "setting.glsl"

uniform vec4 u_rectangle; // its corners
uniform sampler2D u_distances;

Spot spot_seen(vec3 position) {
    return spot_at((position + u_eye_offset) / vec3(u_cell.x, 1.0, u_cell.y));
}

void main() {
    vec3 ray = place_on_screen(mix(u_rectangle.xy, u_rectangle.zw, 0.5 + 0.5 * corner_of_screen()));
    // A step of one metre would be lost in the rounding of the eye's own measures.
    float far = length(u_eye_offset) + length(vec2(u_last) * u_cell);
    v_at_eye = spot_seen(vec3(0.0));
    v_per_metre = spot_sum(spot_seen(ray * far), 1.0 / far, v_at_eye, -1.0 / far);
    v_pixel = (0.5 + 0.5 * gl_Position.xy) * vec2(textureSize(u_distances, 0));
    v_haze_law = u_haze;
    hand_over_uniforms();
}

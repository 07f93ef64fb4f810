// The side walls, which render/lod/walls.c builds.
#include "scene.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_outward;
layout(location = 2) in float a_altitude;

out vec3 v_position;
out vec3 v_light;
out float v_haze;
out float v_altitude;

void main() {
    v_position = a_position;
    v_altitude = a_altitude;
    // Mostly even light, or the steps of a ragged edge would show as stripes.
    vec3 normal = vec3(a_outward.x, 0.0, a_outward.y);
    v_light = 0.2 * daylight_on(normal, 1.0, 0.9) + 0.5 * u_skylight + 0.1 * u_sunlight;
    v_haze = haze_at(a_position);
    gl_Position = u_view_projection * vec4(a_position, 1.0);
}

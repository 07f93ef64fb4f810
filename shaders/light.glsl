// What every fragment shader of the scene shares.

uniform vec3 u_sun;     // toward it
uniform vec3 u_forward; // the view direction

layout(location = 0) out vec4 o_colour;
layout(location = 1) out float o_depth;

vec3 to_srgb(vec3 linear) {
    return pow(clamp(linear, 0.0, 1.0), vec3(1.0 / 2.2));
}

void write_pixel(vec3 srgb, vec3 position) {
    o_colour = vec4(srgb, 1.0);
    o_depth = dot(position, u_forward);
}

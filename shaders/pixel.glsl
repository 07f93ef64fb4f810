// How the fragment shaders of the scene hand over a pixel.

layout(location = 0) out vec4 o_colour;
#if WITH_DISTANCE
layout(location = 1) out float o_distance;
#endif

// `position` is relative to the eye.
void write_pixel(vec4 srgb_and_alpha, vec3 position) {
    o_colour = srgb_and_alpha;
#if WITH_DISTANCE
    o_distance = dot(position, u_forward);
#endif
}

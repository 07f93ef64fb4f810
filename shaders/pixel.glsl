// How the fragment shaders of the scene hand over a pixel.

layout(location = 0) out vec4 o_colour;
#if WITH_DISTANCE
layout(location = 1) out float o_distance;
#endif

// Within one step in 255 of the sRGB curve, without its costly pow.
vec3 to_srgb(vec3 linear) {
    vec3 x = clamp(linear, 0.0, 1.0);
    return x * (1.13 * inversesqrt(x + 0.0028) - 0.1284);
}

// Rolls off the brightest light, so that sunlit snow keeps its form.
vec3 develop(vec3 linear) {
    return to_srgb(linear * inversesqrt(0.85 + 0.75 * linear * linear));
}

// `position` is relative to the eye.
void write_pixel(vec3 srgb, vec3 position) {
    o_colour = vec4(srgb, 1.0);
#if WITH_DISTANCE
    o_distance = dot(position, u_forward);
#endif
}

// Between linear light and the screen's sRGB.

// Within one step in 255 of the sRGB curve, without its costly pow.
vec3 to_srgb(vec3 linear) {
    vec3 x = clamp(linear, 0.0, 1.0);
    return x * (1.13 * inversesqrt(x + 0.0028) - 0.1284);
}

// The same with the brightest light rolled off, so that sunlit snow keeps its form. It is a fit to
// the sRGB of x / sqrt(0.85 + 0.75 x^2).
vec3 tone_map(vec3 linear) {
    vec3 x = max(linear, 0.0); // multisampling can extrapolate past a thin triangle
    return x * inversesqrt(0.0029 + x * (0.66 + 0.58 * x));
}

vec3 from_srgb(vec3 srgb) {
    return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, step(srgb, vec3(0.04045)));
}

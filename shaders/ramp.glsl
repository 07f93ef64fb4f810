// Colour by height, from the user's stops. formats/text/ramp.c has the CPU's twin.

uniform sampler2D u_ramp;   // the stops in rising order: sRGB to 255, and metres above the floor
uniform int u_ramp_last;    // of them
uniform float u_ramp_scale; // from drawn heights to true ones

vec4 ramp_stop(int stop) {
    return texelFetch(u_ramp, ivec2(stop % RAMP_ROW, stop / RAMP_ROW), 0);
}

vec3 ramp_colour(float height) {
    height *= u_ramp_scale;
    int below = 0, above = u_ramp_last;
    while (above - below > 1) {
        int middle = (below + above) / 2;
        if (ramp_stop(middle).a <= height)
            below = middle;
        else
            above = middle;
    }
    vec4 low = ramp_stop(below), high = ramp_stop(above);
    float share = height >= high.a ? 1.0 : max(height - low.a, 0.0) / max(high.a - low.a, 1e-20);
    return from_srgb(mix(low.rgb, high.rgb, share) / 255.0);
}

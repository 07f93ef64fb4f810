// The modes whose colours are read against a legend.

uniform sampler2D u_scale;   // the colours
uniform vec3 u_change_scale; // the loss, the gain and the knee of scene/change_scale.h
uniform float u_exaggeration;

float along_change_scale(float change) {
    float end = change < 0.0 ? u_change_scale.x : u_change_scale.y, knee = u_change_scale.z;
    float share = knee > 0.0 ? asinh(abs(change) / knee) / asinh(end / knee) : abs(change) / end;
    return 0.5 + 0.5 * sign(change) * share;
}

float along_slope_scale(vec2 slope) {
    return degrees(atan(length(slope) / u_exaggeration)) / float(STEEPEST_DEG);
}

// Lit gently and without tint. The light nears 1 and never reaches it, so that slopes which face
// the sun keep their form, and no colour is lighter than the legend's.
vec3 scale_colour(float share, vec3 normal, Light light) {
    float sun = max(dot(normal, u_sun), 0.0) * light.sun / max(u_sun.y, 0.3);
    float shade = 0.42 * (0.5 + 0.5 * normal.y - light.hollowness) + 0.55 * sun;
    shade *= inversesqrt(0.55 + shade * shade);
    return to_srgb(texture(u_scale, vec2(share, 0.5)).rgb * shade);
}

// What the ground is made of, judged from its blended shape alone. scene/style.h says what a place
// and a cover are, and render/look/covers.c turns the style into the macros that are used here.

// Ground is a colour and a rockiness. A place is altitude, steepness, hollowness and noise.
struct Cover {
    vec4 ground;
    vec4 weights;
    vec2 scores;
};

float share_of(Cover cover, vec4 place) {
    float score = dot(place, cover.weights);
    return clamp((score - cover.scores.x) * (1.0 / (cover.scores.y - cover.scores.x)), 0.0, 1.0);
}

vec4 covered(vec4 under, Cover cover, vec4 place) {
    return mix(under, cover.ground, share_of(cover, place));
}

#if HAS_STYLE
vec4 styled_ground(vec4 place) {
    vec4 ground = vec4(GROUND, 0.0);
#define LAY(cover) ground = covered(ground, cover, place);
    FOR_EACH_COVER(LAY)
    return ground;
}

// It does not lie on bare rock, however high.
float snow_at(vec4 place, float line, float rockiness) {
    float fallen = share_of(SNOW, place - vec4(line, 0.0, 0.0, 0.0));
    return min(fallen, clamp(4.0 - 4.0 * rockiness, 0.0, 1.0));
}
#endif

// What the ground is made of, judged from its blended shape alone. scene/style.h says what a place
// and a cover are, and render/look/covers.c turns the style into the macros that are used here.
#include "rules.h"

// Ground is a colour and a rockiness. A place is altitude, steepness, hollowness and noise.
struct Cover {
    vec4 ground;
    vec4 weights;
    vec2 scores;
};

float share_of(Cover cover, vec4 place) {
    return cover_share(dot(place, cover.weights), cover.scores.x, cover.scores.y);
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

float snow_at(vec4 place, float line, float rockiness) {
    return snow_share(share_of(SNOW, place - vec4(line, 0.0, 0.0, 0.0)), rockiness);
}
#endif

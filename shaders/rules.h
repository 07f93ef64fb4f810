// Where each cover and layer lies, in the part of C that is also GLSL. The shaders draw by these
// rules, and scene/land.c bakes maps and colours meshes by them. scene/style.h explains the terms.
#ifndef RULES_H
#define RULES_H

#ifdef __STDC__
#define RULE static inline
#define REAL double
#else
#define RULE
#define REAL float
#endif

RULE REAL cover_share(REAL score, REAL from, REAL to) {
    return clamp((score - from) * (1.0 / (to - from)), 0.0, 1.0);
}

// It does not lie on bare rock, however high.
RULE REAL snow_share(REAL fallen, REAL rockiness) {
    return clamp(4.0 - 4.0 * rockiness, 0.0, fallen);
}

// 1 on the bed and the beach, and 0 inland.
RULE REAL shore_share(REAL above_water, REAL shore_height, REAL noise) {
    return clamp(2.0 - 2.0 * above_water / shore_height + 3.0 * noise, 0.0, 1.0);
}

// What a style's colours are multiplied by, so that no field is of one shade.
RULE REAL mottling(REAL grain, REAL noise) {
    return 1.0 + 0.7 * grain * noise;
}

// Layers 0 to 3 are level ground, steep ground, high ground and the shore. Their weights are cubed,
// for narrow borders, so they do not sum to 1.
RULE REAL layer_weight(int layer, REAL altitude, REAL steepness, REAL noise, REAL shore) {
    REAL steep = smoothstep(0.14, 0.26, steepness + 0.12 * noise);
    REAL high = smoothstep(0.58, 0.72, altitude + 0.2 * noise);
    REAL inland = (1.0 - shore) * (layer == 2 ? high : 1.0 - high);
    REAL weight = layer == 1 ? steep : (1.0 - steep) * (layer == 3 ? shore : inland);
    return weight * weight * weight;
}

#endif

// What render/passes/deferred.h keeps of a pixel from its first step to its second.

// A slope in 12 bits each way, and a morph in 8. The octahedral map spreads the slopes evenly over
// the angles, about a thirtieth of a degree apart.
uint keep_slope(vec2 slope, float morph) {
    vec2 folded = slope * (2047.0 / (1.0 + abs(slope.x) + abs(slope.y)));
    ivec3 whole = ivec3(folded + 2047.5, 255.0 * morph + 0.5);
    return uint(whole.x | whole.y << 12 | whole.z << 24);
}

vec2 kept_slope(uint kept) {
    vec2 folded = vec2(ivec2(kept, kept >> 12) & 4095) - 2047.0;
    return folded / max(2047.0 - abs(folded.x) - abs(folded.y), 0.5);
}

float kept_morph(uint kept) {
    return float(int(kept >> 24)) * (1.0 / 255.0);
}

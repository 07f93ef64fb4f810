// The user's tiling pictures, projected from above and from two sides.

struct Layer {
    vec2 per_m; // pictures across and down
    vec4 eye;   // its x and z in widths of the picture, and its y and z in heights
};

uniform Layer u_layers[4];
uniform sampler2D u_level_layer;
uniform sampler2D u_steep_layer;
uniform sampler2D u_high_layer;
uniform sampler2D u_shore_layer;
uniform sampler2D u_splat;
uniform vec4 u_splat_fit; // a scale and an offset from cells to it

// A picture has its own size up to so many of its widths away, or from above down to so many
// pixels. Beyond, copies that are 4, 16 and 64 times larger take over, which hides the repeat.
const float OWN_SIZE_WIDTHS = 4.0, OWN_SIZE_PX = 18.0;

vec3 in_octaves(sampler2D picture, vec2 uv, Octaves octaves) {
    return texture(picture, uv * octaves.scales.x).rgb * octaves.weights.x +
           texture(picture, uv * octaves.scales.y).rgb * octaves.weights.y;
}

// `sides` weighs the projections along x, y and z.
vec3 layer_colour(sampler2D picture, Layer layer, vec3 position, vec3 sides) {
    float far = bool(IS_ORTHOGRAPHIC) ? u_pixel * OWN_SIZE_PX : length(position) / OWN_SIZE_WIDTHS;
    Octaves octaves = octaves_at(clamp(0.5 * log2(far * layer.per_m.x), 0.0, 2.7), -2.0);
    vec4 place = position.xzyz * layer.per_m.xxyy + layer.eye;
    return in_octaves(picture, vec2(place.y, -place.z), octaves) * sides.x +
           in_octaves(picture, place.xw, octaves) * sides.y +
           in_octaves(picture, vec2(place.x, -place.z), octaves) * sides.z;
}

// Of level ground, steep ground, high ground and the shore. See land.glsl for a place.
vec4 layer_weights(vec2 cells, vec4 place, float shore) {
#if HAS_SPLAT
    vec4 weights = texture(u_splat, fit(cells, u_splat_fit)) + vec4(1e-4, 0.0, 0.0, 0.0);
    return weights / dot(weights, vec4(1.0));
#else
    return vec4(layer_weight(0, place.x, place.y, place.w, shore),
                layer_weight(1, place.x, place.y, place.w, shore),
                layer_weight(2, place.x, place.y, place.w, shore),
                layer_weight(3, place.x, place.y, place.w, shore));
#endif
}

// Where layers meet, the light parts of each win over the dark parts of the others, as stones
// stand out of grass. Each is judged against its own mean, so that plain ones mix in proportion.
// Returns the colour times its share, and the share.
vec4 weighed(sampler2D picture, Layer layer, vec3 position, vec3 sides, float weight) {
    vec3 colour = layer_colour(picture, layer, position, sides);
    vec3 mean = textureLod(picture, vec2(0.5), 16.0).rgb;
    float lightness = dot(colour + 0.01, vec3(1.0)) / dot(mean + 0.01, vec3(1.0));
    return vec4(colour, 1.0) * (weight * pow(clamp(lightness, 0.5, 2.0), 4.0));
}

vec3 layered_colour(vec3 position, vec3 normal, vec4 weights) {
    vec3 sides = normal * normal;
    sides *= sides * sides * sides;
    sides /= dot(sides, vec3(1.0));
    float unclaimed = dot(weights, step(float(LAYERS), vec4(4.0, 1.0, 2.0, 3.0)));
    vec4 sum = weighed(u_level_layer, u_layers[0], position, sides, unclaimed);
#if LAYERS > 1
    sum += weighed(u_steep_layer, u_layers[1], position, sides, weights.y);
#endif
#if LAYERS > 2
    sum += weighed(u_high_layer, u_layers[2], position, sides, weights.z);
#endif
#if LAYERS > 3
    sum += weighed(u_shore_layer, u_layers[3], position, sides, weights.w);
#endif
    return sum.rgb / sum.a;
}

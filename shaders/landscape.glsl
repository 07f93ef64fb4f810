// The shaded mode: what the ground is made of, in the light of the day.

// Level, sunlit ground shows the user's colours as they are.
const float AS_IT_IS = 0.65;

struct Material {
    vec4 ground;     // see land.glsl
    float shade;     // from the grain, around 0
    float bumpiness; // how much of the grain's bumps it takes
};

#if HAS_STYLE
float shore_at(float height, float noise) {
#if HAS_WATER
    return shore_share(height - u_water_level, u_shore_height, noise);
#else
    return 0.0;
#endif
}

Material bare(vec4 ground, Grain grain, float strata) {
    ground.rgb *= 1.0 + ground.a * strata * vec3(0.3, 0.42, 0.46); // soft beds are paler
    float turf = bool(HAS_RAMP) ? 0.24 : 0.8;
    return Material(ground, mix(turf * grain.turf, 2.1 * grain.rock, ground.a),
                    0.25 + 0.8 * ground.a);
}

Material under_snow(Material material, vec4 place) {
    float snow = snow_at(place, v_snow_line, material.ground.a);
    return Material(mix(material.ground, SNOW.ground, snow), material.shade * (1.0 - 0.85 * snow),
                    mix(material.bumpiness, 0.25, snow));
}

// The drape's colour is premultiplied.
Material under_drape(Material material, vec4 drape, Grain grain, float steepness) {
    material.ground.rgb = material.ground.rgb * (1.0 - drape.a) + AS_IT_IS * drape.rgb;
    material.shade = mix(material.shade, 0.3 * grain.turf, drape.a);
    material.bumpiness = mix(material.bumpiness, 0.15 + steepness, drape.a);
    return material;
}

// `height` is the spot's, or a truer one.
vec3 landscape(Spot spot, float height, vec3 normal, Light light) {
    Grain grain = grain_at(spot.tiles, normal);
    float steepness = 1.0 - normal.y;
    float strata = STRATA * strata_at(spot.altitude, 0.02 * light.noise + 0.005 * grain.turf);
    // Fine noise and hard beds break the borders between the covers.
    float noise = light.noise + 0.5 * grain.turf + (0.3 + steepness) * grain.rock;
    vec4 place = vec4(spot.altitude, steepness, light.hollowness, noise - steepness * strata);
    float shore = shore_at(height, place.w);

#if LAYERS
    vec4 weights = layer_weights(spot.cells, place, shore);
    vec4 ground = vec4(layered_colour(spot.position, normal, weights), 0.0);
    ground.rgb *= AS_IT_IS * (1.0 + 0.6 * light.noise);
#elif HAS_RAMP
    vec4 ground = vec4(AS_IT_IS * ramp_colour(height), 0.0);
#else
    vec4 ground = styled_ground(place);
    ground.rgb = mix(ground.rgb, SHORE, shore * (1.0 - ground.a));
    ground.rgb *= mottling(GRAIN, light.noise);
#endif
    Material material = bare(ground, grain, strata);
#if HAS_SNOW
    material = under_snow(material, place);
#endif
#if DRAPES
    material = under_drape(material, drape_at(spot.cells), grain, steepness);
#endif

    float sky_seen = sky_seen_at(spot.cells, steepness, light.hollowness);
    normal -= grain.bump * (GRAIN * material.bumpiness); // too little to need normalising
    vec3 lit = light_on(normal, Daylight(v_sun, v_sunlight, v_skylight), light.sun, sky_seen);
    return material.ground.rgb * max(1.0 + GRAIN * material.shade, 0.1) * lit;
}
#endif

// The shaded mode: what the ground is made of, in the light of the day.

// Level, sunlit ground shows the user's colours as they are.
const float AS_IT_IS = 0.65;

#if HAS_STYLE
// `position` is relative to the eye, and `height` to the floor.
vec3 landscape(vec3 position, vec2 cells, float height, vec3 normal, Light light) {
    Grain grain = grain_at(v_tiles, normal);
    float steepness = 1.0 - normal.y;
    float strata = STRATA * strata_at(v_altitude, 0.02 * light.noise + 0.005 * grain.turf);
    // Fine noise and hard beds break the borders between the covers.
    float noise = light.noise + 0.5 * grain.turf + (0.3 + steepness) * grain.rock - steepness * strata;
    vec4 place = vec4(v_altitude, steepness, light.hollowness, noise);
#if HAS_WATER
    float shore = clamp(2.0 - 2.0 * (height - u_water_level) / u_shore_height + 3.0 * noise, 0.0, 1.0);
#else
    float shore = 0.0;
#endif

#if LAYERS
    vec4 ground = vec4(layered_colour(position, normal, layer_weights(cells, place, shore)), 0.0);
    ground.rgb *= AS_IT_IS * (1.0 + 0.6 * light.noise);
#elif HAS_RAMP
    vec4 ground = vec4(AS_IT_IS * ramp_colour(height), 0.0);
    grain.turf *= 0.3;
#else
    vec4 ground = styled_ground(place);
    ground.rgb = mix(ground.rgb, SHORE, shore * (1.0 - ground.a)) * (1.0 + 0.7 * GRAIN * light.noise);
#endif
    ground.rgb *= 1.0 + ground.a * strata * vec3(0.3, 0.42, 0.46); // soft beds are paler
    float shade = mix(0.8 * grain.turf, 2.1 * grain.rock, ground.a);
    float bumpiness = 0.25 + 0.8 * ground.a;
#if HAS_SNOW
    float snow = snow_at(place, v_snow_line, ground.a);
    ground = mix(ground, SNOW.ground, snow);
    shade *= 1.0 - 0.85 * snow;
    bumpiness = mix(bumpiness, 0.25, snow);
#endif
#if DRAPES
    vec4 drape = drape_at(cells);
    ground.rgb = ground.rgb * (1.0 - drape.a) + AS_IT_IS * drape.rgb;
    shade = mix(shade, 0.3 * grain.turf, drape.a);
    bumpiness = mix(bumpiness, 0.15 + steepness, drape.a);
#endif

    float sky_seen = sky_seen_at(cells, steepness, light.hollowness);
    normal -= grain.bump * (GRAIN * bumpiness); // so little that it need not be normalised
    Daylight day = Daylight(v_sun, v_sunlight, v_skylight);
    return ground.rgb * max(1.0 + GRAIN * shade, 0.1) * light_on(normal, day, light.sun, sky_seen);
}
#endif

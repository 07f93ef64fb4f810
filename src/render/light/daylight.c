#include "render/light/daylight.h"

#include "base/memory.h"

// Chosen by eye, and exposed as a camera would: a low sun is redder, but the picture stays bright.
static const struct {
    double elevation_deg;
    Daylight light;
} keys[] = {
    {0,
     {.sun = {3.6, 1.35, 0.42},
      .sky = {0.33, 0.36, 0.56},
      .zenith = {0.06, 0.11, 0.28},
      .horizon = {0.42, 0.36, 0.44},
      .glow = {0.95, 0.36, 0.04}}},
    {8,
     {.sun = {3.9, 2.5, 1.25},
      .sky = {0.34, 0.42, 0.64},
      .zenith = {0.08, 0.18, 0.45},
      .horizon = {0.56, 0.55, 0.62},
      .glow = {0.72, 0.40, 0.10}}},
    {28,
     {.sun = {2.55, 2.25, 1.8},
      .sky = {0.31, 0.41, 0.60},
      .zenith = {0.09, 0.24, 0.62},
      .horizon = {0.56, 0.68, 0.83},
      .glow = {0.36, 0.27, 0.14}}},
    {90,
     {.sun = {1.42, 1.36, 1.24},
      .sky = {0.27, 0.34, 0.46},
      .zenith = {0.08, 0.24, 0.66},
      .horizon = {0.58, 0.71, 0.86},
      .glow = {0.25, 0.22, 0.16}}},
};

static Daylight between(Daylight a, Daylight b, double t) {
    return (Daylight){.sun = vec3_lerp(a.sun, b.sun, t),
                      .sky = vec3_lerp(a.sky, b.sky, t),
                      .zenith = vec3_lerp(a.zenith, b.zenith, t),
                      .horizon = vec3_lerp(a.horizon, b.horizon, t),
                      .glow = vec3_lerp(a.glow, b.glow, t)};
}

static Daylight on_a_clear_day(double elevation_deg) {
    int key = 0;
    while (key < COUNT_OF(keys) - 2 && elevation_deg > keys[key + 1].elevation_deg)
        key++;
    double low = sin(radians(keys[key].elevation_deg));
    double high = sin(radians(keys[key + 1].elevation_deg));
    double t = (sin(radians(elevation_deg)) - low) / (high - low);
    return between(keys[key].light, keys[key + 1].light, t);
}

// With no air the sun keeps its colour, and what light the shadows have is from the ground.
static Daylight in_a_vacuum(Daylight clear) {
    return (Daylight){.sun = vec3_scale(clear.sun, 1.45), .sky = {0.035, 0.035, 0.035}};
}

static Vec3 faded(Vec3 light, double colour) {
    double grey = vec3_dot(light, (Vec3){0.2126, 0.7152, 0.0722});
    return vec3_lerp((Vec3){grey, grey, grey}, light, colour);
}

Daylight daylight_at(const Atmosphere *atmosphere, double elevation_deg) {
    Daylight clear = on_a_clear_day(elevation_deg);
    Daylight light = between(in_a_vacuum(clear), clear, atmosphere->air);
    Vec3 tint = atmosphere->tint;
    light.horizon =
        (Vec3){light.horizon.x * tint.x, light.horizon.y * tint.y, light.horizon.z * tint.z};
    double colour = atmosphere->colour;
    return (Daylight){.sun = faded(light.sun, colour),
                      .sky = faded(light.sky, colour),
                      .zenith = faded(light.zenith, colour),
                      .horizon = faded(light.horizon, colour),
                      .glow = faded(light.glow, colour)};
}

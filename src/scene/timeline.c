#include "scene/timeline.h"

#include "base/maths.h"

void timeline_set_dates(Timeline *timeline, const Terrain *terrain) {
    timeline->is_dated = terrain_has_dates(terrain);
    int last = terrain->map_count - 1;
    double first_day = terrain->facts[0].day, days = terrain->facts[last].day - first_day;
    for (int map = 0; map <= last; map++)
        timeline->times[map] =
            1 + (days > 0 ? last * (terrain->facts[map].day - first_day) / days : map);
}

double timeline_time(const Timeline *timeline, double position) {
    if (!timeline->is_dated || position <= 1 || position >= timeline->map_count)
        return position;
    int stop = (int)position;
    return lerp(timeline->times[stop - 1], timeline->times[stop], position - stop);
}

double timeline_position(const Timeline *timeline, double time) {
    if (!timeline->is_dated || time <= 1 || time > timeline->map_count)
        return time;
    int stop = 1;
    while (timeline->times[stop] < time)
        stop++;
    double start = timeline->times[stop - 1];
    return stop + (time - start) / (timeline->times[stop] - start);
}

// The phase grows evenly; without dates, the position follows it along half a cosine per step.
static double position_of(const Timeline *timeline, double phase) {
    if (timeline->is_dated)
        return timeline_position(timeline, phase);
    double whole = floor(phase);
    return whole + (1 - cos(PI * (phase - whole))) / 2;
}

static double phase_of(const Timeline *timeline, double position) {
    if (timeline->is_dated)
        return timeline_time(timeline, position);
    double whole = floor(position);
    return whole + acos(1 - 2 * (position - whole)) / PI;
}

double timeline_first(const Timeline *timeline) {
    return timeline->no_flat ? 1 : 0;
}

double timeline_last(const Timeline *timeline) {
    return timeline->map_count + (timeline->no_flat ? 0 : 1);
}

Stops timeline_stops(const Timeline *timeline) {
    Stops played = {.first = (int)timeline_first(timeline), .last = (int)timeline_last(timeline)};
    bool is_within = timeline->position >= played.first && timeline->position <= played.last;
    return is_within && played.first < played.last ? played
                                                   : (Stops){.last = timeline->map_count + 1};
}

static double loop_length(const Timeline *timeline) {
    return (timeline_last(timeline) - timeline_first(timeline)) * (timeline->no_flat ? 2 : 1);
}

double timeline_loop_seconds(const Timeline *timeline) {
    return loop_length(timeline) / timeline->speed;
}

void timeline_advance(Timeline *timeline, double seconds) {
    if (!timeline->playing)
        return;
    double first = timeline_first(timeline);
    double span = timeline_last(timeline) - first;
    double loop = loop_length(timeline);
    double phase = phase_of(timeline, clamp(timeline->position, first, first + span)) - first;
    if (timeline->returning)
        phase = loop - phase;
    phase = loop > 0 ? fmod(phase + seconds * timeline->speed, loop) : 0;
    timeline->returning = phase > span;
    timeline->position =
        position_of(timeline, first + (timeline->returning ? loop - phase : phase));
}

void timeline_seek(Timeline *timeline, double position) {
    timeline->position = clamp(position, 0, timeline->map_count + 1);
    timeline->playing = false;
}

void timeline_scale_speed(Timeline *timeline, double factor) {
    timeline->speed = clamp(timeline->speed * factor, MIN_SPEED, MAX_SPEED);
}

// Position p shows map p - 1.
int timeline_next_map(const Timeline *timeline) {
    double position = timeline->position;
    int next = timeline->returning ? (int)floor(position) - 2 : (int)ceil(position);
    if (next >= timeline->map_count && !timeline->no_flat)
        return 0;
    return clamp_int(next, 0, timeline->map_count - 1);
}

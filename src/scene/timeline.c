#include "scene/timeline.h"

#include "base/maths.h"

// The phase grows evenly with time; the position follows it along half a cosine per step.
static double position_of(double phase) {
    double whole = floor(phase);
    return whole + (1 - cos(PI * (phase - whole))) / 2;
}

static double phase_of(double position) {
    double whole = floor(position);
    return whole + acos(1 - 2 * (position - whole)) / PI;
}

double timeline_first(const Timeline *timeline) {
    return timeline->no_flat ? 1 : 0;
}

double timeline_last(const Timeline *timeline) {
    return timeline->map_count + (timeline->no_flat ? 0 : 1);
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
    double first = timeline_first(timeline), span = timeline_last(timeline) - first;
    double loop = loop_length(timeline),
           phase = phase_of(clamp(timeline->position - first, 0, span));
    if (timeline->returning)
        phase = loop - phase;
    phase = loop > 0 ? fmod(phase + seconds * timeline->speed, loop) : 0;
    timeline->returning = phase > span;
    timeline->position = first + position_of(timeline->returning ? loop - phase : phase);
}

void timeline_seek(Timeline *timeline, double position) {
    timeline->position = clamp(position, 0, timeline->map_count + 1);
    timeline->playing = false;
}

void timeline_scale_speed(Timeline *timeline, double factor) {
    timeline->speed = clamp(timeline->speed * factor, MIN_SPEED, MAX_SPEED);
}

int timeline_next_map(const Timeline *timeline) {
    int whole = (int)timeline->position, count = timeline->map_count;
    int next = timeline->returning ? whole - 2 : whole + 1;
    return next >= count && !timeline->no_flat ? 0 : clamp_int(next, 0, count - 1);
}

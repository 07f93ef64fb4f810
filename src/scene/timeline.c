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
    double first = timeline_first(timeline);
    double span = timeline_last(timeline) - first;
    double loop = loop_length(timeline);
    double phase = phase_of(clamp(timeline->position - first, 0, span));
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

// Position p shows map p - 1.
int timeline_next_map(const Timeline *timeline) {
    double position = timeline->position;
    int next = timeline->returning ? (int)floor(position) - 2 : (int)ceil(position);
    if (next >= timeline->map_count && !timeline->no_flat)
        return 0;
    return clamp_int(next, 0, timeline->map_count - 1);
}

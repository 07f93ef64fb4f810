// The key frames of a path, as plain data. scene/flight.h flies through them.
#pragma once

#include "scene/view.h"

typedef struct {
    double time_s;
    ViewOptions options; // all that holds there, whichever key gave it
} CourseKey;

// A double of the View that passes smoothly from key to key.
typedef struct {
    size_t offset;
    double least;    // a value below it, or one that is not finite, stands for "off"
    bool is_azimuth; // in degrees, so it takes the shorter way round
} Channel;

enum { MAX_CHANNELS = 32 };

// Zero is none.
typedef struct {
    CourseKey *keys; // at times that rise
    int count;
    size_t capacity;
    Channel channels[MAX_CHANNELS];
    int channel_count;
} Course;

static inline double course_seconds(const Course *course) {
    return course->keys[course->count - 1].time_s;
}

// Whether it says where the timeline stands.
static inline bool course_sets_position(const Course *course) {
    for (int i = 0; i < course->count; i++)
        if (!isnan(course->keys[i].options.view.position))
            return true;
    return false;
}

static inline void course_free(Course *course) {
    free(course->keys);
    *course = (Course){0};
}

// It goes by the median of a few frames, so that one stall changes nothing. It steps down as far as
// it must at once, and up only when the next step is sure to fit, so that it does not hunt.
#include "viewer/pace.h"

#include <string.h>

static const double FRAME_S = 1.0 / 30;
static const double AIM = 0.96; // the share of that which a new step is chosen to take

enum { STEPS = 20, MOST_STEPS_DOWN = 14, FRAMES_TO_STEP_DOWN = 3 };

double pace_share(const Pace *pace) {
    return 1 - (double)pace->steps_down / STEPS;
}

Size pace_size(const Pace *pace, Size window) {
    double share = pace_share(pace);
    return (Size){max_int((int)lround(window.width * share), 1),
                  max_int((int)lround(window.height * share), 1)};
}

static double median_seconds(const Pace *pace, int count) {
    double seconds[PACED_FRAMES];
    memcpy(seconds, pace->seconds, sizeof seconds);
    return median_of(seconds, count);
}

// If all of a frame's time went with its pixels. Some does not, so this falls short of the change
// that is needed, either way.
static int steps_that_fit(const Pace *pace, double seconds) {
    double share = pace_share(pace) * sqrt(AIM * FRAME_S / fmax(seconds, 1e-6));
    return (int)clamp(ceil((1 - share) * STEPS), 0, MOST_STEPS_DOWN);
}

void pace_record(Pace *pace, double seconds) {
    memmove(pace->seconds + 1, pace->seconds, (PACED_FRAMES - 1) * sizeof seconds);
    pace->seconds[0] = seconds;
    pace->count = min_int(pace->count + 1, PACED_FRAMES);
    if (pace->count < FRAMES_TO_STEP_DOWN)
        return;
    double usual_s = median_seconds(pace, pace->count);
    int steps = steps_that_fit(pace, usual_s);
    bool goes_down = usual_s > FRAME_S && steps > pace->steps_down;
    bool goes_up = pace->count == PACED_FRAMES && steps < pace->steps_down;
    if (goes_down || goes_up)
        *pace = (Pace){.steps_down = steps};
}

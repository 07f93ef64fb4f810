#include "base/progress.h"

#include "base/maths.h"
#include "base/system.h"

enum { TICKS_PER_S = 10, QUIET_TICKS = 5 };

void progress_begin(Progress *progress, const char *label) {
    progress->label = system_is_terminal(stderr) ? label : NULL;
    progress->start_s = system_seconds();
    atomic_init(&progress->done_ppb, 0);
    atomic_init(&progress->ticks_shown, 0);
}

void progress_add(Progress *progress, double share) {
    if (!progress || !progress->label)
        return;
    double done =
        fmin(share + (double)atomic_fetch_add(&progress->done_ppb, llround(share * 1e9)) / 1e9, 1);
    double elapsed = system_seconds() - progress->start_s;
    int ticks = (int)(elapsed * TICKS_PER_S);
    if (ticks < QUIET_TICKS || done <= 0 || atomic_exchange(&progress->ticks_shown, ticks) == ticks)
        return;
    fprintf(stderr, "\r%s: %.0f%%, about %.0f s left\033[K", progress->label, 100 * done,
            ceil(elapsed * (1 - done) / done));
}

void progress_end(Progress *progress) {
    if (progress->ticks_shown > 0)
        fputs("\r\033[K", stderr);
}

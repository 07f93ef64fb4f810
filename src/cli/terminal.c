#include "cli/terminal.h"

#include <math.h>

#include "cli/remedies.h"
#include "platform/system.h"
#include "platform/threads.h"

static const double QUIET_S = 0.5; // a stage that is over sooner shows no progress
static const double REDRAW_S = 0.1;

// There is one terminal, and so one line of progress.
static struct {
    Lock lock;
    const char *stage;
    double start_s, next_draw_s;
    bool is_drawn;
} progress_line = {.lock = LOCK_INITIALISER};

static void erase_progress(void) {
    if (progress_line.is_drawn)
        fputs("\r\033[K", stderr);
    progress_line.is_drawn = false;
}

void report(const char *text) {
    Sentence line;
    text_printable(line.text, sizeof line.text, text);
    lock_take(&progress_line.lock);
    erase_progress(); // work that failed may have left it
    fprintf(stderr, "terramorph: %s\n", line.text);
    fflush(stderr);
    lock_release(&progress_line.lock);
}

void notices_report(Notices *notices) {
    for (int i = 0; i < notices->count; i++)
        report(notice_sentence(&notices->items[i]).text);
    if (notices->lost > 0)
        report("more notices were lost for want of memory");
    notices_free(notices);
}

static void draw_progress(Progress *progress) {
    lock_take(&progress_line.lock);
    double now_s = system_seconds();
    double done = progress_share(progress);
    const char *stage = progress->stage;
    if (stage != progress_line.stage) {
        erase_progress();
        progress_line.stage = stage;
        progress_line.start_s = now_s;
        progress_line.next_draw_s = now_s + QUIET_S;
    } else if (stage && done > 0 && now_s >= progress_line.next_draw_s) {
        double left_s = (now_s - progress_line.start_s) * (1 - done) / done;
        fprintf(stderr, "\r%s: %.0f%%, about %.0f s left\033[K", stage, 100 * done, ceil(left_s));
        progress_line.next_draw_s = now_s + REDRAW_S;
        progress_line.is_drawn = true;
    }
    fflush(stderr);
    lock_release(&progress_line.lock);
}

Log *terminal_log(void) {
    static Log log;
    log.progress.on_change = system_is_terminal(stderr) ? draw_progress : NULL;
    return &log;
}

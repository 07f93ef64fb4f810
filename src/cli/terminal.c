#include "cli/terminal.h"

#include <math.h>

#include "cli/remedies.h"
#include "platform/system.h"
#include "platform/threads.h"

static const double QUIET_S = 0.5, REDRAW_S = 0.1;

void report(const char *text) {
    Sentence line;
    text_printable(line.text, sizeof line.text, text);
    fprintf(stderr, "terramorph: %s\n", line.text);
}

void notices_report(Notices *notices) {
    for (int i = 0; i < notices->count; i++)
        report(notice_sentence(&notices->items[i]).text);
    if (notices->lost > 0)
        report("more notices were lost for want of memory");
    notices_free(notices);
}

// There is one terminal, and so one line of progress.
static struct {
    Lock lock;
    const char *stage;
    double start_s, next_draw_s;
    bool is_drawn;
} line = {.lock = LOCK_INITIALISER};

static void draw_progress(Progress *progress) {
    lock_take(&line.lock);
    double now_s = system_seconds(), done = progress_share(progress);
    if (progress->stage != line.stage) {
        if (line.is_drawn)
            fputs("\r\033[K", stderr);
        line.stage = progress->stage;
        line.start_s = now_s;
        line.next_draw_s = now_s + QUIET_S;
        line.is_drawn = false;
    } else if (line.stage && done > 0 && now_s >= line.next_draw_s) {
        fprintf(stderr, "\r%s: %.0f%%, about %.0f s left\033[K", line.stage, 100 * done,
                ceil((now_s - line.start_s) * (1 - done) / done));
        line.next_draw_s = now_s + REDRAW_S;
        line.is_drawn = true;
    }
    lock_release(&line.lock);
}

Log *terminal_log(void) {
    static Log log;
    log.progress.on_change = system_is_terminal(stderr) ? draw_progress : NULL;
    return &log;
}

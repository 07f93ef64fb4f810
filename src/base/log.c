#include "base/log.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"

static const double BILLION = 1e9;

static void add_notice(Notices *notices, Advice given, const char *format, va_list args) {
    Error ignored;
    size_t needed = (size_t)notices->count + 1;
    if (!reserve(&notices->items, &notices->capacity, needed, sizeof(Notice), &ignored)) {
        notices->lost++;
        return;
    }
    Notice *notice = &notices->items[notices->count++];
    vsnprintf(notice->text, sizeof notice->text, format, args);
    notice->advice = given;
}

void notices_add(Notices *notices, const char *format, ...) {
    va_list args;
    va_start(args, format);
    add_notice(notices, advice(REMEDY_NONE), format, args);
    va_end(args);
}

void notices_advise(Notices *notices, Advice given, const char *format, ...) {
    va_list args;
    va_start(args, format);
    add_notice(notices, given, format, args);
    va_end(args);
}

void notices_add_all(Notices *notices, const char *name, const Notices *more) {
    for (int i = 0; i < more->count; i++)
        notices_advise(notices, more->items[i].advice, "%s: %s", name, more->items[i].text);
    notices->lost += more->lost;
}

void notices_free(Notices *notices) {
    free(notices->items);
    *notices = (Notices){0};
}

static void set_stage(Progress *progress, const char *stage) {
    if (!progress)
        return;
    progress->done_ppb = 0;
    progress->stage = stage;
    if (progress->on_change)
        progress->on_change(progress);
}

void progress_begin(Progress *progress, const char *stage) {
    set_stage(progress, stage);
}

void progress_end(Progress *progress) {
    set_stage(progress, NULL);
}

bool progress_advance(Progress *progress, double share, Error *error) {
    if (!progress)
        return true;
    if (progress->is_cancelled) {
        error_set(error, ERROR_CANCELLED, "cancelled");
        return false;
    }
    progress->done_ppb += llround(share * BILLION);
    if (progress->on_change)
        progress->on_change(progress);
    return true;
}

double progress_share(const Progress *progress) {
    return fmin((double)progress->done_ppb / BILLION, 1);
}

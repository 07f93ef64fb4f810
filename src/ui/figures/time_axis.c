#include "ui/figures/time_axis.h"

#include "base/date.h"
#include "base/memory.h"
#include "ui/figures/short_names.h"

// The share of the page's height that upright names may take.
static const double NAMES_SHARE = 0.22;

// Maps that are all of one day can only be told apart by name.
static bool goes_by_date(const Terrain *terrain) {
    for (int map = 1; map < terrain->map_count && terrain_has_dates(terrain); map++)
        if (terrain->facts[map].day != terrain->facts[0].day)
            return true;
    return false;
}

double time_of_map(const Terrain *terrain, int map) {
    return goes_by_date(terrain) ? terrain->facts[map].day : map;
}

static void tick_names(PlotAxis *axis, const Terrain *terrain, bool are_short) {
    axis->count = min_int(terrain->map_count, MAX_TICKS);
    for (int map = 0; map < axis->count; map++) {
        Label name =
            are_short ? short_name_of(terrain, map) : label_of("%s", terrain->facts[map].name);
        axis->ticks[map] = (Tick){.value = map, .label = name};
    }
}

void time_axis_set_up(Page *page, PlotAxis *axis, const Terrain *terrain, double length) {
    *axis = EMPTY_AXIS;
    for (int map = 0; map < terrain->map_count; map++)
        axis_include(axis, time_of_map(terrain, map));
    if (goes_by_date(terrain)) {
        axis_pad(axis);
        axis->title = (Label){"Date"};
        return;
    }
    axis->low -= 0.5;
    axis->high += 0.5;
    tick_names(axis, terrain, false);
    if (!axis_labels_fit(page, axis, length))
        tick_names(axis, terrain, true);
    if (!axis_labels_fit(page, axis, length))
        axis->upright_room = fmin(axis_widest_label(page, axis), NAMES_SHARE * page->height);
}

// Only one of them is not 0.
typedef struct {
    int days, months, years;
} Period;

// What a tick on this day would be called, or nothing if it starts no such period.
static DateText date_label(Date date, Period period) {
    bool starts = false;
    if (period.days > 0) {
        // Not so late in a month as to crowd the next.
        starts = (date.day - 1) % period.days == 0 && (period.days == 1 || date.day < 29);
    } else if (period.months > 0) {
        starts = date.day == 1 && (date.month - 1) % period.months == 0;
        date.day = 0;
    } else {
        starts = date.day == 1 && date.month == 1 && date.year % period.years == 0;
        date.day = date.month = 0;
    }
    return starts ? date_text(date) : (DateText){""};
}

// False if they would be too many.
static bool tick_periods(PlotAxis *axis, Period period) {
    axis->count = 0;
    for (int day = (int)ceil(axis->low); day <= axis->high; day++) {
        Date date = date_from_days(day);
        DateText label = date_label(date, period);
        if (!*label.text || date_to_days(date) != day) // past the ends of the calendar
            continue;
        if (axis->count == MAX_TICKS)
            return false;
        axis->ticks[axis->count++] = (Tick){.value = day, .label = label_of("%s", label.text)};
    }
    return true;
}

static void tick_dates(Page *page, PlotAxis *axis, const Terrain *terrain, double length) {
    static const Period periods[] = {
        {.days = 1},    {.days = 2},    {.days = 7},     {.days = 14},    {.months = 1},
        {.months = 2},  {.months = 3},  {.months = 6},   {.years = 1},    {.years = 2},
        {.years = 5},   {.years = 10},  {.years = 20},   {.years = 50},   {.years = 100},
        {.years = 200}, {.years = 500}, {.years = 1000}, {.years = 5000},
    };
    // Ticks are no finer than the dates: maps of 2019 and 2020 get no months between them.
    size_t longest = 0;
    for (int map = 0; map < terrain->map_count; map++)
        longest = (size_t)max_int((int)longest, (int)strlen(terrain->facts[map].date));
    for (int i = 0; i < COUNT_OF(periods); i++) {
        if (periods[i].days > 0 && longest < strlen("YYYY-MM-DD"))
            continue;
        if (periods[i].months > 0 && longest < strlen("YYYY-MM"))
            continue;
        if (tick_periods(axis, periods[i]) && axis_labels_fit(page, axis, length))
            return;
    }
}

void time_axis_tick(Page *page, PlotAxis *axis, const Terrain *terrain, double length) {
    if (goes_by_date(terrain)) {
        tick_dates(page, axis, terrain, length);
        return;
    }
    double apart = fmax(length, 1) / terrain->map_count;
    int every = (int)ceil((LINE_HEIGHT - 3) / apart);
    for (int map = 0; map < axis->count; map++)
        if (map % every != 0)
            axis->ticks[map].label = (Label){""};
}

#include "terrain/labels.h"

#include <stdio.h>
#include <string.h>

#include "base/date_search.h"
#include "base/text.h"

// Lists

static int count_items(const char *list) {
    int count = 1;
    for (; *list; list++)
        count += *list == ',';
    return count;
}

// Without the spaces round it. A list that is too short repeats its last item.
static Path item_of(const char *list, int index) {
    for (; index > 0 && strchr(list, ','); index--)
        list = strchr(list, ',') + 1;
    list += strspn(list, " ");
    int length = (int)strcspn(list, ",");
    while (length > 0 && list[length - 1] == ' ')
        length--;
    Path item;
    snprintf(item.text, sizeof item.text, "%.*s", length, list);
    return item;
}

// Dates

static bool read_dates(const char *list, int count, Date *dates, Error *error) {
    int given = count_items(list);
    for (int map = 0; map < min_int(count, given); map++) {
        Path item = item_of(list, map);
        if (!date_parse(item.text, &dates[map]))
            return fail_usage(error, "'%.40s' is not written as YYYY, YYYY-MM or YYYY-MM-DD",
                              item.text);
        if (!date_exists(dates[map]))
            return fail_usage(error, "%.40s is not in the calendar", item.text);
    }
    if (given != count)
        return fail_usage(error, "%d date%s for %d map%s; each map needs its own", given,
                          given == 1 ? "" : "s", count, count == 1 ? "" : "s");
    return true;
}

// The length of the folders that all of several paths start with.
static size_t shared_length(const char *const *paths, int count) {
    size_t length = count > 1 ? (size_t)(path_name(paths[0]) - paths[0]) : 0;
    for (int map = 1; map < count; map++)
        while (length > 0 &&
               (paths[0][length - 1] != '/' || strncmp(paths[0], paths[map], length) != 0))
            length--;
    return length;
}

static bool search_dates(const char *const *paths, int count, Date *dates, Error *error) {
    static const char *const causes[] = {
        [SEARCH_NONE] = "has no date in its name",
        [SEARCH_FOUND] = "has no date but that of a folder which all the maps are in",
        [SEARCH_UNCLEAR] = "its date is not plainly a year, then a month, then a day, in digits",
        [SEARCH_SEVERAL] = "has more than one date in its name"};
    size_t shared = shared_length(paths, count);
    for (int map = 0; map < count; map++) {
        DateSearch search = date_search(paths[map]);
        if (search.outcome != SEARCH_FOUND || search.end < shared)
            return fail_usage_advising(error, advice(REMEDY_STATE_DATES), "%s: %s", paths[map],
                                       causes[search.outcome]);
        dates[map] = search.date;
    }
    return true;
}

bool labels_find_dates(const char *text, const char *const *paths, int count, Date *dates,
                       Error *error) {
    bool is_read = text_same(text, "auto") ? search_dates(paths, count, dates, error)
                                           : read_dates(text, count, dates, error);
    if (!is_read)
        return false;
    for (int map = 1; map < count; map++)
        if (date_to_days(dates[map]) < date_to_days(dates[map - 1]))
            return fail_usage(error, "%s (%s) comes after %s (%s); give the maps oldest first",
                              paths[map], date_text(dates[map]).text, paths[map - 1],
                              date_text(dates[map - 1]).text);
    return true;
}

static bool settle_dates(Terrain *terrain, const char *text, Error *error) {
    const char *paths[MAX_MAPS];
    for (int map = 0; map < terrain->map_count; map++)
        paths[map] = terrain->facts[map].path;
    Date dates[MAX_MAPS] = {0};
    if (!labels_find_dates(text, paths, terrain->map_count, dates, error))
        return false;
    for (int map = 0; map < terrain->map_count; map++) {
        MapFacts *facts = &terrain->facts[map];
        snprintf(facts->date, sizeof facts->date, "%s", date_text(dates[map]).text);
        facts->day = date_to_days(dates[map]);
    }
    return true;
}

// Names

// The last so many parts of a path, with no slash at the end.
static Path tail_of(const char *path, int parts) {
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/')
        end--;
    size_t start = end > 0 ? end - 1 : 0;
    while (start > 0 && (path[start - 1] != '/' || --parts > 0))
        start--;
    Path tail;
    snprintf(tail.text, sizeof tail.text, "%.*s", (int)(end - start), path + start);
    return tail;
}

static bool have_same_tail(const char *a, const char *b, int parts) {
    return strcmp(tail_of(a, parts).text, tail_of(b, parts).text) == 0;
}

static Path name_from_path(const Terrain *terrain, int map) {
    const char *path = terrain->facts[map].path;
    int parts = 1;
    for (int other = 0; other < terrain->map_count; other++) {
        const char *rival = terrain->facts[other].path;
        if (have_same_tail(path, rival, PATH_SIZE))
            continue;
        while (have_same_tail(path, rival, parts))
            parts++;
    }
    return tail_of(path, parts);
}

bool labels_settle(Terrain *terrain, const LoadOptions *options, Error *error) {
    for (int map = 0; map < terrain->map_count; map++) {
        Path name = options->names ? item_of(options->names, map) : name_from_path(terrain, map);
        terrain->facts[map].name = text_copy(name.text);
        if (!terrain->facts[map].name)
            return fail_memory(error);
    }
    return !options->dates || settle_dates(terrain, options->dates, error);
}

// Only a file's ending is dropped, and not what follows the dot in "St. Helens" or "2019.06".
static Path without_ending(const MapFacts *facts) {
    const char *ending = path_extension(facts->name);
    bool is_ending = strcmp(ending, path_extension(facts->path)) == 0 &&
                     ending > path_name(facts->name) && *ending && text_is_letter(ending[1]);
    return is_ending ? path_with_extension(facts->name, "") : path_of(facts->name);
}

Path label_brief(const Terrain *terrain, int map) {
    const MapFacts *facts = &terrain->facts[map];
    Path brief = without_ending(facts);
    for (int other = 0; other < terrain->map_count; other++) {
        const MapFacts *rival = &terrain->facts[other];
        if (strcmp(rival->name, facts->name) != 0 &&
            strcmp(without_ending(rival).text, brief.text) == 0)
            return path_of(facts->name);
    }
    return brief;
}

DateText label_date_at(const Terrain *terrain, double position) {
    double along = clamp(position - 1, 0, terrain->map_count - 1);
    const MapFacts *before = &terrain->facts[(int)floor(along)];
    const MapFacts *after = &terrain->facts[(int)ceil(along)];
    double day = round(lerp(before->day, after->day, along - floor(along)));
    DateText date = date_text(date_from_days(day));
    date.text[max_int((int)strlen(before->date), (int)strlen(after->date))] = '\0';
    return date;
}

// Dates, as they are typed and as they stand in paths.
#include "base/date_search.h"
#include "fuzz.h"

static void check_date(Date date) {
    insist(date_exists(date));
    Date again;
    insist(date_parse(date_text(date).text, &again) && memcmp(&again, &date, sizeof date) == 0);
    int days = date_to_days(date);
    insist(date_to_days(date_from_days(days)) == days);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size < PATH_SIZE ? size : PATH_SIZE);
    Date date;
    if (date_parse(text, &date) && date_exists(date)) {
        insist(strcmp(date_text(date).text, text) == 0);
        check_date(date);
    }
    DateSearch search = date_search(text);
    if (search.outcome == SEARCH_FOUND) {
        insist(search.end <= strlen(text));
        check_date(search.date);
    }
    free(text);
    return 0;
}

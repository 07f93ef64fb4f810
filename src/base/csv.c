#include "base/csv.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

static void begin_cell(Csv *csv) {
    if (csv->needs_comma)
        fputc(',', csv->file);
    csv->needs_comma = true;
}

static bool looks_like_formula(const char *text) {
    text += strspn(text, " \t\r\n");
    return *text && strchr("=+-@", *text);
}

void csv_text(Csv *csv, const char *text) {
    begin_cell(csv);
    // Where the comma is the decimal mark, a spreadsheet splits at semicolons and tabs.
    bool is_quoted = strpbrk(text, ",;\"\t\r\n") != NULL;
    if (is_quoted)
        fputc('"', csv->file);
    if (looks_like_formula(text))
        fputc('\'', csv->file);
    while (*text) {
        const char *start = text;
        uint32_t code = text_next_character(&text);
        if (code == '"')
            fputs("\"\"", csv->file);
        else if (code == REPLACEMENT_CHARACTER)
            fputs("\xEF\xBF\xBD", csv->file);
        else
            fwrite(start, 1, (size_t)(text - start), csv->file);
    }
    if (is_quoted)
        fputc('"', csv->file);
}

void csv_number(Csv *csv, double number) {
    begin_cell(csv);
    if (isfinite(number))
        fprintf(csv->file, "%.12g", number + 0.0); // adding zero turns -0 into 0
}

void csv_end_row(Csv *csv) {
    fputc('\n', csv->file);
    csv->needs_comma = false;
}

#include "loaded.h"

#include "base/text.h"
#include "cli/options.h"
#include "cli/remedies.h"

static Terrain terrain;
static char notices_text[CAPTURE_SIZE];
static Error error;

static bool load(const char *format, va_list args) {
    char line[2048];
    vsnprintf(line, sizeof line, format, args);
    const char *words[128] = {"terramorph", "info"};
    int count = 2;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    Options options;
    assert_ok(options_parse(&options, count, words, &error), error);
    if (getenv("TERRAMORPH_SEEDS") && options.maps.count > 0)
        shell(ANY_STATUS, "cp '%s' \"$TERRAMORPH_SEEDS/$(cksum <'%s' | tr -d ' ')\"",
              options.maps.items[0], options.maps.items[0]);

    terrain_free(&terrain);
    Log log = {0};
    bool ok = terrain_load(&terrain, &options.maps, &options.load, &log, &error);
    *notices_text = '\0';
    for (int i = 0; i < log.notices.count; i++)
        text_append(notices_text, sizeof notices_text, "%s\n",
                    notice_sentence(&log.notices.items[i]).text);
    notices_free(&log.notices);
    options_free(&options);
    return ok;
}

const Terrain *loaded(const char *format, ...) {
    va_list args;
    va_start(args, format);
    bool ok = load(format, args);
    va_end(args);
    assert_ok(ok, error);
    return &terrain;
}

const char *said(void) {
    return notices_text;
}

const char *refused(const char *format, ...) {
    va_list args;
    va_start(args, format);
    bool ok = load(format, args);
    va_end(args);
    if (ok)
        fail_at(__FILE__, __LINE__, "%s was not refused", terrain.facts[0].path);
    static Sentence sentence;
    sentence = error_sentence(&error);
    return sentence.text;
}

void check_heights(const Terrain *got, const double *want, size_t count, double tolerance,
                   const char *file, int line) {
    if (grid_samples(&got->grid) != count)
        fail_at(file, line, "%s: %d x %d samples, not %zu", got->facts[0].path, got->grid.cols,
                got->grid.rows, count);
    for (size_t i = 0; i < count; i++) {
        double height = sample_m(got, 0, i);
        if (isnan(want[i]) ? !isnan(height) : !(fabs(height - want[i]) <= tolerance))
            fail_at(file, line, "%s: sample %zu is %.9g, not %.9g", got->facts[0].path, i, height,
                    want[i]);
    }
}

double plane_height(Xy coordinates) {
    return 100 + 0.1 * (coordinates.x - 500000) + 0.2 * (coordinates.y - 5000000);
}

void write_plane(const char *path, int cols, int rows, double cell, double west, double south) {
    FILE *file = fopen(path, "w");
    require(file);
    fprintf(file, "ncols %d\nnrows %d\nxllcenter %f\nyllcenter %f\ncellsize %f\n", cols, rows, west,
            south, cell);
    for (int row = rows - 1; row >= 0; row--)
        for (int col = 0; col < cols; col++)
            fprintf(file, "%.4f%c", plane_height((Xy){west + col * cell, south + row * cell}),
                    col < cols - 1 ? ' ' : '\n');
    fclose(file);
}

void write_tiff(const char *path, int cols, const char *values, const char *options) {
    int count = 1;
    for (const char *letter = values; *letter; letter++)
        count += *letter == ' ';
    char text[CAPTURE_SIZE];
    snprintf(text, sizeof text,
             "ncols %d\nnrows %d\nxllcorner 500000\nyllcorner 5000000\ncellsize 10\n%s\n", cols,
             count / cols, values);
    write_text(".values", text);
    shell(0,
          "gdal_translate -q -oo DATATYPE=Float64 -ot Float32 -a_srs EPSG:32610 %s .values '%s' && "
          "rm .values",
          options, path);
}

double diff_value(const char *arguments, const char *key) {
    return json_value(shell(0, "terramorph diff --json %s", arguments)->out, key);
}

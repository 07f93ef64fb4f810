// Grids in text, ESRI's and Surfer's: a short header, then one number for each sample.
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/decode_once.h"
#include "formats/formats.h"
#include "formats/text/number.h"
#include "formats/text/rows.h"

// Surfer takes this, and anything larger, for a void.
static const double SURFER_BLANK = 1.70141e38;

// Both formats let a line end anywhere, so they are read word by word.
typedef struct {
    Rows rows;
    Fields fields;
    int next;             // among the fields
    const char *word;     // NULL at the end
    double nodata;        // NaN for none
    char nodata_word[16]; // if the header gives a word in its place, such as null
    bool is_surfer;
    DecodeOnce once;
    float *samples;
} TextGrid;

static bool next_word(TextGrid *grid, Error *error) {
    while (grid->next == grid->fields.count) {
        if (!rows_next(&grid->rows, error))
            return false;
        grid->word = NULL;
        if (!grid->rows.text)
            return true;
        if (grid->rows.is_comment)
            continue;
        if (!fields_split(&grid->fields, grid->rows.text, ' ', error))
            return false;
        grid->next = 0;
    }
    grid->word = grid->fields.items[grid->next++];
    return true;
}

// Reads the word as a number, and goes on to the next.
static bool take_number(TextGrid *grid, Notation *notation, double *value, Error *error) {
    if (!grid->word)
        return fail(error, "is cut off within its header");
    if (*grid->nodata_word && strcmp(grid->word, grid->nodata_word) == 0)
        *value = NAN;
    else if (!number_read(grid->word, grid->rows.line, notation, value, error))
        return false;
    return next_word(grid, error);
}

typedef enum {
    NCOLS,
    NROWS,
    XLLCORNER,
    YLLCORNER,
    XLLCENTER,
    YLLCENTER,
    CELLSIZE,
    DX,
    DY,
    NODATA_VALUE,
    KEY_COUNT
} Key;

static const char *const keys[] = {"ncols",     "nrows",        "xllcorner", "yllcorner",
                                   "xllcenter", "yllcenter",    "cellsize",  "dx",
                                   "dy",        "nodata_value", NULL};

static bool is_count(double value) {
    return value >= 1 && value == floor(value);
}

static bool set_size(Source *source, double cols, double rows, Error *error) {
    if (!is_count(cols) || !is_count(rows))
        return fail(error, "its header needs whole numbers of columns and rows");
    source->cols = (int)fmin(cols, 2e9);
    source->rows = (int)fmin(rows, 2e9);
    return true;
}

// A key that is absent gets NaN.
static bool read_esri_keys(TextGrid *grid, Notation *notation, double given[KEY_COUNT],
                           Error *error) {
    for (int key = 0; key < KEY_COUNT; key++)
        given[key] = NAN;
    while (grid->word) {
        int key = text_find(grid->word, keys);
        if (key < 0)
            break;
        if (!next_word(grid, error))
            return false;
        bool is_word = grid->word && !number_is_valid(grid->word) && !strchr(grid->word, ',');
        if (key == NODATA_VALUE && is_word)
            snprintf(grid->nodata_word, sizeof grid->nodata_word, "%s", grid->word);
        if (!take_number(grid, notation, &given[key], error))
            return false;
    }
    return true;
}

// Keys with their values, in any order. The first row is north.
static bool read_esri_header(Source *source, TextGrid *grid, Notation *notation, Error *error) {
    source->format = "Arc/Info ASCII Grid";
    double given[KEY_COUNT];
    if (!read_esri_keys(grid, notation, given, error))
        return false;
    if (!set_size(source, given[NCOLS], given[NROWS], error))
        return false;
    Xy cell = {given[CELLSIZE], given[CELLSIZE]};
    if (isnan(given[CELLSIZE]))
        cell = (Xy){given[DX], given[DY]};
    if (!(cell.x > 0 && cell.y > 0))
        return fail(error, "its header needs a cellsize above 0");

    // fmax passes over a NaN, so it takes whichever form is given.
    double west = fmax(given[XLLCENTER], given[XLLCORNER] + cell.x / 2);
    double south = fmax(given[YLLCENTER], given[YLLCORNER] + cell.y / 2);
    Georef *georef = &source->georef;
    georef->to_map = (Affine){.per_col = {cell.x, 0}, .per_row = {0, -cell.y}};
    georef->is_placed = !isnan(west) && !isnan(south);
    if (georef->is_placed)
        georef->to_map.origin = (Xy){west, south + (source->rows - 1) * cell.y};
    grid->nodata = given[NODATA_VALUE];
    return true;
}

// "DSAA", the columns and rows, then the ranges of x, y and z. The first row is south.
static bool read_surfer_header(Source *source, TextGrid *grid, Notation *notation, Error *error) {
    enum { COLS, ROWS, WEST, EAST, SOUTH, NORTH, LOWEST, HIGHEST, FIELD_COUNT };
    source->format = "Golden Software ASCII Grid";
    if (!next_word(grid, error))
        return false;
    double given[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++)
        if (!take_number(grid, notation, &given[i], error))
            return false;
    Xy cell = {(given[EAST] - given[WEST]) / (given[COLS] - 1),
               (given[NORTH] - given[SOUTH]) / (given[ROWS] - 1)};
    source->georef.is_placed = true;
    source->georef.to_map = (Affine){
        .origin = {given[WEST], given[SOUTH]}, .per_col = {cell.x, 0}, .per_row = {0, cell.y}};
    grid->nodata = NAN;
    return set_size(source, given[COLS], given[ROWS], error);
}

// As floats, since a header often gives the value to other digits than the samples do.
static bool is_void(const TextGrid *grid, float sample) {
    if (grid->is_surfer)
        return sample >= (float)SURFER_BLANK;
    return sample == number_to_sample(grid->nodata);
}

static bool decode(Source *source, Error *error) {
    TextGrid *grid = source->state;
    size_t wanted = area_of(source->cols, source->rows);
    // A header alone must not be enough to claim much memory.
    size_t room = wanted < source->file.size ? wanted : source->file.size;
    grid->samples = allocate(room, sizeof *grid->samples, error);
    if (!grid->samples)
        return false;
    Notation notation = {0};
    size_t count = 0;
    for (; grid->word; count++) {
        double value;
        if (!take_number(grid, &notation, &value, error))
            return false;
        float sample = number_to_sample(value);
        if (count < room)
            grid->samples[count] = is_void(grid, sample) ? NAN : sample;
    }
    if (count != wanted)
        return fail(error, "has %zu values where its header promises %zu; %s", count, wanted,
                    count < wanted ? "it is cut off, or a value is missing"
                                   : "check its numbers of columns and rows");
    return notation_check(&notation, error);
}

static bool read_samples(Source *source, int channel, Region region, float *out, Error *error) {
    (void)channel;
    TextGrid *grid = source->state;
    if (!decode_once(&grid->once, decode, source, error))
        return false;
    region_copy(grid->samples, source->cols, region, out);
    return true;
}

static void release(TextGrid *grid) {
    rows_free(&grid->rows);
    fields_free(&grid->fields);
    free(grid->samples);
}

static void close_grid(void *state) {
    release(state);
    free(state);
}

static bool is_surfer(const char *first_word) {
    return strcmp(first_word, "DSAA") == 0;
}

bool text_grid_matches(Bytes start) {
    File file = file_from_memory(start);
    TextGrid grid = {.rows.file = &file};
    Error ignored;
    bool matches = false;
    if (next_word(&grid, &ignored) && grid.word)
        matches = is_surfer(grid.word) || text_find(grid.word, keys) >= 0;
    release(&grid);
    return matches;
}

// A header has few numbers to judge its notation by. Its point is always decimal, and its comma is
// taken as decimal unless it could part thousands.
static bool read_header(Source *source, TextGrid *grid, Error *error) {
    Notation notation = {0};
    if (!next_word(grid, error))
        return false;
    grid->is_surfer = grid->word && is_surfer(grid->word);
    bool is_read = grid->is_surfer ? read_surfer_header(source, grid, &notation, error)
                                   : read_esri_header(source, grid, &notation, error);
    if (!is_read)
        return false;
    notation.point = (Mark){0};
    if (!notation_check(&notation, error))
        return false;
    return georef_check(&source->georef, error);
}

bool text_grid_open(Source *source, const char *path, Error *error) {
    TextGrid *grid = allocate(1, sizeof *grid, error);
    if (!grid)
        return false;
    grid->rows.file = &source->file;
    source->state = grid;
    source->close = close_grid;
    source->read = read_samples;
    source->sample_type = "Float32";
    source->values = VALUES_ABSOLUTE;
    source->georef.has_cell = true;
    if (!read_header(source, grid, error))
        return false;
    double nodata;
    if (!companions_read(source, path, &nodata, error))
        return false;
    if (isnan(grid->nodata))
        grid->nodata = nodata;
    return source_notice_unended(source, error);
}

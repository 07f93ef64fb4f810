// Grids in text, ESRI's and Surfer's: a short header, then one number for each sample.
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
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
    float *samples; // NULL until the first read, so that limits are checked before it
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
    *value = NAN;
    if (*grid->nodata_word && strcmp(grid->word, grid->nodata_word) == 0)
        return next_word(grid, error);
    return number_read(grid->word, grid->rows.line, notation, value, error) &&
           next_word(grid, error);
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

static bool set_size(Source *source, double cols, double rows, Error *error) {
    if (!(cols >= 1 && rows >= 1 && cols == floor(cols) && rows == floor(rows)))
        return fail(error, "its header needs whole numbers of columns and rows");
    source->cols = (int)fmin(cols, 2e9);
    source->rows = (int)fmin(rows, 2e9);
    return true;
}

// fmax passes over a NaN, which stands for a key that is absent.
static bool read_esri_header(Source *source, TextGrid *grid, Notation *notation, Error *error) {
    double given[KEY_COUNT];
    for (int key = 0; key < KEY_COUNT; key++)
        given[key] = NAN;
    for (int key; grid->word && (key = text_find(grid->word, keys)) >= 0;) {
        if (!next_word(grid, error))
            return false;
        if (key == NODATA_VALUE && grid->word && !number_is_valid(grid->word) &&
            !strchr(grid->word, ','))
            snprintf(grid->nodata_word, sizeof grid->nodata_word, "%s", grid->word);
        if (!take_number(grid, notation, &given[key], error))
            return false;
    }
    if (!set_size(source, given[NCOLS], given[NROWS], error))
        return false;
    Xy cell = {isnan(given[CELLSIZE]) ? given[DX] : given[CELLSIZE],
               isnan(given[CELLSIZE]) ? given[DY] : given[CELLSIZE]};
    if (!(cell.x > 0 && cell.y > 0))
        return fail(error, "its header needs a cellsize above 0");
    double west = fmax(given[XLLCENTER], given[XLLCORNER] + cell.x / 2);
    double south = fmax(given[YLLCENTER], given[YLLCORNER] + cell.y / 2);
    source->georef.is_placed = !isnan(west) && !isnan(south);
    Xy origin = {west, south + (source->rows - 1) * cell.y};
    source->georef.to_map =
        (Affine){source->georef.is_placed ? origin : (Xy){0, 0}, {cell.x, 0}, {0, -cell.y}};
    grid->nodata = given[NODATA_VALUE];
    return true;
}

// The columns and rows, then the ranges of x, y and z. The first row is south.
static bool read_surfer_header(Source *source, TextGrid *grid, Notation *notation, Error *error) {
    double size[2], x[2], y[2], z[2];
    double *const pairs[] = {size, x, y, z};
    if (!next_word(grid, error))
        return false;
    for (int i = 0; i < 2 * COUNT_OF(pairs); i++)
        if (!take_number(grid, notation, &pairs[i / 2][i % 2], error))
            return false;
    source->georef.is_placed = true;
    source->georef.to_map = (Affine){
        {x[0], y[0]}, {(x[1] - x[0]) / (size[0] - 1), 0}, {0, (y[1] - y[0]) / (size[1] - 1)}};
    grid->nodata = NAN;
    return set_size(source, size[0], size[1], error);
}

static bool read_values(const Source *source, TextGrid *grid, Error *error) {
    size_t wanted = area_of(source->cols, source->rows), count = 0;
    Notation notation = {0};
    // A header alone must not be enough to claim much memory.
    size_t room = wanted < source->file.size ? wanted : source->file.size;
    grid->samples = allocate(room, sizeof *grid->samples, error);
    if (!grid->samples)
        return false;
    for (double value; grid->word; count++) {
        if (!take_number(grid, &notation, &value, error))
            return false;
        // As floats, since a header often gives the value to other digits than the samples do.
        float sample = number_to_sample(value);
        bool is_void = grid->is_surfer ? sample >= (float)SURFER_BLANK
                                       : sample == number_to_sample(grid->nodata);
        if (count < room)
            grid->samples[count] = is_void ? NAN : sample;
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
    if (!grid->samples && !read_values(source, grid, error))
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
    bool matches = next_word(&grid, &ignored) && grid.word &&
                   (is_surfer(grid.word) || text_find(grid.word, keys) >= 0);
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
    source->format = grid->is_surfer ? "Golden Software ASCII Grid" : "Arc/Info ASCII Grid";
    if (!(grid->is_surfer ? read_surfer_header : read_esri_header)(source, grid, &notation, error))
        return false;
    notation.point = (Mark){0};
    return notation_check(&notation, error) && georef_check(&source->georef, error);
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
    double nodata;
    if (!read_header(source, grid, error) || !companions_read(source, path, &nodata, error))
        return false;
    if (isnan(grid->nodata))
        grid->nodata = nodata;
    return source_notice_unended(source, error);
}

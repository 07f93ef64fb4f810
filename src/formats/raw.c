// Samples are read straight from the file, a region at a time. With no header, the layout comes
// from the user, else from a sidecar, else from the file's extension and length.
#include "formats/raw.h"

#include <string.h>

#include "base/memory.h"
#include "base/paths.h"
#include "base/text.h"
#include "formats/formats.h"
#include "formats/store.h"
#include "platform/threads.h"

enum {
    PIECE_SIZE = 64 << 10, // bytes read at a time, which are still in the cache to be widened
    MAX_SUGGESTIONS = 3,
    MOST_ASPECT = 16, // of a size that is suggested
    ROUGHNESS_ROWS = 16,
    ROUGHNESS_COLS = 1024
};

static const struct {
    const char *short_name, *name, *extension;
    size_t size;
    double black, white;
    Values values;
} types[] = {
    [RAW_U8] = {"u8", "Byte", ".r8", 1, 0, 255, VALUES_RELATIVE},
    [RAW_U16] = {"u16", "UInt16", ".r16", 2, 0, 65535, VALUES_RELATIVE},
    [RAW_I16] = {"i16", "Int16", NULL, 2, -32768, 32767, VALUES_ABSOLUTE},
    [RAW_F32] = {"f32", "Float32", ".r32", 4, 0, 1, VALUES_EITHER},
};

typedef struct {
    RawLayout layout;
    Lock lock; // for a file in an archive, which has one position for all its readers
} RawReader;

typedef union {
    uint8_t u8[PIECE_SIZE];
    uint16_t u16[PIECE_SIZE / 2];
    int16_t i16[PIECE_SIZE / 2];
    uint32_t u32[PIECE_SIZE / 4];
} Piece;

VECTORISED static void swap_bytes(Piece *piece, size_t sample_size, size_t count) {
    if (sample_size == 2) {
        for (size_t i = 0; i < count; i++)
            piece->u16[i] = (uint16_t)(piece->u16[i] << 8 | piece->u16[i] >> 8);
    } else if (sample_size == 4) {
        for (size_t i = 0; i < count; i++)
            piece->u32[i] = read_be32(piece->u8 + 4 * i);
    }
}

VECTORISED static void widen(const Piece *restrict piece, RawType type, size_t count,
                             float *restrict out) {
    if (type == RAW_U8) {
        for (size_t i = 0; i < count; i++)
            out[i] = piece->u8[i];
    } else if (type == RAW_U16) {
        for (size_t i = 0; i < count; i++)
            out[i] = piece->u16[i];
    } else if (type == RAW_I16) {
        for (size_t i = 0; i < count; i++)
            out[i] = piece->i16[i];
    } else {
        memcpy(out, piece, count * sizeof *out);
    }
}

// Reads samples that follow one another in the file.
static bool read_run(const File *file, const RawLayout *layout, size_t first, size_t count,
                     float *out, Error *error) {
    size_t size = types[layout->type].size;
    if (layout->type == RAW_F32 && !layout->big_endian)
        return file_read(file, first * size, out, count * size, error);
    Piece piece;
    size_t most = sizeof piece / size;
    for (size_t done = 0; done < count; done += most) {
        size_t length = count - done < most ? count - done : most;
        if (!file_read(file, (first + done) * size, &piece, length * size, error))
            return false;
        if (layout->big_endian)
            swap_bytes(&piece, size, length);
        widen(&piece, layout->type, length, out + done);
    }
    return true;
}

static bool read_region(const File *file, const RawLayout *layout, Region region, float *out,
                        Error *error) {
    if (region.cols == layout->cols)
        return read_run(file, layout, index_of(0, region.row, layout->cols), region_samples(region),
                        out, error);
    for (int row = 0; row < region.rows; row++) {
        size_t first = index_of(region.col, region.row + row, layout->cols);
        if (!read_run(file, layout, first, (size_t)region.cols, out + index_of(0, row, region.cols),
                      error))
            return false;
    }
    return true;
}

static bool read_channel(Source *source, int channel, Region region, float *out, Error *error) {
    (void)channel;
    RawReader *reader = source->state;
    if (!file_is_packed(&source->file))
        return read_region(&source->file, &reader->layout, region, out, error);
    lock_take(&reader->lock);
    bool ok = read_region(&source->file, &reader->layout, region, out, error);
    lock_release(&reader->lock);
    return ok;
}

static RawType type_of_name(const char *path) {
    for (int type = RAW_U8; type <= RAW_F32; type++)
        if (types[type].extension && path_has_extension(path, types[type].extension))
            return (RawType)type;
    return RAW_UNKNOWN;
}

bool raw_has_name(const char *name) {
    return type_of_name(name) != RAW_UNKNOWN || path_has_extension(name, ".raw");
}

bool raw_takes_sidecar(const char *name, const RawLayout *sidecar) {
    if (sidecar->cols <= 0)
        return false;
    RawType type = type_of_name(name);
    return type == RAW_UNKNOWN || sidecar->type == RAW_UNKNOWN || type == sidecar->type;
}

static bool has_file_of_type(const char *name, RawType type) {
    return store_find_sibling(name, types[type].extension, NULL) ||
           store_find_sibling(name, ".raw", NULL);
}

static bool read_sidecar(const char *path, RawLayout *sidecar, Error *error) {
    char *text = store_read_text(path, error);
    if (!text)
        return false;
    bool ok = sidecar_parse(text, sidecar, error);
    free(text);
    return ok;
}

// Takes the layout from the file's sidecar, if it has one.
static bool consult_sidecar(Source *source, const char *name, RawLayout *layout, Error *error) {
    Path path;
    if (!store_find_sibling(name, ".json", &path))
        return true;
    RawLayout sidecar = {0};
    if (!read_sidecar(path.text, &sidecar, error))
        return fail_in(error, path.text);
    if (raw_takes_sidecar(name, &sidecar)) {
        *layout = sidecar;
        return source_add_file(source, path.text, error);
    }
    if (sidecar.cols > 0 && !has_file_of_type(name, sidecar.type))
        notices_advise(&source->notices,
                       advice_about(REMEDY_SIDECAR_LAYOUT, "%dx%d:%s", sidecar.cols, sidecar.rows,
                                    types[sidecar.type].short_name),
                       "%s is passed over, as its bbp is not that of a %s file",
                       path_name(path.text), path_extension(name));
    return true;
}

// Completes the layout with this type if the file's length agrees, as a square if it has no size.
static bool try_type(RawLayout *layout, RawType type, size_t bytes) {
    int side = (int)lround(sqrt((double)bytes / (double)types[type].size));
    int cols = layout->cols ? layout->cols : side;
    int rows = layout->rows ? layout->rows : side;
    if (area_of(cols, rows) * types[type].size != bytes)
        return false;
    layout->cols = cols;
    layout->rows = rows;
    layout->type = type;
    return true;
}

bool raw_complete(RawLayout *layout, const char *name, size_t bytes) {
    if (layout->type == RAW_UNKNOWN)
        layout->type = type_of_name(name);
    if (layout->type != RAW_UNKNOWN)
        return try_type(layout, layout->type, bytes);
    return try_type(layout, RAW_U16, bytes) || try_type(layout, RAW_U8, bytes);
}

// Lists the sizes nearest to a square that have exactly the file's length.
static void suggest_sizes(RawType type, size_t bytes, Advice *sizes) {
    if (bytes % types[type].size != 0)
        return;
    size_t count = bytes / types[type].size;
    int found = 0;
    for (size_t rows = (size_t)sqrt((double)count); rows >= 2; rows--) {
        size_t cols = count / rows;
        if (cols > MOST_ASPECT * rows || found == MAX_SUGGESTIONS)
            return;
        if (cols * rows != count)
            continue;
        text_append(sizes->detail, sizeof sizes->detail, "%s %zux%zu:%s",
                    found > 0 ? "," : "; it could be", cols, rows, types[type].short_name);
        found++;
    }
}

static bool fail_layout(const RawLayout *layout, size_t bytes, Error *error) {
    Advice sizes = advice(REMEDY_CUT_OFF_RAW);
    if (layout->type != RAW_UNKNOWN) {
        suggest_sizes(layout->type, bytes, &sizes);
    } else {
        suggest_sizes(RAW_U8, bytes, &sizes);
        suggest_sizes(RAW_U16, bytes, &sizes);
        suggest_sizes(RAW_F32, bytes, &sizes);
    }
    if (layout->cols == 0)
        return fail_advising(error, sizes, "has %zu bytes, which is no square", bytes);
    return fail_advising(error, sizes, "has %zu bytes, which does not fit %d x %d samples", bytes,
                         layout->cols, layout->rows);
}

// The steps between neighbours in the middle of some rows, as a share of the range of values.
static double roughness(const File *file, const RawLayout *layout) {
    float line[ROUGHNESS_COLS];
    int cols = min_int(layout->cols, ROUGHNESS_COLS);
    float low = INFINITY, high = -INFINITY;
    double steps = 0;
    for (int i = 0; i < ROUGHNESS_ROWS; i++) {
        int row = (int)((i + 0.5) * layout->rows / ROUGHNESS_ROWS);
        size_t first = index_of((layout->cols - cols) / 2, row, layout->cols);
        Error ignored; // the real read will meet it again
        if (!read_run(file, layout, first, (size_t)cols, line, &ignored))
            return 0;
        for (int col = 1; col < cols; col++) {
            steps += fabsf(line[col] - line[col - 1]);
            low = min_float(low, line[col]);
            high = max_float(high, line[col]);
        }
    }
    return high > low ? steps / (high - low) : 0;
}

static bool seems_big_endian(const File *file, const RawLayout *layout) {
    if (layout->type != RAW_U16 || layout->big_endian)
        return false;
    RawLayout swapped = *layout;
    swapped.big_endian = true;
    return roughness(file, layout) > 3 * roughness(file, &swapped);
}

// Completes what the user gave, and says what was guessed.
static bool find_layout(Source *source, const char *name, RawLayout *layout, Error *error) {
    if (layout->cols == 0 && !consult_sidecar(source, name, layout, error))
        return false;
    bool is_type_stated = layout->type != RAW_UNKNOWN || type_of_name(name) != RAW_UNKNOWN;
    if (!raw_complete(layout, name, source->file.size))
        return fail_layout(layout, source->file.size, error);
    if (layout->type == RAW_U8 && !is_type_stated)
        notices_advise(&source->notices, advice(REMEDY_OTHER_LAYOUT),
                       "taken as %d x %d 8-bit samples", layout->cols, layout->rows);
    if (seems_big_endian(&source->file, layout))
        notices_advise(&source->notices,
                       advice_about(REMEDY_SWAP_BYTES, "%dx%d", layout->cols, layout->rows),
                       "is far smoother in the other byte order");
    return true;
}

bool raw_open(Source *source, const char *name, const RawLayout *given, Error *error) {
    RawLayout layout = *given;
    if (!find_layout(source, name, &layout, error))
        return false;
    RawReader *reader = allocate(1, sizeof *reader, error);
    if (!reader)
        return false;
    *reader = (RawReader){.layout = layout, .lock = LOCK_INITIALISER};
    source->state = reader;
    source->close = free;
    source->read = read_channel;
    source->format = "raw";
    source->sample_type = types[layout.type].name;
    source->cols = layout.cols;
    source->rows = layout.rows;
    source->black = types[layout.type].black;
    source->white = types[layout.type].white;
    source->values = types[layout.type].values;
    source->reads_in_parts = true;
    return true;
}

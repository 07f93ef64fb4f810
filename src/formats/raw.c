#include "formats/raw.h"

#include <string.h>

#include "base/memory.h"
#include "base/paths.h"
#include "base/text.h"
#include "formats/formats.h"
#include "formats/store.h"

enum { MAX_CANDIDATES = 3, ROUGHNESS_ROWS = 16 };

static const struct {
    const char *option, *name, *extension;
    size_t size;
    double black, white;
    Values values;
} types[] = {
    [RAW_U8] = {"u8", "Byte", ".r8", 1, 0, 255, VALUES_RELATIVE},
    [RAW_U16] = {"u16", "UInt16", ".r16", 2, 0, 65535, VALUES_RELATIVE},
    [RAW_I16] = {"i16", "Int16", NULL, 2, -32768, 32767, VALUES_ABSOLUTE},
    [RAW_F32] = {"f32", "Float32", ".r32", 4, 0, 1, VALUES_EITHER},
};

static RawType type_of_name(const char *path) {
    for (int type = RAW_U8; type <= RAW_F32; type++)
        if (types[type].extension && path_has_extension(path, types[type].extension))
            return (RawType)type;
    return RAW_UNKNOWN;
}

bool raw_has_name(const char *name) {
    return type_of_name(name) != RAW_UNKNOWN || path_has_extension(name, ".raw");
}

static void widen(const RawLayout *layout, const uint8_t *in, size_t count, float *out) {
    if (layout->type == RAW_U8) {
        for (size_t i = 0; i < count; i++)
            out[i] = in[i];
    } else if (layout->type == RAW_F32) {
        for (size_t i = 0; i < count; i++) {
            uint32_t bits = layout->big_endian ? read_be32(in + 4 * i) : read_le32(in + 4 * i);
            memcpy(&out[i], &bits, sizeof bits);
        }
    } else {
        int sign = layout->type == RAW_I16 ? 0x8000 : 0;
        for (size_t i = 0; i < count; i++) {
            int bits = (int)(layout->big_endian ? read_be16(in + 2 * i) : read_le16(in + 2 * i));
            out[i] = (float)((bits ^ sign) - sign);
        }
    }
}

static bool read_samples(const File *file, const RawLayout *layout, Region region, float *out,
                         Error *error) {
    size_t size = types[layout->type].size;
    uint8_t *line = allocate((size_t)region.cols, size, error);
    bool ok = line != NULL;
    for (int row = 0; ok && row < region.rows; row++) {
        ok = file_read(file, index_of(region.col, region.row + row, layout->cols) * size, line,
                       (size_t)region.cols * size, error);
        widen(layout, line, (size_t)region.cols, out + index_of(0, row, region.cols));
    }
    free(line);
    return ok;
}

static bool read_channel(Source *source, int channel, Region region, float *out, Error *error) {
    (void)channel;
    return read_samples(&source->file, source->state, region, out, error);
}

bool raw_takes_sidecar(const char *name, const RawLayout *sidecar) {
    RawType type = type_of_name(name);
    return sidecar->cols > 0 &&
           (type == RAW_UNKNOWN || sidecar->type == RAW_UNKNOWN || type == sidecar->type);
}

static bool has_file_of_type(const char *name, RawType type) {
    return store_find_sibling(name, types[type].extension, NULL) ||
           store_find_sibling(name, ".raw", NULL);
}

static bool read_sidecar(Source *source, const char *name, RawLayout *layout, Error *error) {
    Path path;
    if (!store_find_sibling(name, ".json", &path))
        return true;
    RawLayout sidecar = {0};
    char *text = store_read_text(path.text, error);
    bool is_read = text && sidecar_parse(text, &sidecar, error);
    free(text);
    if (!is_read)
        return fail_in(error, path.text);
    if (raw_takes_sidecar(name, &sidecar)) {
        *layout = sidecar;
        return source_add_file(source, path.text, error);
    }
    if (sidecar.cols > 0 && !has_file_of_type(name, sidecar.type))
        notices_advise(&source->notices,
                       advice_about(REMEDY_SIDECAR_LAYOUT, "%dx%d:%s", sidecar.cols, sidecar.rows,
                                    types[sidecar.type].option),
                       "%s is passed over, as its bbp is not that of a %s file",
                       path_name(path.text), path_extension(name));
    return true;
}

// Completes the layout with this type if the file's length agrees, as a square if it has no size.
static bool try_type(RawLayout *layout, RawType type, size_t bytes) {
    int side = (int)lround(sqrt((double)bytes / (double)types[type].size));
    int cols = layout->cols ? layout->cols : side, rows = layout->rows ? layout->rows : side;
    if (area_of(cols, rows) * types[type].size != bytes)
        return false;
    *layout = (RawLayout){cols, rows, type, layout->big_endian};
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
static void add_candidates(RawType type, size_t bytes, Advice *sizes) {
    size_t count = bytes / types[type].size;
    int found = 0;
    for (size_t rows = (size_t)sqrt((double)count);
         bytes % types[type].size == 0 && rows >= 2 && count / rows <= 16 * rows &&
         found < MAX_CANDIDATES;
         rows--)
        if (count % rows == 0)
            text_append(sizes->detail, sizeof sizes->detail, "%s %zux%zu:%s",
                        found++ ? "," : "; it could be", count / rows, rows, types[type].option);
}

static bool fail_layout(const RawLayout *layout, size_t bytes, Error *error) {
    Advice sizes = advice(REMEDY_CUT_OFF_RAW);
    for (int type = RAW_U8; type <= RAW_F32; type++)
        if (layout->type == RAW_UNKNOWN ? type != RAW_I16 : type == (int)layout->type)
            add_candidates((RawType)type, bytes, &sizes);
    if (layout->cols == 0)
        return fail_advising(error, sizes, "has %zu bytes, which is no square", bytes);
    return fail_advising(error, sizes, "has %zu bytes, which does not fit %d x %d samples", bytes,
                         layout->cols, layout->rows);
}

// The steps between neighbours in some rows, as a share of the range of values.
static double roughness(const File *file, RawLayout layout) {
    float line[1024] = {0}, low = INFINITY, high = -INFINITY;
    double steps = 0;
    Error ignored; // the real read will meet it again
    int cols = min_int(layout.cols, COUNT_OF(line));
    for (int i = 0; i < ROUGHNESS_ROWS; i++) {
        Region region = {(layout.cols - cols) / 2, (int)((i + 0.5) * layout.rows / ROUGHNESS_ROWS),
                         cols, 1};
        read_samples(file, &layout, region, line, &ignored);
        for (int col = 1; col < cols; col++) {
            steps += fabsf(line[col] - line[col - 1]);
            low = min_float(low, line[col]);
            high = max_float(high, line[col]);
        }
    }
    return high > low ? steps / (high - low) : 0;
}

static void notice_guesses(Source *source, const RawLayout *layout, bool type_was_stated) {
    RawLayout swapped = *layout;
    swapped.big_endian = true;
    if (layout->type == RAW_U8 && !type_was_stated)
        notices_advise(&source->notices, advice(REMEDY_OTHER_LAYOUT),
                       "taken as %d x %d 8-bit samples", layout->cols, layout->rows);
    if (layout->type == RAW_U16 && !layout->big_endian &&
        roughness(&source->file, *layout) > 3 * roughness(&source->file, swapped))
        notices_advise(&source->notices,
                       advice_about(REMEDY_SWAP_BYTES, "%dx%d", layout->cols, layout->rows),
                       "is far smoother in the other byte order");
}

bool raw_open(Source *source, const char *name, const RawLayout *given, Error *error) {
    RawLayout *layout = allocate(1, sizeof *layout, error);
    source->state = layout;
    source->close = free;
    if (!layout)
        return false;
    *layout = *given;
    if (layout->cols == 0 && !read_sidecar(source, name, layout, error))
        return false;
    bool type_is_stated = layout->type != RAW_UNKNOWN || type_of_name(name) != RAW_UNKNOWN;
    if (!raw_complete(layout, name, source->file.size))
        return fail_layout(layout, source->file.size, error);
    notice_guesses(source, layout, type_is_stated);
    source->format = "raw";
    source->sample_type = types[layout->type].name;
    source->cols = layout->cols;
    source->rows = layout->rows;
    source->black = types[layout->type].black;
    source->white = types[layout->type].white;
    source->values = types[layout->type].values;
    source->reads_in_parts = true;
    source->read = read_channel;
    return true;
}

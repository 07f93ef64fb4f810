// The format holds its bottom row first, so each band of rows is written backward, in its place.
#include "formats/pfm.h"

#include <errno.h>
#include <string.h>

#include "base/maths.h"
#include "platform/stream.h"

PfmWriter pfm_begin(FILE *file, int cols, int rows) {
    // A negative scale says little-endian.
    int header_bytes = fprintf(file, "Pf\n%d %d\n-1.0\n", cols, rows);
    return (PfmWriter){.file = file, .cols = cols, .rows = rows, .header_bytes = header_bytes};
}

bool pfm_write_rows(const PfmWriter *writer, const float *values, int first_row, int rows,
                    Error *error) {
    int rows_below = writer->rows - first_row - rows;
    uint64_t offset = (uint64_t)writer->header_bytes +
                      (uint64_t)area_of(writer->cols, rows_below) * sizeof *values;
    if (!stream_seek(writer->file, offset))
        return fail(error, "cannot write: %s", strerror(errno));
    for (int row = rows - 1; row >= 0; row--)
        file_write_words(writer->file, values + index_of(0, row, writer->cols),
                         (size_t)writer->cols);
    if (fflush(writer->file) != 0 || ferror(writer->file))
        return fail(error, "cannot write: %s", strerror(errno));
    return true;
}

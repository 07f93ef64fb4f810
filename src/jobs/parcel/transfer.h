// Values on their way into a parcel or out of it. The same calls do both, so the two cannot come to
// differ. The first failure sticks, and after it what is read is 0 and nothing is written.
#pragma once

#include <stdio.h>

#include "base/bytes.h"
#include "base/paths.h"
#include "formats/picture.h"
#include "terrain/terrain.h"

// Deflates bytes, for free(). NULL on failure.
typedef uint8_t *Deflater(Bytes plain, size_t *size, Error *error);

typedef struct {
    FILE *file;        // NULL to read
    Deflater *deflate; // given by the writer, so that a page needs no zlib
    size_t written;
    Bytes rest; // still to read
    bool has_failed;
    Error *error;
} Transfer;

static inline bool transfer_reads(const Transfer *transfer) {
    return !transfer->file;
}

// Fails the transfer unless something that was read is as it must be. Returns whether it goes on.
bool transfer_expect(Transfer *transfer, bool is_sound);

// Fails it if a call has, which has set the error. Returns whether it goes on.
static inline bool transfer_follow(Transfer *transfer, bool has_succeeded) {
    if (!has_succeeded)
        transfer->has_failed = true;
    return !transfer->has_failed;
}

// For doubles, and structs of nothing else, which lie alike on every system.
void transfer_bytes(Transfer *transfer, void *bytes, size_t size);
#define transfer_doubles(transfer, value) transfer_bytes(transfer, &(value), sizeof(value))

void transfer_int(Transfer *transfer, int *value, int least, int most);
void transfer_bool(Transfer *transfer, bool *value);

// A count of things that each take at least so many bytes of the parcel.
void transfer_count(Transfer *transfer, int *count, size_t least_size);

// What is read is for free(), or NULL after a failure.
void transfer_text(Transfer *transfer, char **text);
void transfer_paths(Transfer *transfer, Paths *paths);

// Bytes with their number. Those that are read lie in the parcel.
void transfer_run(Transfer *transfer, Bytes *run);

// So many bytes, deflated. What is read is for free(), or NULL after a failure.
void transfer_deflated(Transfer *transfer, uint8_t **bytes, size_t size);

// pictures.c

// 8-bit RGBA, or none. A photograph loses what a JPEG does, but for its alpha.
void transfer_photograph(Transfer *transfer, Picture *picture);
void transfer_exact_picture(Transfer *transfer, Picture *picture);

// heights.c

// Writes each map in steps of `step_m`, or in coarser ones if it would take more than so many bits
// for a sample. Returns the most that any height is rounded by.
double heights_write(Transfer *transfer, const Terrain *terrain, double step_m, double most_bits);

// Gives a terrain that has its grid the maps.
void heights_read(Transfer *transfer, Terrain *terrain);

// One dataset, open several times over. A GDAL handle serves one thread at a time, so each worker
// borrows one, and more are opened as they are needed.
#pragma once

#include "formats/gdal/setup.h"
#include "platform/threads.h"

enum { MAX_HANDLES = 32 };

// How a dataset keeps its samples, and so how threads may share it. For a VRT, its sources decide.
typedef struct {
    int block_cols, block_rows;
    bool is_striped;       // a block is as wide as its file
    bool is_stream;        // a second handle would only decode the same bytes again
    bool uses_hdf5;        // so it is read under gdal_lock
    bool is_thread_bound;  // GDAL shares its files among the handles that one thread opens
    bool has_bound_source; // a VRT with a source that is itself thread-bound
} Storage;

typedef struct {
    GDALDatasetH dataset; // NULL until it is first needed
    GIntBig thread;       // that opened it
    bool is_busy;
    bool is_locked; // it holds gdal_lock while it is busy
    uint64_t last_used;
} Handle;

// A bit for each handle.
typedef uint32_t HandleSet;

// The first handle is the caller's to open, and to use freely until handles_share.
typedef struct {
    const Driver *driver;
    Path name;                  // to open it by
    const char *const *options; // the driver's; may be NULL
    Storage storage;
    int cols, rows, band_count; // which every handle must find
    int count;                  // of the handles that may be used
    Lock lock;
    uint64_t uses;
    Handle items[MAX_HANDLES];
} Handles;

// Whether its datasets are opened and closed under gdal_lock. A VRT's source may be of any driver.
bool handles_open_alone(const Handles *handles);

// From here on any thread may take a handle. Call it on the thread that opened the first.
void handles_share(Handles *handles, const Storage *storage);

// Waits for any one of a set that is not empty. NULL if it cannot be opened.
Handle *handles_take(Handles *handles, HandleSet wanted, Error *error);
void handles_give_back(Handles *handles, Handle *handle);

static inline HandleSet handles_all(const Handles *handles) {
    return UINT32_MAX >> (MAX_HANDLES - handles->count);
}

void handles_close(Handles *handles);

// Brings tiles to a frame without making it wait for them. The frame is planned with the tiles at
// hand; those that it missed are made on other threads; and if there is time, it is planned again.
#pragma once

#include "platform/threads.h"
#include "pyramid/pyramid.h"

enum { FETCH_BATCH = 16 };

typedef struct {
    TileKey keys[FETCH_BATCH];
    int count;
} Batch;

typedef struct {
    const Tile **tiles;
    size_t count, capacity;
} HeldTiles;

// Start with `{.pyramid = pyramid}`. It must stay where it is.
typedef struct {
    const Pyramid *pyramid;
    Batch missed;  // since the last fetcher_load; the first to be asked for
    bool is_ahead; // no frame is waiting for those
    Batch loading; // the task's
    Task task;
    bool is_busy;      // the task is not finished
    bool is_loaded;    // it succeeded
    Error error;       // or why not
    atomic_bool stops; // it should
    HeldTiles held[2]; // by this frame, and by the one before
} Fetcher;

// The tile, for pyramid_release, if it is at hand. Else NULL, and it counts as missed.
const Tile *fetcher_take(Fetcher *fetcher, TileKey key);

// The same, but it stays at hand until the next frame ends. `must_wait` makes it if need be.
bool fetcher_hold(Fetcher *fetcher, TileKey key, bool must_wait, const Tile **tile, Error *error);

// Starts to make the missed tiles, unless it is still busy, and waits no longer than so long.
// `has_more` says that tiles came, so that it is worth planning again.
bool fetcher_load(Fetcher *fetcher, double seconds, bool *has_more, Error *error);

void fetcher_end_frame(Fetcher *fetcher);
void fetcher_free(Fetcher *fetcher);

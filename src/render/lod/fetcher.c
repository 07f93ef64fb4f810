#include "render/lod/fetcher.h"

#include "base/memory.h"

static void note_missed(Batch *missed, TileKey key) {
    for (int i = 0; i < missed->count; i++)
        if (tile_key_same(missed->keys[i], key))
            return;
    if (missed->count < FETCH_BATCH)
        missed->keys[missed->count++] = key;
}

const Tile *fetcher_take(Fetcher *fetcher, TileKey key) {
    const Tile *tile = pyramid_find(fetcher->pyramid, key);
    if (!tile)
        note_missed(&fetcher->missed, key);
    return tile;
}

bool fetcher_hold(Fetcher *fetcher, TileKey key, bool must_wait, const Tile **tile, Error *error) {
    HeldTiles *held = &fetcher->held[0];
    if (!reserve(&held->tiles, &held->capacity, held->count + 1, sizeof(const Tile *), error))
        return false;
    *tile = must_wait ? pyramid_acquire(fetcher->pyramid, key, error) : fetcher_take(fetcher, key);
    if (!*tile)
        return !must_wait;
    held->tiles[held->count++] = *tile;
    return true;
}

// It is left in the pyramid's cache, which has room for many batches.
static bool load_tile(void *context, int index, Error *error) {
    Fetcher *fetcher = context;
    if (fetcher->stops)
        return true;
    const Tile *tile = pyramid_acquire(fetcher->pyramid, fetcher->loading.keys[index], error);
    if (!tile)
        return false;
    pyramid_release(fetcher->pyramid, tile);
    return true;
}

static void load_batch(void *context) {
    Fetcher *fetcher = context;
    fetcher->is_loaded = parallel_try(fetcher->loading.count, load_tile, fetcher, &fetcher->error);
}

bool fetcher_load(Fetcher *fetcher, double seconds, bool *has_more, Error *error) {
    if (!fetcher->is_busy && fetcher->missed.count > 0) {
        fetcher->loading = fetcher->missed;
        fetcher->is_busy = true;
        if (fetcher->is_ahead)
            task_start_behind(&fetcher->task, load_batch, fetcher);
        else
            task_start(&fetcher->task, load_batch, fetcher);
    }
    fetcher->missed.count = 0;
    *has_more = fetcher->is_busy && (isinf(seconds) || task_wait(&fetcher->task, seconds));
    if (!*has_more)
        return true;
    task_finish(&fetcher->task);
    fetcher->is_busy = false;
    if (!fetcher->is_loaded)
        *error = fetcher->error;
    return fetcher->is_loaded;
}

void fetcher_end_frame(Fetcher *fetcher) {
    HeldTiles older = fetcher->held[1];
    while (older.count > 0)
        pyramid_release(fetcher->pyramid, older.tiles[--older.count]);
    fetcher->held[1] = fetcher->held[0];
    fetcher->held[0] = older;
}

void fetcher_free(Fetcher *fetcher) {
    fetcher->stops = true;
    task_finish(&fetcher->task);
    for (int i = 0; i < COUNT_OF(fetcher->held); i++)
        fetcher_end_frame(fetcher);
    for (int i = 0; i < COUNT_OF(fetcher->held); i++)
        free(fetcher->held[i].tiles);
    *fetcher = (Fetcher){0};
}

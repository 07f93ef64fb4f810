// Sheets are opened as they are needed, and the least recently used are closed. One that must be
// decoded whole, such as a text grid, would cost that again at every return. So as it is closed its
// samples are spilled to a scratch file, which serves it from then on.
#include "formats/sheet_cache.h"

#include "base/memory.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "platform/threads.h"

// What may stay open when nobody is reading it: so many sheets, with so many bytes decoded.
enum { MOST_OPEN = 64, MOST_HELD_BYTES = 32 << 20 };

typedef struct {
    Source *source;   // NULL while it is closed
    int readers;      // which keep it open
    bool is_changing; // a thread is opening or closing it, without the lock
    uint64_t last_used;
    bool is_spilled;
    uint64_t spill_offset;
} Slot;

struct SheetCache {
    const Sheets *sheets;
    SheetOpener *open;
    SourceOptions options;
    Lock lock; // for all that follows
    Slot *slots;
    uint64_t uses;
    int open_count;
    size_t held_bytes;
    Scratch scratch;
};

static size_t held_bytes_of(const Source *header) {
    if (header->reads_in_parts)
        return 0;
    return area_of(header->cols, header->rows) * (size_t)header->channels * sizeof(float);
}

SheetCache *sheet_cache_create(const Sheets *sheets, SheetOpener *open,
                               const SourceOptions *options, Error *error) {
    SheetCache *cache = allocate(1, sizeof *cache, error);
    if (!cache)
        return NULL;
    *cache = (SheetCache){.sheets = sheets,
                          .open = open,
                          .options = *options,
                          .lock = LOCK_INITIALISER,
                          .slots = allocate(sheets->count, sizeof(Slot), error)};
    if (!cache->slots) {
        free(cache);
        return NULL;
    }
    uint64_t offset = 0;
    for (size_t i = 0; i < sheets->count; i++) {
        cache->slots[i].spill_offset = offset;
        offset += held_bytes_of(&sheets->items[i].header);
    }
    system_allow_many_files();
    return cache;
}

static void free_source(Source *source) {
    if (source)
        source_close(source);
    free(source);
}

void sheet_cache_free(SheetCache *cache) {
    if (!cache)
        return;
    for (size_t i = 0; i < cache->sheets->count; i++)
        free_source(cache->slots[i].source);
    scratch_close(&cache->scratch);
    free(cache->slots);
    free(cache);
}

static bool start_source(const SheetCache *cache, const Sheet *sheet, Source *source,
                         Error *error) {
    if (!cache->open(source, sheet->path, &cache->options, error))
        return false;
    const Source *header = &sheet->header;
    if (source->cols != header->cols || source->rows != header->rows ||
        source->channels != header->channels)
        return fail(error, FILE_CHANGED);
    if (source->reads_in_parts)
        return true;
    float first; // reading it decodes them all, after which any thread may read
    return source->read(source, 0, (Region){.cols = 1, .rows = 1}, &first, error);
}

static Source *open_source(const SheetCache *cache, const Sheet *sheet, Error *error) {
    Source *source = allocate(1, sizeof *source, error);
    if (source && start_source(cache, sheet, source, error))
        return source;
    free_source(source);
    return NULL;
}

static uint64_t spill_offset(const Slot *slot, const Source *header, int channel, int col,
                             int row) {
    size_t plane = area_of(header->cols, header->rows) * (size_t)channel;
    return slot->spill_offset + sizeof(float) * (plane + index_of(col, row, header->cols));
}

static bool spill_rows(const Scratch *scratch, const Slot *slot, float *values, Error *error) {
    Source *source = slot->source;
    for (int channel = 0; channel < source->channels; channel++)
        for (int row = 0; row < source->rows; row++) {
            Region line = {.row = row, .cols = source->cols, .rows = 1};
            if (!source->read(source, channel, line, values, error))
                return false;
            if (!scratch_write(scratch, spill_offset(slot, source, channel, 0, row), values,
                               (size_t)source->cols * sizeof *values, error))
                return false;
        }
    return true;
}

// If it fails, as on a full disk, the sheet is only decoded again.
static bool spill(const Scratch *scratch, const Slot *slot) {
    Error ignored;
    float *values = allocate((size_t)slot->source->cols, sizeof *values, &ignored);
    if (!values)
        return false;
    bool ok = spill_rows(scratch, slot, values, &ignored);
    free(values);
    return ok;
}

static bool read_spilled(const SheetCache *cache, size_t sheet, int channel, Region region,
                         float *out, Error *error) {
    const Source *header = &cache->sheets->items[sheet].header;
    for (int row = 0; row < region.rows; row++) {
        uint64_t offset =
            spill_offset(&cache->slots[sheet], header, channel, region.col, region.row + row);
        if (!scratch_read(&cache->scratch, offset, out + index_of(0, row, region.cols),
                          (size_t)region.cols * sizeof *out, error))
            return false;
    }
    return true;
}

// With the lock held. NULL if every open sheet is in use.
static Slot *least_recently_used(const SheetCache *cache) {
    Slot *oldest = NULL;
    for (size_t i = 0; i < cache->sheets->count; i++) {
        Slot *slot = &cache->slots[i];
        if (!slot->source || slot->readers > 0 || slot->is_changing)
            continue;
        if (!oldest || slot->last_used < oldest->last_used)
            oldest = slot;
    }
    return oldest;
}

// With the lock held, which it lets go meanwhile.
static void close_slot(SheetCache *cache, Slot *slot) {
    size_t held_bytes = held_bytes_of(slot->source);
    Error ignored;
    if (held_bytes > 0 && !cache->scratch.is_open)
        scratch_open(&cache->scratch, &ignored);
    bool may_spill = held_bytes > 0 && cache->scratch.is_open;
    cache->open_count--;
    cache->held_bytes -= held_bytes;
    slot->is_changing = true;
    lock_release(&cache->lock);
    bool is_spilled = may_spill && spill(&cache->scratch, slot);
    free_source(slot->source);
    lock_take(&cache->lock);
    slot->source = NULL;
    slot->is_spilled = is_spilled;
    slot->is_changing = false;
    lock_wake(&cache->lock);
}

// With the lock held, which it lets go meanwhile.
static bool open_slot(SheetCache *cache, size_t sheet, Error *error) {
    Slot *slot = &cache->slots[sheet];
    slot->is_changing = true;
    cache->open_count++;
    cache->held_bytes += held_bytes_of(&cache->sheets->items[sheet].header);
    while (cache->open_count > MOST_OPEN || cache->held_bytes > MOST_HELD_BYTES) {
        Slot *oldest = least_recently_used(cache);
        if (!oldest)
            break;
        close_slot(cache, oldest);
    }
    lock_release(&cache->lock);
    Source *source = open_source(cache, &cache->sheets->items[sheet], error);
    lock_take(&cache->lock);
    if (!source) {
        cache->open_count--;
        cache->held_bytes -= held_bytes_of(&cache->sheets->items[sheet].header);
    }
    slot->source = source;
    slot->is_changing = false;
    lock_wake(&cache->lock);
    return source != NULL;
}

// Leaves the sheet open or spilled until give_back.
static Slot *take(SheetCache *cache, size_t sheet, Error *error) {
    Slot *slot = &cache->slots[sheet];
    lock_take(&cache->lock);
    while (slot->is_changing)
        lock_wait(&cache->lock);
    bool ok = true;
    if (!slot->source && !slot->is_spilled)
        ok = open_slot(cache, sheet, error);
    if (ok) {
        slot->readers++;
        slot->last_used = ++cache->uses;
    }
    lock_release(&cache->lock);
    return ok ? slot : NULL;
}

static void give_back(SheetCache *cache, Slot *slot) {
    lock_take(&cache->lock);
    slot->readers--;
    lock_release(&cache->lock);
}

bool sheet_cache_read(SheetCache *cache, size_t sheet, int channel, Region region, float *out,
                      Error *error) {
    Slot *slot = take(cache, sheet, error);
    if (!slot)
        return false;
    bool ok = slot->is_spilled ? read_spilled(cache, sheet, channel, region, out, error)
                               : slot->source->read(slot->source, channel, region, out, error);
    give_back(cache, slot);
    return ok;
}

bool sheet_cache_read_overview(SheetCache *cache, size_t sheet, int channel, int cols, int rows,
                               float *out, bool *is_read, Error *error) {
    *is_read = false;
    if (!cache->sheets->items[sheet].header.reads_in_parts)
        return true;
    Slot *slot = take(cache, sheet, error);
    if (!slot)
        return false;
    bool ok = true;
    if (slot->source->read_overview)
        ok = slot->source->read_overview(slot->source, channel, cols, rows, out, is_read, error);
    give_back(cache, slot);
    return ok;
}

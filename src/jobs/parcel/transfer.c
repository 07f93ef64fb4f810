#include "jobs/parcel/transfer.h"

#include "base/memory.h"
#include "formats/deflate.h"

bool transfer_expect(Transfer *transfer, bool is_sound) {
    if (!is_sound && !transfer->has_failed)
        error_set(transfer->error, ERROR_FAILED, "its maps are damaged or cut off");
    return transfer_follow(transfer, is_sound);
}

static void put(Transfer *transfer, Bytes bytes) {
    if (transfer->has_failed)
        return;
    fwrite(bytes.data, 1, bytes.size, transfer->file);
    transfer->written += bytes.size;
}

// Empty on failure.
static Bytes take(Transfer *transfer, size_t size) {
    Bytes *rest = &transfer->rest;
    if (!transfer_expect(transfer, size <= rest->size))
        return (Bytes){.data = rest->data};
    Bytes taken = {.data = rest->data, .size = size};
    *rest = (Bytes){.data = rest->data + size, .size = rest->size - size};
    return taken;
}

void transfer_bytes(Transfer *transfer, void *bytes, size_t size) {
    if (!transfer_reads(transfer)) {
        put(transfer, (Bytes){.data = bytes, .size = size});
        return;
    }
    Bytes taken = take(transfer, size);
    memset(bytes, 0, size);
    memcpy(bytes, taken.data, taken.size);
}

void transfer_int(Transfer *transfer, int *value, int least, int most) {
    int32_t word = *value;
    transfer_bytes(transfer, &word, sizeof word);
    if (transfer_reads(transfer))
        *value = transfer_expect(transfer, word >= least && word <= most) ? word : 0;
}

void transfer_bool(Transfer *transfer, bool *value) {
    int number = *value;
    transfer_int(transfer, &number, 0, 1);
    *value = number;
}

void transfer_count(Transfer *transfer, int *count, size_t least_size) {
    size_t most = transfer->rest.size / least_size;
    transfer_int(transfer, count, 0, most < INT32_MAX ? (int)most : INT32_MAX);
}

void transfer_run(Transfer *transfer, Bytes *run) {
    int size = (int)run->size;
    transfer_count(transfer, &size, 1);
    if (transfer_reads(transfer))
        *run = take(transfer, (size_t)size);
    else
        put(transfer, *run);
}

void transfer_text(Transfer *transfer, char **text) {
    Bytes run = {.data = (const uint8_t *)*text, .size = *text ? strlen(*text) : 0};
    transfer_run(transfer, &run);
    if (!transfer_reads(transfer) || transfer->has_failed)
        return;
    *text = allocate(run.size + 1, 1, transfer->error);
    if (transfer_follow(transfer, *text != NULL))
        memcpy(*text, run.data, run.size);
}

void transfer_paths(Transfer *transfer, Paths *paths) {
    int count = paths->count;
    transfer_int(transfer, &count, 0, MAX_MAPS);
    for (int i = 0; i < count && !transfer->has_failed; i++) {
        if (!transfer_reads(transfer)) {
            transfer_text(transfer, &paths->items[i]);
            continue;
        }
        char *path = NULL;
        transfer_text(transfer, &path);
        transfer_follow(transfer, path && paths_add(paths, path, transfer->error));
        free(path);
    }
}

static void write_deflated(Transfer *transfer, Bytes plain) {
    Bytes run = {0};
    uint8_t *deflated = transfer->deflate(plain, &run.size, transfer->error);
    run.data = deflated;
    if (transfer_follow(transfer, deflated != NULL))
        transfer_run(transfer, &run);
    free(deflated);
}

static uint8_t *read_deflated(Transfer *transfer, size_t size) {
    Bytes run = {0};
    transfer_run(transfer, &run);
    if (!transfer_expect(transfer, size / MOST_INFLATION <= run.size))
        return NULL;
    uint8_t *plain = allocate(size, 1, transfer->error);
    if (transfer_follow(transfer, plain != NULL) &&
        transfer_expect(transfer, bytes_inflate(run, plain, size)))
        return plain;
    free(plain);
    return NULL;
}

void transfer_deflated(Transfer *transfer, uint8_t **bytes, size_t size) {
    if (transfer_reads(transfer))
        *bytes = read_deflated(transfer, size);
    else if (!transfer->has_failed)
        write_deflated(transfer, (Bytes){.data = *bytes, .size = size});
}

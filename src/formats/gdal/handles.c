// Separate handles are not always separate. For a VRT's raw bands, warped sources and overviews,
// GDAL keeps a table of open files for each thread, so two handles that one thread opened share
// them, even handles to different VRTs. Such a handle is "thread-bound": only the thread that
// opened it reads it, and another thread that needs its place opens it afresh.
#include "formats/gdal/handles.h"

#include <cpl_multiproc.h>

#include "platform/system.h"

// Set once a VRT has a thread-bound source. GDAL may hand that to any thread, and then only the
// lock keeps it apart from the handles whose files it shares, which may be another map's.
static atomic_bool threads_are_mixed;

bool handles_open_alone(const Handles *handles) {
    return handles->driver->uses_hdf5 || strcmp(handles->driver->name, "VRT") == 0;
}

static int count_for(const Storage *storage) {
    if (storage->is_thread_bound)
        return MAX_HANDLES;
    if (storage->is_stream || storage->uses_hdf5)
        return 1;
    // Strips belong to handles, so spare ones make it rare that two workers want the same.
    return min_int(2 * system_threads(), MAX_HANDLES);
}

void handles_share(Handles *handles, const Storage *storage) {
    Handle *first = &handles->items[0];
    first->thread = CPLGetPID(); // which is the thread's, despite the name
    handles->storage = *storage;
    handles->cols = GDALGetRasterXSize(first->dataset);
    handles->rows = GDALGetRasterYSize(first->dataset);
    handles->band_count = GDALGetRasterCount(first->dataset);
    handles->count = count_for(storage);
    handles->lock = (Lock)LOCK_INITIALISER;
    if (storage->has_bound_source)
        threads_are_mixed = true;
}

static bool is_ready(const Handles *handles, const Handle *handle) {
    if (!handle->dataset)
        return false;
    return !handles->storage.is_thread_bound || handle->thread == CPLGetPID();
}

// The first idle one that is ready, else the one that has been idle longest. NULL if all are busy.
static Handle *choose(Handles *handles, HandleSet wanted) {
    Handle *oldest = NULL;
    for (int i = 0; i < handles->count; i++) {
        Handle *handle = &handles->items[i];
        if (handle->is_busy || !(wanted >> i & 1))
            continue;
        if (is_ready(handles, handle))
            return handle;
        if (!oldest || handle->last_used < oldest->last_used)
            oldest = handle;
    }
    return oldest;
}

static void close_handle(Handle *handle) {
    if (handle->dataset)
        GDALClose(handle->dataset);
    handle->dataset = NULL;
}

static bool open_handle(const Handles *handles, Handle *handle, Error *error) {
    close_handle(handle);
    gdal_forget();
    handle->thread = CPLGetPID();
    handle->dataset = gdal_open(handles->name.text, handles->driver, handles->options);
    if (!handle->dataset)
        return gdal_fail("could not be opened again", error);
    if (GDALGetRasterXSize(handle->dataset) == handles->cols &&
        GDALGetRasterYSize(handle->dataset) == handles->rows &&
        GDALGetRasterCount(handle->dataset) == handles->band_count)
        return true;
    close_handle(handle);
    return fail(error, FILE_CHANGED);
}

static bool make_ready(const Handles *handles, Handle *handle, Error *error) {
    if (is_ready(handles, handle))
        return true;
    gdal_lock(handles_open_alone(handles));
    bool ok = open_handle(handles, handle, error);
    gdal_unlock(handles_open_alone(handles));
    return ok;
}

Handle *handles_take(Handles *handles, HandleSet wanted, Error *error) {
    lock_take(&handles->lock);
    Handle *handle;
    while (!(handle = choose(handles, wanted)))
        lock_wait(&handles->lock);
    handle->is_busy = true;
    handle->last_used = ++handles->uses;
    lock_release(&handles->lock);

    handle->is_locked = false;
    if (!make_ready(handles, handle, error)) {
        handles_give_back(handles, handle);
        return NULL;
    }
    const Storage *storage = &handles->storage;
    handle->is_locked = storage->uses_hdf5 || (storage->is_thread_bound && threads_are_mixed);
    gdal_lock(handle->is_locked);
    gdal_forget();
    return handle;
}

void handles_give_back(Handles *handles, Handle *handle) {
    gdal_unlock(handle->is_locked);
    lock_take(&handles->lock);
    handle->is_busy = false;
    lock_wake(&handles->lock);
    lock_release(&handles->lock);
}

void handles_close(Handles *handles) {
    gdal_lock(handles_open_alone(handles));
    for (int i = 0; i < MAX_HANDLES; i++)
        close_handle(&handles->items[i]);
    gdal_unlock(handles_open_alone(handles));
}

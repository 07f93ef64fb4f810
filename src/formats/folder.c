// Tries every file of a folder as a sheet of a mosaic, and judges those that are not.
#include "formats/folder.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/formats.h"
#include "formats/store.h"

// Files that describe or repeat a tile, and that a reader could take for a map of their own.
static const char *const SIDECARS[] = {".aux",  ".ovr", ".msk", ".rrd",  ".hdr",
                                       ".prj",  ".stx", ".vrt", ".json", ".sgrd",
                                       ".mgrd", ".tfw", ".wld", ".clr",  NULL};

// Files that are surely meant to be tiles, and those that may be.
static const char *const SURVEYS[] = {".tif", ".tiff", ".asc", ".xyz", ".hgt",
                                      ".dem", ".nc",   ".grd", ".bag", ".flt",
                                      ".bil", ".sdat", ".cub", ".jp2", NULL};
static const char *const ARCHIVES[] = {".zip", ".gz", NULL};

// A file that was not read as a tile.
typedef struct {
    const char *path;
    bool is_map;   // a reader took it for its own
    bool is_sound; // it opened, but has no place
    Error error;
} Reject;

typedef struct {
    const char *folder;
    SheetOpener *open;
    const SourceOptions *options;
    Sheets sheets;
    Reject *rejects;
    size_t reject_count, reject_capacity;
} SheetSearch;

bool folder_is_arcinfo_grid(const char *folder, Path *header) {
    return store_find_sibling(path_join(folder, "hdr").text, ".adf", header);
}

static bool is_candidate(const char *path) {
    if (*path_name(path) == '.' || path_has_any_extension(path, SIDECARS))
        return false;
    if (path_has_extension(path, ".xml")) // a PDS4 label is the map itself
        return !path_has_extension(path_with_extension(path, "").text, ".aux");
    if (path_has_extension(path, ".adf"))
        return text_same(path_name(path), "hdr.adf");
    return !store_is_folder(path) || folder_is_arcinfo_grid(path, NULL);
}

// A label and its image open as the same map. Their names sort together.
static bool repeats_last(const Sheets *sheets, const Sheet *sheet) {
    if (sheets->count == 0)
        return false;
    const Sheet *last = &sheets->items[sheets->count - 1];
    Path last_stem = path_with_extension(last->path, "");
    Path stem = path_with_extension(sheet->path, "");
    int files = sheet->header.files.count;
    return strcmp(last_stem.text, stem.text) == 0 && last->header.format == sheet->header.format &&
           files > 1 && last->header.files.count == files;
}

static bool add_reject(SheetSearch *search, const Reject *reject, Error *error) {
    if (!reserve(&search->rejects, &search->reject_capacity, search->reject_count + 1,
                 sizeof *reject, error))
        return false;
    search->rejects[search->reject_count++] = *reject;
    return true;
}

static bool try_file(SheetSearch *search, const char *path, Error *error) {
    Sheets *sheets = &search->sheets;
    if (!reserve(&sheets->items, &sheets->capacity, sheets->count + 1, sizeof(Sheet), error))
        return false;
    Sheet *sheet = &sheets->items[sheets->count];
    sheet->path = text_copy(path);
    if (!sheet->path)
        return fail_memory(error);
    Reject reject = {.path = path};
    reject.is_sound = search->open(&sheet->header, path, search->options, &reject.error);
    reject.is_map = sheet->header.format != NULL;
    bool is_placed = reject.is_sound && sheet->header.georef.is_placed;
    source_release(&sheet->header);
    if (is_placed && !repeats_last(sheets, sheet)) {
        sheets->count++;
        return true;
    }
    source_close(&sheet->header);
    free(sheet->path);
    if (is_placed)
        return true;
    if (reject.is_sound)
        error_set(&reject.error, ERROR_FAILED, "has no georeferencing");
    return add_reject(search, &reject, error);
}

static bool fail_with(const Reject *reject, Error *error) {
    *error = reject->error;
    return fail_in(error, path_name(reject->path));
}

static bool is_named_like_a_sheet(const Sheets *sheets, const char *path) {
    for (size_t i = 0; i < sheets->count; i++)
        if (path_has_extension(sheets->items[i].path, path_extension(path)))
            return true;
    return false;
}

// A bad tile must not become a void in silence. Notes and previews are passed over.
static bool judge_reject(const Sheets *sheets, const Reject *reject, Notices *notices,
                         Error *error) {
    bool is_like_a_sheet = is_named_like_a_sheet(sheets, reject->path);
    bool may_be_notes = !reject->is_map && path_has_extension(reject->path, ".txt");
    if (is_like_a_sheet && !may_be_notes)
        return fail_with(reject, error);
    bool is_survey = path_has_any_extension(reject->path, SURVEYS);
    if (is_survey && !reject->is_sound)
        return fail_with(reject, error);
    bool is_damaged = reject->is_map && !reject->is_sound;
    bool is_archive = path_has_any_extension(reject->path, ARCHIVES);
    if (is_like_a_sheet || is_survey || is_damaged || is_archive)
        notices_add(notices, "%s is left out: %s", path_name(reject->path), reject->error.text);
    return true;
}

// With no tiles, an archive may still hold one plain heightmap.
static bool open_untiled(Source *source, const SheetSearch *search, Error *error) {
    const char *path = NULL;
    int sound_count = 0;
    for (size_t i = 0; i < search->reject_count; i++) {
        const Reject *reject = &search->rejects[i];
        if (reject->is_sound) {
            path = reject->path;
            sound_count++;
        } else if (reject->is_map || search->reject_count == 1) {
            return fail_with(reject, error);
        }
    }
    if (!store_is_packed(search->folder))
        return fail(error, "is a folder with no georeferenced tiles in it; name the maps in it");
    if (sound_count != 1)
        return fail(error, "the archive holds %d maps, and none is a georeferenced tile; unpack it",
                    sound_count);
    if (!search->open(source, path, search->options, error))
        return fail_in(error, path_name(path));
    return true;
}

static bool open_entries(Source *source, SheetSearch *search, const Paths *entries, Error *error) {
    for (int i = 0; i < entries->count; i++)
        if (is_candidate(entries->items[i]) && !try_file(search, entries->items[i], error))
            return false;
    if (search->sheets.count == 0)
        return open_untiled(source, search, error);
    if (!source_add_file(source, search->folder, error))
        return false;
    for (size_t i = 0; i < search->reject_count; i++)
        if (!judge_reject(&search->sheets, &search->rejects[i], &source->notices, error))
            return false;
    if (!mosaic_lay_out(source, &search->sheets, error))
        return false;
    return mosaic_open(source, &search->sheets, search->open, search->options, error);
}

bool folder_open(Source *source, const char *folder, SheetOpener *open,
                 const SourceOptions *options, Error *error) {
    Paths entries = {0};
    SheetSearch search = {.folder = folder, .open = open, .options = options};
    bool ok = store_list(folder, &entries, error);
    if (ok)
        ok = open_entries(source, &search, &entries, error);
    sheets_free(&search.sheets);
    free(search.rejects);
    paths_free(&entries);
    return ok;
}

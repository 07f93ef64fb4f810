// Finds the maps among the files of a folder or an archive.
#include "base/memory.h"
#include "base/text.h"
#include "formats/formats.h"
#include "formats/mosaic.h"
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
    const SourceOptions *options;
    Tiles tiles;
    Reject *rejects;
    size_t reject_count, reject_capacity;
} Search;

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
static bool repeats_last(const Tiles *tiles, const Tile *tile) {
    if (tiles->count == 0)
        return false;
    const Tile *last = &tiles->items[tiles->count - 1];
    return strcmp(path_with_extension(last->path, "").text,
                  path_with_extension(tile->path, "").text) == 0 &&
           last->source.files.count > 1 && last->source.files.count == tile->source.files.count &&
           last->source.format == tile->source.format;
}

static bool add_reject(Search *search, const Reject *reject, Error *error) {
    if (!reserve(&search->rejects, &search->reject_capacity, search->reject_count + 1,
                 sizeof *reject, error))
        return false;
    search->rejects[search->reject_count++] = *reject;
    return true;
}

static bool try_file(Search *search, const char *path, Error *error) {
    Tiles *tiles = &search->tiles;
    if (!reserve(&tiles->items, &tiles->capacity, tiles->count + 1, sizeof(Tile), error))
        return false;
    Tile *tile = &tiles->items[tiles->count];
    tile->path = text_copy(path);
    if (!tile->path)
        return fail_memory(error);
    Reject reject = {.path = path};
    reject.is_sound = source_open_tile(&tile->source, path, search->options, &reject.error);
    reject.is_map = tile->source.format != NULL;
    bool is_tile = reject.is_sound && tile->source.georef.is_placed;
    source_release(&tile->source);
    if (is_tile && !repeats_last(tiles, tile)) {
        tiles->count++;
        return true;
    }
    source_close(&tile->source);
    free(tile->path);
    if (reject.is_sound)
        error_set(&reject.error, ERROR_FAILED, "has no georeferencing");
    return is_tile || add_reject(search, &reject, error);
}

static bool fail_with(const Reject *reject, Error *error) {
    *error = reject->error;
    return fail_in(error, path_name(reject->path));
}

static bool is_named_like_a_tile(const Tiles *tiles, const char *path) {
    for (size_t i = 0; i < tiles->count; i++)
        if (path_has_extension(tiles->items[i].path, path_extension(path)))
            return true;
    return false;
}

// A bad tile must not become a void in silence. Notes and previews are passed over.
static bool judge_rejects(const Search *search, Notices *notices, Error *error) {
    for (size_t i = 0; i < search->reject_count; i++) {
        const Reject *reject = &search->rejects[i];
        bool is_like = is_named_like_a_tile(&search->tiles, reject->path);
        bool is_survey = path_has_any_extension(reject->path, SURVEYS);
        bool may_be_notes = !reject->is_map && path_has_extension(reject->path, ".txt");
        if ((is_like && !may_be_notes) || (is_survey && !reject->is_sound))
            return fail_with(reject, error);
        if (is_like || is_survey || (reject->is_map && !reject->is_sound) ||
            path_has_any_extension(reject->path, ARCHIVES))
            notices_add(notices, "%s is left out: %s", path_name(reject->path), reject->error.text);
    }
    return true;
}

// With no tiles, an archive may still hold one plain heightmap.
static bool open_untiled(Source *source, const Search *search, Error *error) {
    const Reject *sound = NULL, *damaged = NULL;
    int sound_count = 0;
    for (size_t i = search->reject_count; i-- > 0;) {
        const Reject *reject = &search->rejects[i];
        sound_count += reject->is_sound;
        if (reject->is_sound)
            sound = reject;
        else if (reject->is_map || search->reject_count == 1)
            damaged = reject;
    }
    if (damaged)
        return fail_with(damaged, error);
    if (!store_is_packed(search->folder))
        return fail(error, "is a folder with no georeferenced tiles in it; name the maps in it");
    if (sound_count != 1)
        return fail(error, "the archive holds %d maps, and none is a georeferenced tile; unpack it",
                    sound_count);
    return source_open_tile(source, sound->path, search->options, error) ||
           fail_in(error, path_name(sound->path));
}

static bool open_found(Source *source, Search *search, Error *error) {
    if (search->tiles.count == 0)
        return open_untiled(source, search, error);
    return source_add_file(source, search->folder, error) &&
           judge_rejects(search, &source->notices, error) &&
           mosaic_open(source, &search->tiles, search->options, error);
}

bool folder_open(Source *source, const char *folder, const SourceOptions *options, Error *error) {
    Paths entries = {0};
    Search search = {.folder = folder, .options = options};
    bool ok = store_list(folder, &entries, error);
    for (int i = 0; ok && i < entries.count; i++)
        if (is_candidate(entries.items[i]))
            ok = try_file(&search, entries.items[i], error);
    ok = ok && open_found(source, &search, error);
    tiles_free(&search.tiles);
    free(search.rejects);
    paths_free(&entries);
    return ok;
}

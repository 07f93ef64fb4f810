#include "formats/neighbours.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/file.h"

// The files by which a GIS places each kind of output.
typedef struct {
    const char *extension;
    bool is_obeyed; // by our own reader too
    const char *endings[6];
} Sidecars;

static const Sidecars SIDECARS[] = {
    {.extension = ".tif", .is_obeyed = true, .endings = {".tfw", ".tifw", ".wld", ".tab"}},
    {.extension = ".tiff", .is_obeyed = true, .endings = {".tfw", ".tiffw", ".wld", ".tab"}},
    {.extension = ".raw", .is_obeyed = true, .endings = {".hdr"}},
    {.extension = ".r16", .endings = {".hdr", ".r16.hdr"}},
    {.extension = ".png", .endings = {".pgw", ".pngw", ".wld", ".png.aux.xml"}},
};

static const Sidecars *sidecars_of(const char *path) {
    for (int i = 0; i < COUNT_OF(SIDECARS); i++)
        if (path_has_extension(path, SIDECARS[i].extension))
            return &SIDECARS[i];
    return NULL;
}

// GDAL finds a sidecar in any letter case, so the folder is searched.
static bool find_sidecar(const char *path, const Sidecars *sidecars, Path *found) {
    Paths entries = {0};
    Error ignored; // writing there will fail, and say why
    folder_list(path_folder(path).text, &entries, &ignored);
    *found = (Path){""};
    for (const char *const *ending = sidecars->endings; *ending; ending++) {
        Path wanted = path_with_extension(path_name(path), *ending);
        for (int i = 0; i < entries.count; i++)
            if (text_same(path_name(entries.items[i]), wanted.text))
                *found = path_of(path_name(entries.items[i]));
    }
    paths_free(&entries);
    return *found->text != '\0';
}

bool neighbours_check(const Outputs *outputs, const char *path, bool is_placed, Notices *notices,
                      Error *error) {
    // The draft lies where any link leads. A .raw would be taken for a bad one among ENVI's tiles.
    bool may_be_tile = path_is_tiff(path) || path_has_extension(path, ".raw");
    if (may_be_tile && outputs_is_input(outputs, path_folder(outputs_draft_path(outputs)).text))
        return fail(error,
                    "%s: would become a tile of the folder that is read as a map; write it "
                    "somewhere else",
                    path);
    const Sidecars *sidecars = sidecars_of(path);
    Path found;
    if (!sidecars || !find_sidecar(path, sidecars, &found))
        return true;
    if (sidecars->is_obeyed && !is_placed)
        return fail(error,
                    "%s: would be placed by the old %s beside it; move that, or choose another "
                    "name for the output",
                    path, found.text);
    notices_add(notices,
                "%s: a GIS may place it by the old %s beside it; if that is stale, remove it", path,
                found.text);
    return true;
}

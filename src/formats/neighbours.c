#include "formats/neighbours.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/file.h"

static const struct {
    const char *extension;
    bool is_obeyed; // by our own reader
    const char *sidecars[6];
} formats[] = {
    {".tif", true, {".tfw", ".tifw", ".wld", ".tab"}},
    {".tiff", true, {".tfw", ".tiffw", ".wld", ".tab"}},
    {".raw", true, {".hdr"}},
    {".r16", false, {".hdr", ".r16.hdr"}},
    {".png", false, {".pgw", ".pngw", ".wld", ".png.aux.xml"}},
};

// GDAL finds a sidecar in any letter case, so the folder is searched.
static bool find_sidecar(const char *path, const char *const *endings, Path *found) {
    Paths entries = {0};
    Error ignored; // writing there will fail, and say why
    folder_list(path_folder(path).text, &entries, &ignored);
    *found = (Path){""};
    for (; *endings; endings++) {
        Path wanted = path_with_extension(path_name(path), *endings);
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
    for (int i = 0; i < COUNT_OF(formats); i++) {
        Path sidecar;
        if (!path_has_extension(path, formats[i].extension) ||
            !find_sidecar(path, formats[i].sidecars, &sidecar))
            continue;
        if (formats[i].is_obeyed && !is_placed)
            return fail(error,
                        "%s: would be placed by the old %s beside it; move that, or choose another "
                        "name for the output",
                        path, sidecar.text);
        notices_add(notices,
                    "%s: a GIS may place it by the old %s beside it; if that is stale, remove it",
                    path, sidecar.text);
    }
    return true;
}

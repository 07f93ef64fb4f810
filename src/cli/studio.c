#include "cli/studio.h"

#include "cli/commands.h"

bool studio_open(Studio *studio, const Options *options, Error *error) {
    *studio = (Studio){0};
    if (!command_load(options, &studio->terrain, error) || !headless_open(&studio->headless, error))
        return false;
    Notices notices = {0};
    bool ok = scenery_build(&studio->scenery, &studio->terrain, &options->view.textures,
                            renderer_largest_texture(), &notices, error);
    notices_report(&notices);
    studio->view = view_resolve(&options->view, &studio->terrain, false);
    studio->renderer = ok ? renderer_create(&studio->scenery, error) : NULL;
    return studio->renderer != NULL;
}

void studio_close(Studio *studio) {
    renderer_free(studio->renderer);
    headless_close(&studio->headless);
    scenery_free(&studio->scenery);
    terrain_free(&studio->terrain);
}

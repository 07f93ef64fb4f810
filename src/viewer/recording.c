// Y: the view, as the next key of a path.
#include <string.h>

#include "options/path_record.h"
#include "platform/shell.h"
#include "platform/stream.h"
#include "viewer/state.h"

#define PATH_FILE "terramorph-path.txt"

enum { LONGEST_MAPS = 120 }; // in bytes, that a message spells out

// As words of a command line, each with a space after it.
static Phrase maps_phrase(const Paths *maps) {
    Phrase phrase = {"MAP... "};
    Capture words;
    Error ignored;
    if (!capture_begin(&words, &ignored))
        return phrase;
    for (int i = 0; i < maps->count; i++) {
        const char *map = maps->items[i];
        shell_print_word(words.stream, *map == '-' ? path_anchored(map).text : map);
        fputc(' ', words.stream);
    }
    if (capture_end(&words, &ignored) && words.size <= LONGEST_MAPS)
        snprintf(phrase.text, sizeof phrase.text, "%s", words.data);
    capture_free(&words);
    return phrase;
}

void recording_add_key(Viewer *viewer) {
    Visit *visit = &viewer->visit;
    visit->view.position = visit->timeline.position;
    Pilot pilot = visit_pilot(visit);
    pilot_settle(&pilot);
    Options shown = settings_on_show(viewer);
    RecordedKey key;
    Error error;
    if (!path_file_extend(PATH_FILE, &shown, &visit->project->files, &key, &error)) {
        text_append(error.text, sizeof error.text, "; no key was added");
        viewer_tell_error(viewer, &error, false);
        return;
    }
    Path path = viewer_path_to_tell(viewer, PATH_FILE);
    viewer_tell(viewer, "added key %d, at %.10g s; film it with: %s %s--path %s -o flight.mp4",
                key.number, key.time_s, command_invocation(COMMAND_RENDER).text,
                maps_phrase(&shown.maps).text, path.text);
    if (key.misfit)
        viewer_tell(viewer,
                    "%s is not as at the earlier keys, and cannot change during a film; to start "
                    "a new path, remove " PATH_FILE,
                    key.misfit->name);
}

// The maps that a command or the window works on. Every one of them loads through here. No GL.
#pragma once

#include "measure/comparison.h"
#include "scene/scenery.h"
#include "terrain/load.h"
#include "terrain/zones.h"

// What to load.
typedef struct {
    Paths maps; // none for the built-in demo
    MaterialFiles materials;
    LoadOptions load;
    Since since; // what project_change counts from
} Request;

// Whether or not it succeeds, call request_free.
bool request_copy(Request *copy, const Request *request, Error *error);
void request_free(Request *request);

typedef struct {
    Request request; // its own copy
    Terrain terrain;
    Materials materials;
    Outlines zones, stable; // on the grid; none unless the request names their files
    Paths files;            // every file that it reads, which no output may replace
    Scenery scenery;        // once it is prepared for drawing
    bool is_aligned;
    Alignment alignments[MAX_MAPS]; // if it is
    struct {
        atomic_bool is_measured;
        Comparison comparison; // with no medians
    } pairs[MAX_MAPS];         // from each map to the next
} Project;

static inline Candidates project_ground(const Project *project) {
    return (Candidates){.zones = &project->zones, .stable = &project->stable};
}

// How its pairs are to be measured.
static inline ComparisonOptions project_comparing(const Project *project) {
    return (ComparisonOptions){.ground = project_ground(project),
                               .alignments = project->is_aligned ? project->alignments : NULL};
}

// Opens the maps, the zones and the materials, and aligns the maps if the request asks, unless they
// come as a preview. NULL on failure, after which the log's notices still matter: a
// guess may have been the cause.
Project *project_open(const Request *request, Log *log, Error *error);

// Builds the scenery, which only drawing needs. It reads every sample.
bool project_prepare(Project *project, Log *log, Error *error);

// The change up to the map after `pair`, measured when it is first asked for. NULL on failure.
// If the two share no ground, it has no samples. One thread may measure while others draw.
const Comparison *project_change(Project *project, int pair, Log *log, Error *error);

// One scale for every pair, all of which it measures.
bool project_fit_scale(Project *project, ChangeScale *scale, Log *log, Error *error);

// Takes NULL.
void project_close(Project *project);

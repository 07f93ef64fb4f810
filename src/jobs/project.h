// The maps that a command or the window works on. Every one of them loads through here. No GL.
#pragma once

#include "jobs/findings.h"
#include "scene/scenery.h"
#include "terrain/drawing.h"
#include "terrain/load.h"

// What to load.
typedef struct {
    Paths maps; // none for the built-in demo
    MaterialFiles materials;
    LoadOptions load;
    Drawing drawing; // made on an earlier load of these maps; used unless the options name a file
    Bytes parcel; // borrowed. If it has any, it holds a sealed project, which stands for the rest
} Request;

// Whether or not it succeeds, call request_free.
bool request_copy(Request *copy, const Request *request, Error *error);
void request_free(Request *request);

typedef struct {
    Request request; // its own copy
    Terrain terrain;
    Materials materials;
    Drawing drawing;
    Outlines zones, stable; // on the grid. The drawing's zones come last
    int filed_zone_count;   // of those that come before them
    Outlines marked;        // the zones and the drawing's lines, once it is prepared for drawing
    Paths files;            // every file that it reads, which no output may replace
    Scenery scenery;        // once it is prepared for drawing
    bool is_aligned;
    Alignment alignments[MAX_MAPS]; // if it is

    // A sealed project is a small copy of another, for a page; see parcel/parcel.h. It has no
    // files, and is never measured: its figures are the other's.
    bool is_sealed;
    Outlines lines; // those of the other's drawing, on the grid
    Measurements measured;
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

// Brings the zones and the scenery of a prepared project up to date with its drawing. No other
// thread may be reading them.
bool project_follow_drawing(Project *project, Error *error);

// Measures a pair, or TOES_PAIR, with no medians. `zones` are the project's, or a copy that it can
// do without. If the maps share no ground, it has no samples. Whether or not it succeeds, call
// comparison_free.
bool project_compare(const Project *project, MapPair maps, const Outlines *zones,
                     Comparison *comparison, Progress *progress, Error *error);

static inline ChangeScale scale_fitted_to(const Change *change) {
    return change_scale_fitted(change->typical_m, change->extreme_m);
}

// Fills in what a view's colours and legend take from measurements: for its own position, or with
// `is_film` for any. Each reads every sample, so it does only those that the view needs.
bool project_measure_view(const Project *project, View *view, bool is_film, Progress *progress,
                          Error *error);

// Takes NULL.
void project_close(Project *project);

// Maps, and where the user is among them.
#pragma once

#include "options/options.h"
#include "scene/glide.h"
#include "scene/pilot.h"
#include "viewer/watch.h"

// What last put the camera where it is. Unless that was the user, it is placed again when the
// terrain's bounds change.
typedef enum { PLACED_BY_OPTIONS, PLACED_BY_FRAMING, PLACED_BY_USER } Placement;

// A file that the window opened or wrote, and so may replace for as long as it stays as it was.
typedef struct {
    const char *path; // NULL for none
    FileStamp stamp;
} OwnFile;

OwnFile own_file(const char *path);

typedef struct {
    Project *project;      // NULL until the first has loaded
    const Options *source; // the command line's or a dropped scene's, which gave the first view
    OwnFile scene, drawing;
    Watch watch;
    View view;
    Placement placement;
    Timeline timeline;
    bool walking;
    double pace; // see Pilot
    Glide glide;
    Camera before_top;     // to go back to; it has no distance if there is none
    double last_contour_m; // that was switched off; 0 for none
} Visit;

static inline bool visit_is_from_top(const Visit *visit) {
    return visit->view.camera.ortho_height_m > 0;
}

Pilot visit_pilot(Visit *visit);

// The pilot, for a move that the user makes. Most of them end the flat view from the top.
Pilot visit_steer(Visit *visit, bool keeps_top_view);

// Places the camera to hold the whole terrain.
void visit_frame(Visit *visit, bool top);

// Places it as the source's options ask.
void visit_place_by_options(Visit *visit);

// Places it again after the terrain's bounds have changed, unless that would undo a choice.
void visit_refit(Visit *visit);

// Goes to the view from the top, or back.
void visit_look_from_top(Visit *visit, bool top);

// Starts a flight to a point of the ground: see pilot_destination.
void visit_fly_to(Visit *visit, Vec3 point, double distance_m);

// Moves the camera over the ground: flying, walking, panning and zooming.
#pragma once

#include "scene/camera.h"
#include "scene/scenery.h"

#define EYE_HEIGHT_M 1.86

typedef struct {
    Camera *camera;
    const Scenery *scenery;
    Surface surface;
    Box bounds;
    bool walking;
    double steepest; // the rise per metre, as it is drawn, that stops a walker; 0 for none
    double pace;     // times the usual flying speed; 0 counts as 1
} Pilot;

// The least height of a flying camera above the ground, on a terrain of these bounds.
double pilot_clearance_m(Box bounds);

// Moves for a time along `way`: x right, y up, z ahead. On foot it slides along any edge or steep
// ground that it meets, and leaves such ground only downhill. Returns whether that was in its way.
bool pilot_move(const Pilot *pilot, Vec3 way, bool fast, double seconds);

bool pilot_finds_too_steep(const Pilot *pilot, Vec3 place);

// Circles the target by radians, but does not go down past its level.
void pilot_orbit(const Pilot *pilot, double right, double up);

// The camera that stands at a point of the ground if it is walking, and else looks at it from so
// far away, with the same heading.
Camera pilot_destination(const Pilot *pilot, Vec3 point, double distance_m);

// Drags the ground under the target by a number of pixels.
void pilot_pan(const Pilot *pilot, Size size, double right_px, double down_px);

// Moves toward what lies under a point of the picture, by notches of the wheel.
void pilot_zoom(const Pilot *pilot, Size size, double x, double y, double notches);

// Puts the target on the ground ahead, if there is any, so that an orbit circles what is in view.
void pilot_focus(const Pilot *pilot);

// Levels the camera for walking. From beyond the map it goes a little way in, toward the middle.
void pilot_land(const Pilot *pilot);

// Stands a walker on the ground, the nearest if there is none underfoot, and lifts a flyer out of
// it, or where there is none above the floor. Call it last in every frame.
void pilot_settle(const Pilot *pilot);

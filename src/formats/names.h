// What the names of units, columns, variables and layers say.
#pragma once

#include "base/paths.h"

#define FOOT_M 0.3048
#define US_FOOT_M (1200.0 / 3937)

// The metres in a unit of length such as "US survey foot" or "meters above sea level". 0 if the
// name says that there is none, and NaN if it is not understood.
double unit_from_name(const char *name);

// As "meters below sea level" does.
bool unit_points_down(const char *name);

// Where two names claim one role, the surer has it.
typedef enum {
    NAME_UNKNOWN,
    NAME_GUESSED, // "h"
    NAME_IN_PART, // "z_2019"
    NAME_LIKELY,  // "depth", "lon"
    NAME_CERTAIN, // "z", "elevation", "x"
} Certainty;

typedef enum { ROLE_NONE, ROLE_X, ROLE_Y, ROLE_HEIGHT, ROLE_INDEX } Role;

typedef struct {
    Role role;
    Certainty certainty;
    bool is_degrees, is_depth;
    double unit_m; // as in "Z (ft)" or "elevation_cm"; 0 if it names none
} Meaning;

Meaning name_meaning(const char *name);

// The first of the names that claim a role most surely, or -1. `is_doubtful` is set if another's
// claim is as good, and may be NULL.
int names_find(const Paths *names, Role role, bool *is_doubtful);

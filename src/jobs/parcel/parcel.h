// A project that is small enough to send, and the bytes that carry it to the viewer in a page.
//
// A page holds the reader that was built with its writer, so the layout is free to change.
#pragma once

#include "jobs/project.h"

// The samples of the maps in a page that is fit to e-mail: two of 1025 x 1025.
enum { PARCEL_SIDE = 1025, PARCEL_SAMPLES = 2 * PARCEL_SIDE * PARCEL_SIDE };

// A browser may give a page no more than 2 GiB, and no string of more than 512 MB.
enum { MOST_PARCEL_SAMPLES = 2 * 4097 * 4097 };

// A sealed copy of a project, for project_close, with no more than so many samples a side. Whatever
// the view can show in figures is first measured on the project itself. NULL on failure.
Project *project_seal(const Project *project, const View *view, int most_side, Log *log,
                      Error *error);

// Heights are rounded, by `rounding_m` at most. Write errors are left in the stream.
bool parcel_write(FILE *file, Project *sealed, double *rounding_m, Error *error);

// Into a zeroed project. Whether or not it succeeds, close that.
bool parcel_read(Project *project, Bytes bytes, Error *error);

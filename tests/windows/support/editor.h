// Saves a map in the ways that editors do, which Windows refuses if the file is open.
#pragma once

#include "program.h"

// Writes the content of another file into it, sharing it with nobody meanwhile.
void save_in_place(const char *path, const char *from);

void save_by_rename(const char *path, const char *from);

// Loads a map as a large one is, to be read on demand, and then saves another over it in each way.
// The other must be of a different size.
void assert_can_be_saved_over(const char *path, const char *other);

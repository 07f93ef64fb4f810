// NetCDF's library gives zeros for whatever is missing from the end of a classic file.
#pragma once

#include "platform/file.h"

// Fails if a classic NetCDF file is shorter than its header says. Any other file passes.
bool netcdf_check_length(const File *file, Error *error);

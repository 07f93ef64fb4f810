// All that a parcel holds but the heights, which come last.
#pragma once

#include "jobs/parcel/transfer.h"
#include "jobs/project.h"

void transfer_contents(Transfer *transfer, Project *project);

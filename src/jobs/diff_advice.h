// What casts doubt on a diff's figures. Each notice rests on something that was measured.
#pragma once

#include "jobs/diff.h"

void diff_advise(const Project *project, const DiffResult *result, Notices *notices);

// Whether a change follows slope and aspect, as it does when one map is shifted against the other.
#pragma once

#include "measure/stable.h"

// The shift that would explain it, in columns and rows, by which the later map should be moved;
// 0 if the evidence is weak. It is rough: a linear fit, good for a shift of up to a tract or so.
// It goes chiefly by stable ground if any is found, since real change may follow aspect too.
bool shift_evidence_find(const Tracts *tracts, const Stable *stable, Xy *shift, Error *error);

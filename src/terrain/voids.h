// Range and range_of are in formats/extremes.h.
#pragma once

#include "formats/extremes.h"

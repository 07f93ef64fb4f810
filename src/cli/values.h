// Parsers for the kinds of value that options take. Each names the type of its field.
#pragma once

#include "cli/options.h"

ParseValue parse_switch;  // bool
ParseValue parse_text;    // const char *
ParseValue parse_number;  // double
ParseValue parse_whole;   // int
ParseValue parse_numbers; // as many doubles as the option's `value` shows
ParseValue parse_cell;    // double[2], from one number or two
ParseValue parse_per_map; // PerMap
ParseValue parse_units;   // PerMap of Units
ParseValue parse_nodata;  // PerMap, with NaN for none
ParseValue parse_bands;   // BandPerMap
ParseValue parse_box;     // double[4]: west, south, east, north
ParseValue parse_raw;     // RawLayout
ParseValue parse_size;    // Size
ParseValue parse_choice;  // int: its place among the choices
ParseValue parse_mode;    // Mode
ParseValue parse_shadows; // Shadows, from the option's own name
ParseValue parse_path;    // Paths, which it adds to

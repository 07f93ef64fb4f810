// What `diff` prints, and the part of that which `info` shares.
#pragma once

#include "base/json.h"
#include "jobs/diff.h"

// diff_json.c
void print_diff_json(const Project *project, const DiffResult *result, double threshold_m);

// Adds the key "alignment", if the project is aligned and the map is not the first.
void json_alignment(Json *json, const Project *project, int map);

// diff_table.c
void print_diff_table(const Project *project, const DiffResult *result, double threshold_m);

// Each line starts with `indent`, and has a label of so many letters.
void print_alignment(const Project *project, int map, const char *indent, int label_width);

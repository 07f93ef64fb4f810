// The writers in export.c's table of formats, and what they are given.
#pragma once

#include "jobs/export.h"
#include "platform/output.h"

typedef struct {
    const Project *project;
    const ExportOptions *options;
    Outputs *outputs;
    FILE *file; // the output that the options name, until another is opened
    Log *log;
    ExportResult *result; // has its position
} Export;

// Each writes one format, and fills in its part of the result. Errors name their file.
typedef bool Exporter(const Export *export, Error *error);

Exporter export_glb, export_obj, export_stl; // export_mesh.c
Exporter export_png, export_r16, export_tif; // export_heights.c

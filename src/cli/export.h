// What the files of `terramorph export` share.
#pragma once

#include "base/log.h"
#include "cli/options.h"
#include "jobs/project.h"
#include "platform/output.h"

typedef struct {
    const Options *options;
    Project *project;
    Paths inputs;
    Outputs outputs;
    FILE *file; // the output that -o names, until another is opened
    Notices notices;
    char summary[MESSAGE_SIZE]; // printed once the files are in place
} Export;

// Each writes one format. Errors name their file.
typedef bool Exporter(Export *job, Error *error);

Exporter export_glb, export_obj, export_stl; // export_mesh.c
Exporter export_png, export_r16, export_tif; // export_heights.c

// Writes a tile's mesh in each format, with any files that go beside it.
#pragma once

#include "formats/mesh.h"
#include "jobs/export/work.h"

// Errors name their file.
typedef bool WriteMesh(const Export *export, const ExportTile *tile, const Mesh *mesh,
                       Error *error);

WriteMesh mesh_write_glb, mesh_write_obj, mesh_write_stl;

// Binary STL: 80 bytes of text, a count, and for each triangle its normal, its corners and two
// unused bytes.
#include "base/maths.h"
#include "formats/mesh.h"
#include "platform/stream.h"

static void write_facet(FILE *file, const Mesh *mesh, size_t triangle) {
    Vec3 corners[3];
    float facet[4][3];
    for (size_t i = 0; i < 3; i++) {
        const float *position = mesh->base.positions + 3 * (size_t)mesh->corners[3 * triangle + i];
        corners[i] = vec3_load(position);
        vec3_store(corners[i], facet[i + 1]);
    }
    Vec3 across = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    vec3_store(vec3_unit(across), facet[0]);
    file_write_words(file, facet, 12);
    fwrite("\0", 2, 1, file);
}

bool stl_write(FILE *file, const Mesh *mesh, Progress *progress, Error *error) {
    const char header[80] = "terramorph: millimetres, X east, Y north, Z up";
    uint32_t count = (uint32_t)mesh->triangle_count;
    fwrite(header, sizeof header, 1, file);
    file_write_words(file, &count, 1);
    return mesh_write_items(file, mesh, write_facet, count, 1, progress, error);
}

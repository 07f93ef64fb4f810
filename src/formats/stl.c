// Binary STL.
#include <string.h>

#include "base/maths.h"
#include "formats/mesh.h"
#include "platform/stream.h"

static Vec3 to_vec3(const float *p) {
    return (Vec3){p[0], p[1], p[2]};
}

void stl_write(FILE *file, const Mesh *mesh) {
    const char header[80] = "terramorph: millimetres, X east, Y north, Z up";
    fwrite(header, sizeof header, 1, file);
    file_write_words(file, &(uint32_t){(uint32_t)mesh->triangle_count}, 1);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        float facet[4][3]; // the normal and the corners
        for (size_t k = 0; k < 3; k++)
            memcpy(facet[k + 1], mesh->base.positions + 3 * (size_t)mesh->corners[3 * i + k],
                   sizeof facet[0]);
        Vec3 a = to_vec3(facet[1]);
        Vec3 normal =
            vec3_unit(vec3_cross(vec3_sub(to_vec3(facet[2]), a), vec3_sub(to_vec3(facet[3]), a)));
        vec3_store(normal, facet[0]);
        file_write_words(file, facet, 12);
        fwrite("\0", 2, 1, file);
    }
}

// Wavefront OBJ and its material file.
#include "io/mesh.h"

static void write_triples(FILE *file, const char *keyword, int digits, const float *v,
                          size_t count) {
    for (; count > 0; count--, v += 3)
        fprintf(file, "%s %.*g %.*g %.*g\n", keyword, digits, v[0], digits, v[1], digits, v[2]);
}

void obj_write(FILE *file, const Mesh *mesh, const char *material_file) {
    fputs("# terramorph: metres, X east, Y up, Z south\n", file);
    if (material_file)
        fprintf(file, "mtllib %s\n", material_file);
    fputs("o terrain\n", file);
    write_triples(file, "v", 9, mesh->base.positions, mesh->vertex_count);
    write_triples(file, "vn", 5, mesh->base.normals, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) // OBJ counts from the bottom of a texture
        fprintf(file, "vt %.7g %.7g\n", mesh->uvs[2 * i], 1 - mesh->uvs[2 * i + 1]);
    if (material_file)
        fputs("usemtl ground\n", file);
    for (size_t i = 0; i < mesh->triangle_count && !ferror(file); i++) {
        unsigned a = mesh->corners[3 * i] + 1, b = mesh->corners[3 * i + 1] + 1,
                 c = mesh->corners[3 * i + 2] + 1;
        fprintf(file, "f %u/%u/%u %u/%u/%u %u/%u/%u\n", a, a, a, b, b, b, c, c, c);
    }
}

void mtl_write(FILE *file, const char *texture_file) {
    // With "./", a name that starts with a dash is not taken for an option.
    fprintf(file, "newmtl ground\nKd 1 1 1\nKs 0 0 0\nillum 1\nmap_Kd %s%s\n",
            *texture_file == '-' ? "./" : "", texture_file);
}

// Wavefront OBJ and its material file.
#include <string.h>

#include "base/text.h"
#include "formats/mesh.h"

#define FIRST_LINE "# terramorph: metres, X east, Y up, Z south\n"

// OBJ has no way to quote a name. Numbers from 2 on tell it from names that are taken.
static Path companion(const char *obj_path, int number, const char *ending) {
    Path path = path_with_extension(obj_path, "");
    for (char *c = path.text + (path_name(obj_path) - obj_path); *c; c++)
        if ((unsigned char)*c <= ' ' || *c == '#' || *c == '\\')
            *c = '_';
    if (number > 1)
        text_append(path.text, sizeof path.text, "-%d", number);
    text_append(path.text, sizeof path.text, "%s", ending);
    return path;
}

// Whether the OBJ that is about to be replaced is one of ours, and uses this material.
static bool owns_material(const char *obj_path, const char *material_path) {
    char wanted[PATH_SIZE] = "", found[PATH_SIZE] = "";
    text_append(wanted, sizeof wanted, FIRST_LINE "mtllib %s\n", path_name(material_path));
    File file;
    Error ignored;
    if (file_open(&file, obj_path, &ignored))
        file_read(&file, 0, found, strlen(wanted), &ignored);
    file_close(&file);
    return strcmp(found, wanted) == 0;
}

ObjCompanions obj_companions(const char *obj_path) {
    for (int number = 1;; number++) {
        ObjCompanions names = {.material = companion(obj_path, number, ".mtl"),
                               .picture = companion(obj_path, number, ".texture.png")};
        bool is_free = !file_exists(names.material.text) && !file_exists(names.picture.text);
        if (is_free || owns_material(obj_path, names.material.text))
            return names;
    }
}

static void write_triples(FILE *file, const char *keyword, int digits, const float *v,
                          size_t count) {
    for (; count > 0; count--, v += 3)
        fprintf(file, "%s %.*g %.*g %.*g\n", keyword, digits, v[0], digits, v[1], digits, v[2]);
}

void obj_write(FILE *file, const Mesh *mesh, const char *material_file) {
    fputs(FIRST_LINE, file);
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

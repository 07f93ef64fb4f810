// Wavefront OBJ and its material file.
#include <string.h>

#include "base/memory.h"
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
    char wanted[PATH_SIZE] = "";
    char found[PATH_SIZE] = "";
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

static void write_position(FILE *file, const Mesh *mesh, size_t vertex) {
    const float *position = mesh->base.positions + 3 * vertex;
    fprintf(file, "v %.9g %.9g %.9g\n", position[0], position[1], position[2]);
}

static void write_normal(FILE *file, const Mesh *mesh, size_t vertex) {
    const float *normal = mesh->base.normals + 3 * vertex;
    fprintf(file, "vn %.5g %.5g %.5g\n", normal[0], normal[1], normal[2]);
}

// OBJ counts from the bottom of a texture.
static void write_uv(FILE *file, const Mesh *mesh, size_t vertex) {
    const float *uv = mesh->uvs + 2 * vertex;
    fprintf(file, "vt %.7g %.7g\n", uv[0], 1 - uv[1]);
}

// A corner names its position, UV and normal, each counted from 1.
static void write_face(FILE *file, const Mesh *mesh, size_t triangle) {
    const uint32_t *corners = mesh->corners + 3 * triangle;
    unsigned a = corners[0] + 1;
    unsigned b = corners[1] + 1;
    unsigned c = corners[2] + 1;
    fprintf(file, "f %u/%u/%u %u/%u/%u %u/%u/%u\n", a, a, a, b, b, b, c, c, c);
}

bool obj_write(FILE *file, const Mesh *mesh, const char *material_file, Progress *progress,
               Error *error) {
    static WriteItem *const vertex_lists[] = {write_position, write_normal, write_uv};
    const double share = 1.0 / (COUNT_OF(vertex_lists) + 1);
    fputs(FIRST_LINE, file);
    if (material_file)
        fprintf(file, "mtllib %s\n", material_file);
    fputs("o terrain\n", file);
    for (int i = 0; i < COUNT_OF(vertex_lists); i++)
        if (!mesh_write_items(file, mesh, vertex_lists[i], mesh->vertex_count, share, progress,
                              error))
            return false;
    if (material_file)
        fputs("usemtl ground\n", file);
    return mesh_write_items(file, mesh, write_face, mesh->triangle_count, share, progress, error);
}

void mtl_write(FILE *file, const char *texture_file) {
    // With "./", a name that starts with a dash is not taken for an option.
    fprintf(file, "newmtl ground\nKd 1 1 1\nKs 0 0 0\nillum 1\nmap_Kd %s%s\n",
            *texture_file == '-' ? "./" : "", texture_file);
}

// Binary glTF 2.0. Each array gets its own buffer view and accessor, of the same index.
#include <stdlib.h>

#include "base/json.h"
#include "base/maths.h"
#include "platform/stream.h"

#include "formats/mesh.h"

enum { UNSIGNED_INT = 5125, FLOAT = 5126, ARRAY_BUFFER = 34962, ELEMENT_ARRAY_BUFFER = 34963 };
enum { CLAMP_TO_EDGE = 33071, HEADERS_SIZE = 28 };

typedef struct {
    const void *data;
    size_t count;
    int width;  // 32-bit numbers in each item
    int target; // 0 for the animation's
    bool has_bounds;
} Array;

typedef struct {
    Json json;
    const Mesh *mesh;
    Array arrays[4 * (MAX_TARGETS + 2)];
    int array_count;
    size_t image_size;
} Writer;

static bool check_bytes(double bytes, Error *error) {
    return bytes <= UINT32_MAX ||
           fail_advising(error, advice(REMEDY_FEWER_TRIANGLES),
                         "would be %.1f GiB, past the limit of 4 GiB for a .glb",
                         bytes / (1 << 30));
}

bool glb_check_size(const Mesh *counts, Error *error) {
    double colour = counts->texture.samples ? 0 : 3,
           floats = 12 + colour + counts->target_count * (9 + colour);
    return check_bytes(
        4 * (floats * (double)counts->vertex_count + 3 * (double)counts->triangle_count), error);
}

// Writes the index of the array's accessor.
static void add_array(Writer *w, const char *key, Array array) {
    json_number(&w->json, key, w->array_count);
    w->arrays[w->array_count++] = array;
}

static void add_shape(Writer *w, const char *key, const Shape *shape) {
    size_t count = w->mesh->vertex_count;
    bool is_base = shape == &w->mesh->base;
    json_open(&w->json, key, '{');
    add_array(w, "POSITION", (Array){shape->positions, count, 3, ARRAY_BUFFER, true});
    add_array(w, "NORMAL", (Array){shape->normals, count, 3, ARRAY_BUFFER, false});
    add_array(w, "TANGENT", (Array){shape->tangents, count, is_base ? 4 : 3, ARRAY_BUFFER, false});
    if (shape->colours)
        add_array(w, "COLOR_0", (Array){shape->colours, count, 3, ARRAY_BUFFER, false});
    if (is_base)
        add_array(w, "TEXCOORD_0", (Array){w->mesh->uvs, count, 2, ARRAY_BUFFER, false});
    json_close(&w->json, '}');
}

// Opens `"key": [{`, for the many lists that hold one object.
static void open_single(Json *json, const char *key) {
    json_open(json, key, '[');
    json_open(json, NULL, '{');
}

static void close_single(Json *json) {
    json_close(json, '}');
    json_close(json, ']');
}

static void describe_target_names(Json *json, const Mesh *mesh) {
    json_open(json, "weights", '[');
    for (int i = 0; i < mesh->target_count; i++)
        json_number(json, NULL, i == 0);
    json_close(json, ']');
    json_open(json, "extras", '{');
    json_open(json, "targetNames", '[');
    for (int i = 0; i < mesh->target_count; i++)
        json_string(json, NULL, mesh->targets[i].name);
    json_close(json, ']');
    json_close(json, '}');
}

static void describe_mesh(Writer *w) {
    Json *json = &w->json;
    const Mesh *mesh = w->mesh;
    open_single(json, "meshes");
    json_string(json, "name", "terrain");
    open_single(json, "primitives");
    json_number(json, "material", 0);
    add_array(w, "indices",
              (Array){mesh->corners, 3 * mesh->triangle_count, 1, ELEMENT_ARRAY_BUFFER, false});
    add_shape(w, "attributes", &mesh->base);
    if (mesh->target_count > 0) {
        json_open(json, "targets", '[');
        for (int i = 0; i < mesh->target_count; i++)
            add_shape(w, NULL, &mesh->targets[i]);
        json_close(json, ']');
    }
    close_single(json);
    if (mesh->target_count > 0)
        describe_target_names(json, mesh);
    close_single(json);
}

static void describe_animation(Writer *w) {
    Json *json = &w->json;
    const Mesh *mesh = w->mesh;
    open_single(json, "animations");
    json_string(json, "name", "morph");
    json_raw(json, "channels",
             "[{\"sampler\": 0, \"target\": {\"node\": 0, \"path\": \"weights\"}}]");
    open_single(json, "samplers");
    add_array(w, "input", (Array){mesh->key_times, mesh->key_count, 1, 0, true});
    add_array(
        w, "output",
        (Array){mesh->key_weights, mesh->key_count * (size_t)mesh->target_count, 1, 0, false});
    close_single(json);
    close_single(json);
}

static void describe_material(Writer *w) {
    Json *json = &w->json;
    open_single(json, "materials");
    json_string(json, "name", "ground");
    json_open(json, "pbrMetallicRoughness", '{');
    json_number(json, "metallicFactor", 0);
    if (w->image_size)
        json_raw(json, "baseColorTexture", "{\"index\": 0}");
    json_close(json, '}');
    close_single(json);
    if (!w->image_size)
        return;
    json_raw(json, "textures", "[{\"sampler\": 0, \"source\": 0}]");
    open_single(json, "samplers");
    json_number(json, "wrapS", CLAMP_TO_EDGE);
    json_number(json, "wrapT", CLAMP_TO_EDGE);
    close_single(json);
    open_single(json, "images");
    json_string(json, "mimeType", "image/png");
    json_number(json, "bufferView", w->array_count);
    close_single(json);
}

static void describe_bound(Json *json, const Array *array, bool is_max) {
    const float *values = array->data;
    json_open(json, is_max ? "max" : "min", '[');
    for (size_t part = 0, width = (size_t)array->width; part < width; part++) {
        float bound = values[part];
        for (size_t i = part; i < array->count * width; i += width)
            bound = is_max ? max_float(values[i], bound) : min_float(values[i], bound);
        json_number(json, NULL, bound);
    }
    json_close(json, ']');
}

static void describe_accessors(Writer *w) {
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    Json *json = &w->json;
    json_open(json, "accessors", '[');
    for (int i = 0; i < w->array_count; i++) {
        const Array *array = &w->arrays[i];
        json_open(json, NULL, '{');
        json_number(json, "bufferView", i);
        json_number(json, "componentType",
                    array->target == ELEMENT_ARRAY_BUFFER ? UNSIGNED_INT : FLOAT);
        json_number(json, "count", (double)array->count);
        json_string(json, "type", types[array->width]);
        for (int is_max = 0; array->has_bounds && is_max < 2; is_max++)
            describe_bound(json, array, is_max);
        json_close(json, '}');
    }
    json_close(json, ']');
}

// Returns the size of the buffer. The image, if any, comes last.
static size_t describe_buffer(Writer *w) {
    Json *json = &w->json;
    size_t offset = 0;
    json_open(json, "bufferViews", '[');
    for (int i = 0; i < w->array_count + (w->image_size > 0); i++) {
        const Array *array = &w->arrays[i];
        size_t size = i < w->array_count ? 4 * array->count * (size_t)array->width : w->image_size;
        json_open(json, NULL, '{');
        json_number(json, "buffer", 0);
        json_number(json, "byteOffset", (double)offset);
        json_number(json, "byteLength", (double)size);
        if (array->target)
            json_number(json, "target", array->target);
        json_close(json, '}');
        offset += size;
    }
    json_close(json, ']');
    open_single(json, "buffers");
    json_number(json, "byteLength", (double)offset);
    close_single(json);
    return offset;
}

static size_t describe(Writer *w) {
    Json *json = &w->json;
    json_open(json, NULL, '{');
    json_raw(json, "asset", "{\"version\": \"2.0\", \"generator\": \"terramorph\"}");
    json_number(json, "scene", 0);
    json_raw(json, "scenes", "[{\"nodes\": [0]}]");
    json_raw(json, "nodes", "[{\"name\": \"terrain\", \"mesh\": 0}]");
    describe_mesh(w);
    if (w->mesh->key_count > 0)
        describe_animation(w);
    describe_material(w);
    describe_accessors(w);
    size_t size = describe_buffer(w);
    json_close(json, '}');
    return size;
}

static bool write_chunks(FILE *file, const Writer *w, const Capture *json, const Capture *image,
                         size_t buffer_size, Error *error) {
    size_t json_padding = -json->size % 4, buffer_padding = -buffer_size % 4;
    size_t total = HEADERS_SIZE + json->size + json_padding + buffer_size + buffer_padding;
    if (!check_bytes((double)total, error))
        return false;
    fputs("glTF", file);
    file_write_words(file, (uint32_t[]){2, (uint32_t)total, (uint32_t)(json->size + json_padding)},
                     3);
    fprintf(file, "JSON%s%*s", json->data, (int)json_padding, "");
    file_write_words(file, &(uint32_t){(uint32_t)(buffer_size + buffer_padding)}, 1);
    fwrite("BIN", 4, 1, file);
    for (int i = 0; i < w->array_count; i++)
        file_write_words(file, w->arrays[i].data, w->arrays[i].count * (size_t)w->arrays[i].width);
    fwrite(image->data, 1, image->size, file);
    fwrite("\0\0", 1, buffer_padding, file);
    return true;
}

bool glb_write(FILE *file, const Mesh *mesh, Error *error) {
    Capture json = {0}, image = {0};
    bool ok = capture_begin(&image, error) &&
              (!mesh->texture.samples || png_write(image.stream, &mesh->texture, error)) &&
              capture_end(&image, error) && capture_begin(&json, error);
    if (ok) {
        Writer w = {.json.file = json.stream, .mesh = mesh, .image_size = image.size};
        size_t buffer_size = describe(&w);
        ok = capture_end(&json, error) && write_chunks(file, &w, &json, &image, buffer_size, error);
    }
    capture_free(&json);
    capture_free(&image);
    return ok;
}

// Binary glTF 2.0: a header, a chunk of JSON, and a chunk with the arrays that the JSON describes.
// Each array gets its own buffer view and accessor, of the same index.
#include "base/json.h"
#include "base/maths.h"
#include "formats/mesh.h"
#include "platform/stream.h"

// glTF takes these from OpenGL.
enum {
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    CLAMP_TO_EDGE = 33071,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963
};

enum { GLTF_VERSION = 2, HEADERS_SIZE = 28, WORDS_PER_REPORT = 1 << 22, MOST_IMAGES = 2 };

typedef struct {
    const void *data;
    size_t count;
    int width;  // 32-bit words in each item
    int target; // 0 for the animation's
    bool has_bounds;
} Accessor;

static size_t words_in(const Accessor *accessor) {
    return accessor->count * (size_t)accessor->width;
}

typedef struct {
    Json json;
    const Mesh *mesh;
    Accessor accessors[4 * (MAX_TARGETS + 2)];
    int accessor_count;
    Capture images[MOST_IMAGES]; // as PNG
    int image_count;
    size_t buffer_size; // once it is described
} Gltf;

static bool check_bytes(double bytes, Error *error) {
    if (bytes > UINT32_MAX)
        return fail_advising(error, advice(REMEDY_FEWER_TRIANGLES),
                             "would be %.1f GiB, past the limit of 4 GiB for a .glb",
                             bytes / (1 << 30));
    return true;
}

bool glb_check_size(const Mesh *counts, bool has_colours, Error *error) {
    int colour = has_colours ? 4 : 0;
    int base = 3 + 3 + 4 + 2 + colour; // position, normal, tangent and UV
    int target = 3 + 3 + 3 + colour;
    double floats = (double)counts->vertex_count * (base + counts->target_count * target);
    return check_bytes(4 * (floats + 3 * (double)counts->triangle_count), error);
}

// Writes the accessor's index under the key.
static void add_accessor(Gltf *gltf, const char *key, Accessor accessor) {
    json_number(&gltf->json, key, gltf->accessor_count);
    gltf->accessors[gltf->accessor_count++] = accessor;
}

static Accessor attribute(const Mesh *mesh, const float *data, int width) {
    return (Accessor){
        .data = data, .count = mesh->vertex_count, .width = width, .target = ARRAY_BUFFER};
}

static void describe_shape(Gltf *gltf, const char *key, const Shape *shape) {
    const Mesh *mesh = gltf->mesh;
    bool is_base = shape == &mesh->base;
    Accessor positions = attribute(mesh, shape->positions, 3);
    positions.has_bounds = true;
    json_open(&gltf->json, key, '{');
    add_accessor(gltf, "POSITION", positions);
    add_accessor(gltf, "NORMAL", attribute(mesh, shape->normals, 3));
    add_accessor(gltf, "TANGENT", attribute(mesh, shape->tangents, is_base ? 4 : 3));
    if (shape->colours) // with alpha, as three.js r183 to r186 cannot morph them without
        add_accessor(gltf, "COLOR_0", attribute(mesh, shape->colours, 4));
    if (is_base)
        add_accessor(gltf, "TEXCOORD_0", attribute(mesh, mesh->uvs, 2));
    json_close(&gltf->json, '}');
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

static void describe_mesh(Gltf *gltf) {
    Json *json = &gltf->json;
    const Mesh *mesh = gltf->mesh;
    open_single(json, "meshes");
    json_string(json, "name", "terrain");
    open_single(json, "primitives");
    json_number(json, "material", 0);
    Accessor indices = {.data = mesh->corners,
                        .count = 3 * mesh->triangle_count,
                        .width = 1,
                        .target = ELEMENT_ARRAY_BUFFER};
    add_accessor(gltf, "indices", indices);
    describe_shape(gltf, "attributes", &mesh->base);
    if (mesh->target_count > 0) {
        json_open(json, "targets", '[');
        for (int i = 0; i < mesh->target_count; i++)
            describe_shape(gltf, NULL, &mesh->targets[i]);
        json_close(json, ']');
    }
    close_single(json);
    if (mesh->target_count > 0)
        describe_target_names(json, mesh);
    close_single(json);
}

static void describe_animation(Gltf *gltf) {
    Json *json = &gltf->json;
    const Mesh *mesh = gltf->mesh;
    open_single(json, "animations");
    json_string(json, "name", "morph-loop"); // Godot takes the hint, and calls it "morph"
    json_raw(json, "channels",
             "[{\"sampler\": 0, \"target\": {\"node\": 0, \"path\": \"weights\"}}]");
    open_single(json, "samplers");
    Accessor times = {
        .data = mesh->key_times, .count = mesh->key_count, .width = 1, .has_bounds = true};
    Accessor weights = {.data = mesh->key_weights,
                        .count = mesh->key_count * (size_t)mesh->target_count,
                        .width = 1};
    add_accessor(gltf, "input", times);
    add_accessor(gltf, "output", weights);
    close_single(json);
    close_single(json);
}

static void describe_texture_use(Json *json, const char *key, int index) {
    json_open(json, key, '{');
    json_number(json, "index", index);
    json_close(json, '}');
}

// Of the images, the texture comes first and the normal map last.
static void describe_material(Gltf *gltf) {
    Json *json = &gltf->json;
    open_single(json, "materials");
    json_string(json, "name", "ground");
    json_open(json, "pbrMetallicRoughness", '{');
    json_number(json, "metallicFactor", 0);
    if (gltf->mesh->texture.samples)
        describe_texture_use(json, "baseColorTexture", 0);
    json_close(json, '}');
    if (gltf->mesh->normal_map.samples)
        describe_texture_use(json, "normalTexture", gltf->image_count - 1);
    close_single(json);
}

// Their buffer views follow those of the accessors.
static void describe_images(Gltf *gltf) {
    Json *json = &gltf->json;
    open_single(json, "samplers");
    json_number(json, "wrapS", CLAMP_TO_EDGE);
    json_number(json, "wrapT", CLAMP_TO_EDGE);
    close_single(json);
    json_open(json, "textures", '[');
    for (int i = 0; i < gltf->image_count; i++) {
        json_open(json, NULL, '{');
        json_number(json, "sampler", 0);
        json_number(json, "source", i);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "images", '[');
    for (int i = 0; i < gltf->image_count; i++) {
        json_open(json, NULL, '{');
        json_string(json, "mimeType", "image/png");
        json_number(json, "bufferView", gltf->accessor_count + i);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void describe_floats(Json *json, const char *key, const float *values, size_t count) {
    json_open(json, key, '[');
    for (size_t i = 0; i < count; i++)
        json_number(json, NULL, values[i]);
    json_close(json, ']');
}

// Of vectors of up to four floats.
static void describe_bounds(Json *json, const Accessor *accessor) {
    const float *values = accessor->data;
    size_t width = (size_t)accessor->width;
    float low[4], high[4];
    memcpy(low, values, width * sizeof(float));
    memcpy(high, values, width * sizeof(float));
    for (size_t i = 0; i < words_in(accessor); i += width)
        for (size_t part = 0; part < width; part++) {
            low[part] = min_float(values[i + part], low[part]);
            high[part] = max_float(values[i + part], high[part]);
        }
    describe_floats(json, "min", low, width);
    describe_floats(json, "max", high, width);
}

static void describe_accessors(Gltf *gltf) {
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    Json *json = &gltf->json;
    json_open(json, "accessors", '[');
    for (int i = 0; i < gltf->accessor_count; i++) {
        const Accessor *accessor = &gltf->accessors[i];
        bool is_indices = accessor->target == ELEMENT_ARRAY_BUFFER;
        json_open(json, NULL, '{');
        json_number(json, "bufferView", i);
        json_number(json, "componentType", is_indices ? UNSIGNED_INT : FLOAT);
        json_number(json, "count", (double)accessor->count);
        json_string(json, "type", types[accessor->width]);
        if (accessor->has_bounds)
            describe_bounds(json, accessor);
        json_close(json, '}');
    }
    json_close(json, ']');
}

// The next so many bytes of the buffer.
static void describe_view(Gltf *gltf, size_t size, int target) {
    Json *json = &gltf->json;
    json_open(json, NULL, '{');
    json_number(json, "buffer", 0);
    json_number(json, "byteOffset", (double)gltf->buffer_size);
    json_number(json, "byteLength", (double)size);
    if (target)
        json_number(json, "target", target);
    json_close(json, '}');
    gltf->buffer_size += size;
}

static void describe_buffer(Gltf *gltf) {
    Json *json = &gltf->json;
    json_open(json, "bufferViews", '[');
    for (int i = 0; i < gltf->accessor_count; i++)
        describe_view(gltf, 4 * words_in(&gltf->accessors[i]), gltf->accessors[i].target);
    for (int i = 0; i < gltf->image_count; i++)
        describe_view(gltf, gltf->images[i].size, 0);
    json_close(json, ']');
    open_single(json, "buffers");
    json_number(json, "byteLength", (double)gltf->buffer_size);
    close_single(json);
}

static bool describe(Gltf *gltf, Capture *text, Error *error) {
    if (!capture_begin(text, error))
        return false;
    Json *json = &gltf->json;
    json->file = text->stream;
    json_open(json, NULL, '{');
    json_raw(json, "asset", "{\"version\": \"2.0\", \"generator\": \"terramorph\"}");
    json_number(json, "scene", 0);
    json_raw(json, "scenes", "[{\"nodes\": [0]}]");
    json_raw(json, "nodes", "[{\"name\": \"terrain\", \"mesh\": 0}]");
    describe_mesh(gltf);
    if (gltf->mesh->key_count > 0)
        describe_animation(gltf);
    describe_material(gltf);
    if (gltf->image_count > 0)
        describe_images(gltf);
    describe_accessors(gltf);
    describe_buffer(gltf);
    json_close(json, '}');
    return capture_end(text, error);
}

// Passes over a picture that has no samples.
static bool add_image(Gltf *gltf, const Picture *picture, Error *error) {
    if (!picture->samples)
        return true;
    Capture *image = &gltf->images[gltf->image_count++];
    if (!capture_begin(image, error))
        return false;
    if (!png_write(image->stream, picture, error))
        return false;
    return capture_end(image, error);
}

static void write_word(FILE *file, size_t value) {
    uint32_t word = (uint32_t)value;
    file_write_words(file, &word, 1);
}

static bool write_arrays(FILE *file, const Gltf *gltf, Progress *progress, Error *error) {
    for (int i = 0; i < gltf->accessor_count; i++) {
        const uint32_t *words = gltf->accessors[i].data;
        size_t left = words_in(&gltf->accessors[i]);
        while (left > 0) {
            size_t count = left < WORDS_PER_REPORT ? left : WORDS_PER_REPORT;
            file_write_words(file, words, count);
            if (!progress_advance(progress, 4 * (double)count / (double)gltf->buffer_size, error))
                return false;
            words += count;
            left -= count;
        }
    }
    return true;
}

// Chunks are padded to four bytes: JSON with spaces, and the buffer with zeros.
static bool write_chunks(FILE *file, const Gltf *gltf, const Capture *json, Progress *progress,
                         Error *error) {
    size_t json_padding = -json->size % 4;
    size_t buffer_padding = -gltf->buffer_size % 4;
    size_t total = HEADERS_SIZE + json->size + json_padding + gltf->buffer_size + buffer_padding;
    if (!check_bytes((double)total, error))
        return false;
    fputs("glTF", file);
    write_word(file, GLTF_VERSION);
    write_word(file, total);

    write_word(file, json->size + json_padding);
    fprintf(file, "JSON%s%*s", json->data, (int)json_padding, "");

    write_word(file, gltf->buffer_size + buffer_padding);
    fwrite("BIN", 4, 1, file);
    if (!write_arrays(file, gltf, progress, error))
        return false;
    for (int i = 0; i < gltf->image_count; i++)
        fwrite(gltf->images[i].data, 1, gltf->images[i].size, file);
    fwrite("\0\0", 1, buffer_padding, file);
    return true;
}

static bool encode_and_write(FILE *file, Gltf *gltf, Capture *json, Progress *progress,
                             Error *error) {
    if (!add_image(gltf, &gltf->mesh->texture, error))
        return false;
    if (!add_image(gltf, &gltf->mesh->normal_map, error))
        return false;
    if (!describe(gltf, json, error))
        return false;
    return write_chunks(file, gltf, json, progress, error);
}

bool glb_write(FILE *file, const Mesh *mesh, Progress *progress, Error *error) {
    Gltf gltf = {.mesh = mesh};
    Capture json = {0};
    bool ok = encode_and_write(file, &gltf, &json, progress, error);
    capture_free(&json);
    for (int i = 0; i < gltf.image_count; i++)
        capture_free(&gltf.images[i]);
    return ok;
}

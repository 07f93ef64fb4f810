#include "support.h"

static void write_bytes(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    require(file);
    require(fwrite(data, 1, size, file) == size);
    require(fclose(file) == 0);
}

// A seed is named by a hash of its bytes, so that each is kept once.
void keep_seed(const void *data, size_t size) {
    const char *folder = getenv("TERRAMORPH_SEEDS");
    if (!folder)
        return;
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = (hash + ((const uint8_t *)data)[i] + 1) * 0x100000001B3U;
    char name[32];
    snprintf(name, sizeof name, "%llx", (unsigned long long)hash);
    write_bytes(path_join(folder, name).text, data, size);
}

void write_file(const char *path, const void *data, size_t size) {
    keep_seed(data, size);
    write_bytes(path, data, size);
}

void write_text(const char *path, const char *text) {
    write_file(path, text, strlen(text));
}

uint8_t *read_file(const char *path, size_t *size) {
    File file;
    Error error;
    assert_ok(file_open(&file, path, &error), error);
    uint8_t *data = file_read_all(&file, &error);
    assert_ok(data, error);
    *size = file.size;
    file_close(&file);
    return data;
}

void write_heights_png(const char *path, const float *heights, int cols, int rows, double white) {
    Picture picture = {.cols = cols, .rows = rows, .channels = 1, .white = 65535};
    Error error;
    assert_ok(picture_allocate(&picture, &error), error);
    for (size_t i = 0; i < area_of(cols, rows); i++)
        picture_set_sample(&picture, i, (unsigned)lround(heights[i] / white * 65535));
    FILE *file = fopen(path, "wb");
    require(file);
    assert_ok(png_write(file, &picture, &error), error);
    fclose(file);
    picture_free(&picture);
}

void write_rugged_png(const char *path, int cols, int rows) {
    float *heights = rugged_heights(cols, rows, 1);
    write_heights_png(path, heights, cols, rows, 1);
    free(heights);
}

void write_r32(const char *path, const float *heights, size_t count) {
    write_file(path, heights, count * sizeof *heights);
}

Picture read_picture(const char *path) {
    size_t size;
    uint8_t *data = read_file(path, &size);
    Bytes bytes = {.data = data, .size = size};
    const PictureFormat *format = picture_format(bytes);
    require(format);
    Picture picture = {0};
    Error error;
    assert_ok(format->decode(bytes, &picture, &error), error);
    free(data);
    return picture;
}

void write_level(const char *path, float level) {
    write_heights_png(path, (float[]){level, level, level, level}, 2, 2, 1);
}

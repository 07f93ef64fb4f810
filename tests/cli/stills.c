// Stills that are written a band of rows at a time.
#include "formats/pfm.h"
#include "support.h"

TEST(bands_of_a_pfm_go_bottom_row_first) {
    const float values[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    FILE *file = fopen("a.pfm", "wb");
    require(file);
    PfmWriter writer = pfm_begin(file, 2, 5);
    Error error;
    assert_ok(pfm_write_rows(&writer, values, 0, 2, &error), error);
    assert_ok(pfm_write_rows(&writer, values + 4, 2, 3, &error), error);
    fclose(file);

    static const char header[] = "Pf\n2 5\n-1.0\n";
    const float stored[] = {9, 10, 7, 8, 5, 6, 3, 4, 1, 2};
    size_t size;
    uint8_t *bytes = read_file("a.pfm", &size);
    assert_int_equal(size, strlen(header) + sizeof stored);
    assert_memory_equal(bytes, header, strlen(header));
    assert_memory_equal(bytes + strlen(header), stored, sizeof stored);
    free(bytes);
}

enum { TALL_COLS = 8, TALL_ROWS = 9000 };

// From the top, a pixel is a sample, and the ground rises by a centimetre in each row southward.
TEST(a_tall_still_and_its_depth_have_every_row_in_its_place) {
    float *heights = calloc(area_of(TALL_COLS, TALL_ROWS), sizeof *heights);
    require(heights);
    for (int row = 0; row < TALL_ROWS; row++)
        for (int col = 0; col < TALL_COLS; col++)
            heights[index_of(col, row, TALL_COLS)] = row % 1000 == 500 ? NAN : 0.01F * (float)row;
    write_r32("a.r32", heights, area_of(TALL_COLS, TALL_ROWS));
    shell(0,
          "terramorph render a.r32 --raw %dx%d --size %dx%d --cell 1 --top --mode normals "
          "--depth d.pfm -o a.png",
          TALL_COLS, TALL_ROWS, TALL_COLS, TALL_ROWS);

    size_t size;
    size_t data_bytes = sizeof(float) * area_of(TALL_COLS, TALL_ROWS);
    uint8_t *pfm = read_file("d.pfm", &size);
    float *depths = memcpy(heights, pfm + size - data_bytes, data_bytes);
    float north_m = depths[index_of(4, TALL_ROWS - 1, TALL_COLS)];
    Picture picture = read_picture("a.png");
    assert_int_equal(picture.rows, TALL_ROWS);
    for (int row = 0; row < TALL_ROWS; row++) {
        int from_void = abs(row % 1000 - 500);
        if (from_void == 1)
            continue; // on the edge of the hole
        float depth_m = depths[index_of(4, TALL_ROWS - 1 - row, TALL_COLS)];
        assert_near(depth_m, from_void == 0 ? 0 : north_m - 0.01 * row, 1e-4 * north_m);
        assert_int_equal(pixel_at(&picture, 4, row)[1], from_void == 0 ? 0 : 255);
    }
    picture_free(&picture);
    free(pfm);
    free(heights);
}

TEST(a_full_disk_is_named_for_the_depth_too) {
    const Run *run = shell(1, "ulimit -f 64; MESA_SHADER_CACHE_DISABLE=true terramorph render "
                              "--size 200x200 --at 0 --mode normals --depth d.pfm -o a.png");
    assert_contains(run->err, "d.pfm: cannot write: File too large");
    assert_string_equal(shell(0, "ls -A")->out, "");
}

RUN_TESTS(CASE(bands_of_a_pfm_go_bottom_row_first),
          CASE(a_tall_still_and_its_depth_have_every_row_in_its_place),
          CASE(a_full_disk_is_named_for_the_depth_too))

// Exporting a page, short of opening it; tests/web does that.
#include "jobs/export/export.h"
#include "support.h"

static bool has_viewer(void) {
    Error ignored;
    return export_check_pages("", &ignored);
}

// A build with no viewer must say so, and that is all there is to test of it.
static bool refuses_pages(void) {
    if (has_viewer())
        return false;
    assert_contains(shell(1, "terramorph export -o a.html")->err,
                    "a.html: this build has no viewer for pages; install emscripten");
    assert_false(file_exists("a.html"));
    return true;
}

static void write_noise(const char *path, int side) {
    size_t count = area_of(side, side);
    float *heights = malloc(count * sizeof *heights);
    require(heights);
    for (size_t i = 0; i < count; i++)
        heights[i] = (float)random_between(0, 900);
    write_r32(path, heights, count);
    free(heights);
}

TEST(even_noise_is_fit_to_mail) {
    if (refuses_pages())
        return;
    write_noise("a.r32", 1025);
    write_noise("b.r32", 1025);
    const Run *run = shell(0, "terramorph export a.r32 b.r32 --cell 4 --detail 50 -o a.html");
    assert_string_equal(run->err, "");
    assert_contains(run->out, "1025 x 1025");
    assert_between(number_after(run->out, "rounded by"), 0.1, 1);
    assert_between((double)file_stamp("a.html").size, 4e6, 6e6);
}

TEST(larger_maps_are_reduced_with_a_notice) {
    if (refuses_pages())
        return;
    float *level = calloc(area_of(2050, 1100), sizeof *level);
    require(level);
    write_r32("a.r32", level, area_of(2050, 1100));
    free(level);
    const char *command = "terramorph export a.r32 --raw 2050x1100:f32 --size 64x36 -o a.html";
    const Run *run = shell(0, "%s", command);
    assert_contains(run->err, "reduced from 2050 x 1100 to 1978 x 1061");
    assert_contains(run->err, "give --max-size, up to 2050");
    run = shell(0, "%s --max-size 41", command);
    assert_string_equal(run->err, "");
    assert_contains(run->out, "41 x 22");
}

TEST(it_needs_no_opengl_and_names_no_folder) {
    if (refuses_pages())
        return;
    shell(0, "mkdir secret");
    write_rugged_png("secret/a.png", 30, 20);
    const Run *run = shell(0, "__EGL_VENDOR_LIBRARY_FILENAMES=none terramorph export secret/a.png "
                              "--texture secret/a.png --size 64x36 -o a.html");
    assert_contains(run->err, "there is no OpenGL here, so its still is a plan");
    shell(1, "sed -n '/id=\"scene/,/id=\"program/p' a.html | sed 's/<[^>]*>//g' | base64 -d | "
             "cat - a.html | grep -a secret");
    shell(0, "sed -n '/id=\"scene/,/id=\"program/p' a.html | sed 's/<[^>]*>//g' | base64 -d | "
             "grep -a a.png");
}

TEST(the_options_of_a_view_are_for_pages_alone) {
    assert_contains(shell(2, "terramorph export --sun 10,20 -o a.glb")->err,
                    "--sun: export takes it only for a page");
    assert_contains(shell(2, "terramorph export --tiles 2x2 -o a.html")->err, "takes no --tiles");
    assert_contains(shell(2, "terramorph export --fill-holes 4 -o a.html")->err, "made-up ground");
    write_text("scene.txt", "--layer missing.png --wipe 0.5");
    shell(0, "terramorph export --scene scene.txt -o a.png");
    if (has_viewer())
        assert_contains(shell(1, "terramorph export --scene scene.txt -o a.html")->err,
                        "missing.png");
}

RUN_TESTS(CASE(even_noise_is_fit_to_mail), CASE(larger_maps_are_reduced_with_a_notice),
          CASE(it_needs_no_opengl_and_names_no_folder),
          CASE(the_options_of_a_view_are_for_pages_alone))

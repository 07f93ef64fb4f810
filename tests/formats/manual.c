// The commands that the README and the manual show.
#include "loaded.h"

// Each runs as written, but pictures are made tiny, and bench stands in for the window. A build
// with no Emscripten may refuse a page.
static const char SHRINK[] =
    "terramorph() { case $* in export*.html*)\n"
    "  command terramorph \"$@\" --size 48x27 2>said || grep 'has no viewer' said; return ;;\n"
    "esac; case ${1-} in\n"
    "  render) command terramorph \"$@\" --size 48x27 --fps 0.5 ;;\n"
    "  bench) command terramorph \"$@\" --size 48x27 --frames 1 --speed 20 ;;\n"
    "  info | probe | diff | profile | export | --help) command terramorph \"$@\" ;;\n"
    "  *) terramorph bench \"$@\" ;;\n"
    "esac; }\n";

static void write_inputs(void) {
    write_plane("a.asc", 40, 30, 10, 500000, 5000000);
    write_rugged_png("pass1.png", 40, 30);
    write_rugged_png("pass2.png", 40, 30);
    shell(0, "gdal_translate -q -a_srs EPSG:32610 a.asc before.tif && "
             "gdal_translate -q -scale 0 100 0 90 before.tif after.tif && "
             "cp after.tif later.tif && convert pass1.png photo.jpg");
    shell(0, "cp '%s'/tests/kept/* .", SOURCE_DIR);
    write_text("zones.geojson", "{\"type\": \"Polygon\", \"coordinates\": [[[500050, 5000050], "
                                "[500200, 5000050], [500200, 5000200], [500050, 5000050]]]}");
}

TEST(every_documented_command_works) {
    write_inputs();
    write_text("script", SHRINK);
    shell(0,
          "awk '/^```/ { on = $0 == \"```sh\"; next } on && "
          "!/^(\\.\\/run|cmake|sudo|tests\\/|npm|SOAK|\\()/' "
          "'%s/README.md' '%s'/docs/*.md >>script && sh -ex script",
          SOURCE_DIR, SOURCE_DIR);
    assert_between(strtod(shell(0, "grep -c '^terramorph ' script")->out, NULL), 15, 100);
    shell(0, "test -s change.tif && test -s morph.glb && test -s talk.mp4");

    double whole_m3 = diff_value("before.tif after.tif", "loss_m3");
    assert_true(whole_m3 > 0);
    assert_near(json_value(shell(0, "cat total.json")->out, "loss_m3"), whole_m3, 1e-9 * whole_m3);
}

TEST(every_link_leads_to_a_file) {
    const Run *run = shell(
        0,
        "cd '%s'; for page in README.md docs/*.md; do grep -o '](\\([^)#]*\\)' $page | cut -c3- | "
        "while read -r link; do test -e \"$(dirname $page)/$link\" || echo \"$page: $link\"; done; "
        "done",
        SOURCE_DIR);
    assert_string_equal(run->out, "");
}

RUN_TESTS(CASE(every_documented_command_works), CASE(every_link_leads_to_a_file))

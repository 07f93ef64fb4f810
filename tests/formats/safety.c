// Writing one file never harms another, nor changes how it reads.
#include "formats/source.h"
#include "loaded.h"

TEST(an_input_is_kept_however_indirect) {
    shell(0, "mkdir tiles vrt");
    write_tiff("tiles/a.tif", 2, "1 2 3 4", "");
    write_tiff("b.tif", 2, "5 6 7 8", "");
    shell(0,
          "cp tiles/a.tif kept && gdalbuildvrt -q one.vrt tiles/a.tif && gdalbuildvrt -q two.vrt "
          "one.vrt && gdalwarp -q two.vrt warped.vrt && gdalbuildvrt -q vrt/three.vrt warped.vrt "
          "&& sed 's|.1.>tiles/a|\"0\">GTIFF_DIR:1:tiles/a|' one.vrt >vrt/page.vrt");
    static const char *const maps[] = {"two.vrt", "warped.vrt", "vrt/three.vrt", "vrt/page.vrt",
                                       "tiles"};
    for (int i = 0; i < COUNT_OF(maps); i++)
        assert_contains(shell(1, "terramorph diff %s b.tif -o tiles/a.tif", maps[i])->err,
                        "is one of the inputs");
    assert_contains(
        shell(1, "ln -s tiles/new.tif link.tif; terramorph diff tiles b.tif -o link.tif")->err,
        "would become a tile");
    assert_contains(shell(1, "zip -q packed.zip b.tif && mv packed.zip packed.tif && "
                             "terramorph export packed.tif -o packed.tif")
                        ->err,
                    "is one of the inputs");
    assert_string_equal(shell(0, "cmp kept tiles/a.tif && ls -A tiles")->out, "a.tif\n");
    shell(0, "sed s/one.vrt/self.vrt/ two.vrt >self.vrt");
    assert_contains(refused("self.vrt"), "self.vrt");
}

TEST(a_sidecar_changes_no_other_raw_file) {
    write_r32("land.r32", (float[]){10, 20, 30, 40}, 4);
    // As many bytes as the input has, so that it could be misread.
    shell(0, "terramorph export land.r32 --size 4x2 -o land.r16");
    assert_heights(loaded("land.r32 --cell 1"), 0, 10, 20, 30, 40);
    assert_string_equal(said(), "");
    assert_int_equal(loaded("land.r16")->grid.cols, 4);
    shell(0, "terramorph export land.r32 --size 2x4 -o land.r16 && "
             "terramorph export land.r32 --size 2x4 -o land.raw");
    assert_contains(shell(1, "terramorph export land.r32 -o land.raw")->err,
                    "land.json, which land.r16 needs");

    write_file("hill.raw", (uint16_t[16]){0, 1}, 32);
    assert_contains(shell(0, "terramorph export hill.raw --size 8x2 -o hill.r16")->err,
                    "--raw 8x2:u16");
    assert_int_equal(loaded("hill.raw")->grid.cols, 4);

    write_r32("own.r32", (float[]){10, 20, 30, 40, 50, 60}, 6);
    write_text("own.json", "{\"width\": 3, \"height\": 2, \"bbp\": 32}");
    shell(0, "terramorph export own.r32 --size 5x5 -o own.r16");
    assert_heights(loaded("own.r32"), 0, 10, 20, 30, 40, 50, 60);
    assert_int_equal(loaded("own.r16")->grid.cols, 5);
}

TEST(an_old_world_file_or_header_misplaces_no_export) {
    write_rugged_png("a.png", 9, 9);
    write_tiff("placed.tif", 2, "1 2 3 4", "");
    write_text("out.TFW", "1\n0\n0\n-1\n600000\n4000000\n");
    write_text("out.hdr", "ENVI\n");
    assert_contains(shell(1, "terramorph export a.png -o out.tif")->err, "old out.TFW");
    assert_contains(shell(1, "terramorph diff a.png a.png -o out.tif")->err, "old out.TFW");
    assert_contains(shell(1, "terramorph export a.png -o out.raw")->err, "old out.hdr");
    assert_contains(shell(0, "terramorph export placed.tif -o out.tif")->err, "a GIS may");
    assert_near(loaded("out.tif")->grid.cell_x, 10, 0);
    assert_string_equal(shell(0, "LC_ALL=C ls -A")->out,
                        "a.png\nout.TFW\nout.hdr\nout.tif\nplaced.tif\n");
}

TEST(a_material_replaces_only_its_own) {
    write_rugged_png("a.png", 9, 9);
    write_text("my_map.mtl", "precious\n");
    const Run *run =
        shell(0, "for name in 'my map' 'my map' my_map; do terramorph export a.png "
                 "--texture a.png -o \"$name.obj\" >/dev/null || exit; done; "
                 "cat my_map.mtl; grep -h mtllib 'my map.obj' my_map.obj; ls *.mtl | wc -l");
    assert_string_equal(run->out, "precious\nmtllib my_map-2.mtl\nmtllib my_map-3.mtl\n3\n");
}

TEST(a_link_is_written_through_even_if_it_dangles) {
    shell(
        0,
        "mkdir a b; ln -s ../b/middle a/out.png; ln -s real.png b/middle; ln -s loop.png loop.png; "
        "terramorph export -o a/out.png && test -L a/out.png && test -L b/middle");
    assert_int_equal(loaded("b/real.png")->grid.cols, 192);
    shell(0, "! terramorph export -o loop.png && test -L loop.png");
}

TEST(a_failed_write_gives_its_true_cause) {
    static const char *const names[] = {"a.r16", "a.png", "a.obj", "a.glb", "a.tif"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_contains(shell(1, "ulimit -f 8; terramorph export -o %s", names[i])->err,
                        "cannot write: File too large\n");
    assert_contains(shell(1, "yes 0 0 | timeout 60 terramorph probe >/dev/full")->err,
                    "standard output: No space left");
}

TEST(a_measurement_on_a_reduced_grid_says_so) {
    write_rugged_png("a.png", 40, 40);
    const Run *run = shell(0, "terramorph diff a.png a.png --max-size 9 --json");
    assert_contains(run->err, "a grid reduced to 9 x 9 by averaging");
    assert_contains(run->err, "leave out --max-size");
    assert_contains(run->out, "\"sampled\": true");
    assert_contains(shell(0, "terramorph diff a.png a.png --max-size 9")->out,
                    "from a reduced grid");
    assert_string_equal(shell(0, "terramorph diff a.png a.png --max-size 40")->err, "");
}

TEST(a_map_past_a_limit_is_refused_with_a_way_round_that_works) {
    write_text("huge.pgm", "P5 20000 20000 255 ");
    const char *refusal = refused("huge.pgm --max-size 100");
    assert_contains(refusal, "limit of 300 million");
    assert_contains(refusal, "convert it to TIFF");
    assert_null(strstr(refusal, "--"));
    shell(0, "gdal_create -q -outsize 20000 20000 -co SPARSE_OK=YES -co TILED=YES huge.tif && "
             "gdal_create -q -outsize 1048577 2 -co SPARSE_OK=YES long.tif && "
             "gdal_translate -q -srcwin 0 0 1048576 2 long.tif part.tif");
    assert_int_equal(loaded("huge.tif --crop -5,-5,5,5")->grid.cols, 10);
    assert_contains(refused("long.tif"), "limit of 1,048,576 a side; cut it into smaller maps");
    assert_int_equal(loaded("part.tif")->grid.cols, MAX_SIDE);
}

RUN_TESTS(CASE(an_input_is_kept_however_indirect), CASE(a_sidecar_changes_no_other_raw_file),
          CASE(an_old_world_file_or_header_misplaces_no_export),
          CASE(a_material_replaces_only_its_own),
          CASE(a_link_is_written_through_even_if_it_dangles),
          CASE(a_failed_write_gives_its_true_cause),
          CASE(a_map_past_a_limit_is_refused_with_a_way_round_that_works),
          CASE(a_measurement_on_a_reduced_grid_says_so))

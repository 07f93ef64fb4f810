// Units, coordinate systems and the common grid.
#include "loaded.h"

#define SMALL                                                                                      \
    "ncols 3\nnrows 2\nxllcorner 6\nyllcorner 59.99\ncellsize 0.01\n100 200 300\n400 500 600\n"

// Places a.asc, which is 40 x 30, in UTM zone 10 by a geotransform.
static void write_vrt(const char *name, const char *transform, const char *band) {
    char text[600];
    snprintf(text, sizeof text,
             "<VRTDataset rasterXSize='40' rasterYSize='30'>"
             "<SRS>EPSG:32610</SRS><GeoTransform>%s</GeoTransform>"
             "<VRTRasterBand dataType='Float32' band='1'>%s"
             "<SimpleSource><SourceFilename>a.asc</SourceFilename></SimpleSource>"
             "</VRTRasterBand></VRTDataset>",
             transform, band);
    write_text(name, text);
}

TEST(cells_are_ground_metres) {
    need_program("gdal_translate");
    write_text("a.asc", SMALL);
    assert_near(loaded("a.asc")->grid.cell_x, 558.0, 0.1);
    assert_contains(said(), "taken as degrees; if they are metres, give --cell 0.01");
    shell(0, "gdal_translate a.asc web.tif -a_srs EPSG:3857 -a_ullr 0 8399748 30 8399728 && "
             "gdal_translate a.asc feet.tif -a_srs EPSG:2227 -a_ullr 6e6 2000020 6000030 2e6");
    assert_near(loaded("web.tif")->grid.cell_z, 5, 0.02);
    assert_near(loaded("feet.tif")->grid.cell_x, 3.048006, 1e-6);
    assert_near(loaded("feet.tif")->top_m, 182.8804, 1e-4);
    assert_contains(said(), "--units m");
}

TEST(vertical_units_scales_and_voids_come_from_the_file) {
    need_program("gdal_translate");
    write_text("a.asc", SMALL);
    shell(0, "t='gdal_translate a.asc -a_ullr 0 20 30 0'; $t compound.tif -a_srs EPSG:26910+8228 "
             "&& $t scaled.tif -ot UInt16 -a_scale 0.1 -a_offset 500 -a_nodata 300");
    assert_near(loaded("compound.tif")->top_m, 182.88, 1e-4);
    assert_heights(loaded("scaled.tif"), 1e-4, 510, 520, NAN, 540, 550, 560);
    assert_heights(loaded("scaled.tif --nodata 400 --units ft"), 1e-4, 155.448, 158.496, NAN, NAN,
                   167.64, 170.688);
    shell(0, "gdal_translate scaled.tif masked.tif -a_nodata none -mask mask");
    assert_int_equal(void_count(loaded("masked.tif")), 1);
    write_plane("a.asc", 40, 30, 10, 500000, 5000000);
    write_vrt("a.vrt", "0,1,0,0,0,-1", "<UnitType>fathoms</UnitType>");
    assert_contains(refused("a.vrt"), "'fathoms', is not understood; give --units");
    write_file("b.r32", (float[]){5, -3.4028235e38F, 6, 7}, 16);
    assert_heights(loaded("b.r32 --nodata -3.4e38"), 0, 5, NAN, 6, 7);
}

TEST(maps_meet_on_the_finest_lattice_of_their_overlap) {
    need_program("gdalwarp");
    write_plane("a.asc", 40, 30, 30, 500000, 5000000);
    write_plane("b.asc", 150, 100, 10, 500304, 4999797);
    const Terrain *terrain = loaded("a.asc b.asc");
    assert_true(terrain->grid.cols == 87 && terrain->grid.rows == 79 && terrain->grid.cell_x == 10);
    assert_int_equal(check_plane(terrain, 1e-4), 87 * 79);
    assert_near(loaded("a.asc b.asc --cell 60")->grid.cell_z, 20, 1e-9);

    shell(0,
          "gdal_translate a.asc a.tif -a_srs EPSG:32610 -mo AREA_OR_POINT=Point && gdalwarp a.tif "
          "c.tif -t_srs EPSG:4326 -r bilinear -et 0 -wo XSCALE=1 -wo YSCALE=1 -dstnodata -9999");
    assert_int_equal(check_plane(loaded("a.tif c.tif --crop 500100,5000100,501000,5000700"), 0.01),
                     30 * 20);
    write_plane("far.asc", 9, 9, 10, 600000, 5000000);
    assert_contains(refused("a.asc far.asc"), "far.asc: does not overlap");
}

TEST(south_up_and_rotated_grids_are_turned_north_up) {
    write_plane("a.asc", 40, 30, 10, 500000, 5000000);
    write_vrt("south.vrt", "499995,10,0,4999995,0,10", "");
    assert_near(sample_m(loaded("south.vrt"), 0, 0), 100, 1e-4);
    assert_near(sample_m(loaded("a.asc --flip"), 0, 0), 100, 1e-4);
    write_vrt("turned.vrt", "0,8,6,0,6,-8", "");
    const Terrain *terrain = loaded("turned.vrt");
    Surface surface = surface_at(terrain, 1, 1);
    Ground ground;
    require(surface_ground(&surface, 0, 0, &ground));
    assert_near(ground.slope.x, 0.1 * 0.8 - 0.2 * 0.6, 1e-4);
    assert_near(-ground.slope.z, 0.1 * 0.6 + 0.2 * 0.8, 1e-4);
    assert_near((double)(grid_samples(&terrain->grid) - void_count(terrain)), 39 * 29, 30);
}

TEST(a_sample_is_void_if_its_nearest_is) {
    write_text(
        "a.asc",
        "ncols 3\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 300\nnodata_value 0\n1 4 0\n1 4 7\n");
    write_plane("b.asc", 7, 4, 100, 0, 0);
    assert_heights(loaded("a.asc b.asc"), 1e-6, 1, 2, 3, 4, 5, NAN, NAN, 1, 2, 3, 4, 5, NAN, NAN, 1,
                   2, 3, 4, 5, 6, 7, 1, 2, 3, 4, 5, 6, 7);
}

TEST(a_box_of_a_huge_file_is_read_alone) {
    need_program("gdal_translate");
    write_plane("a.asc", 41, 41, 1000, 500000, 5000000);
    shell(0, "gdal_translate a.asc huge.vrt -r bilinear -outsize 410000 410000");
    const Terrain *terrain = loaded("huge.vrt --crop 510000,5010000,510100,5010100 --max-size 20");
    assert_int_equal(check_plane(terrain, 0.01), 400);
    assert_true(terrain->facts[0].is_partial);
    write_plane("far.asc", 3, 3, 0.5, 1100000, 5000000);
    assert_contains(refused("a.asc far.asc --extent union"),
                    "limit of 1,048,576 a side; use --max-size");
}

TEST(overviews_are_looked_at_but_never_measured) {
    need_program("gdal_create");
    // Only the overview holds the 7s.
    shell(0, "gdal_create a.tif -outsize 6000 6000 -co SPARSE_OK=YES -co TILED=YES && "
             "gdal_create -of GTiff a.tif.ovr -outsize 1500 1500 -burn 7");
    assert_heights(loaded("a.tif --max-size 2 --units m"), 0, 0, 0, 0, 0);
    Terrain preview;
    load_terrain(&preview, LOAD_PREVIEW, "a.tif --units m");
    assert_true(preview.is_preview);
    assert_near(sample_m(&preview, 0, 12345), 7, 0);
    terrain_free(&preview);
}

TEST(the_finest_map_sets_the_lattice_in_any_crs) {
    need_program("gdalwarp");
    write_plane("a.asc", 40, 30, 30, 500000, 5000000);
    write_plane("b.asc", 150, 100, 2, 500304, 5000297);
    shell(0, "gdal_translate -q -a_srs EPSG:32610 b.asc fine.tif && gdalwarp -q -s_srs EPSG:32610 "
             "-t_srs EPSG:4326 -r bilinear -et 0 -dstnodata -9999 a.asc coarse.tif");
    const Grid *grid = &loaded("coarse.tif fine.tif")->grid;
    assert_near(grid->cell_x, 2, 0.1);
    assert_near(grid->cell_z, 2, 0.1);
    double area_m2 = diff_value("fine.tif coarse.tif", "area_m2");
    assert_near(area_m2, 150 * 100 * 4, 0);
    assert_near(diff_value("coarse.tif fine.tif", "area_m2"), area_m2, 0.025 * area_m2);
}

TEST(an_overview_does_not_change_the_chosen_cell) {
    write_plane("a.asc", 8, 8, 1, 500000, 5000000);
    shell(0, "gdal_translate -q -outsize 6000 6000 -ot Int16 -co PROFILE=BASELINE -co "
             "COMPRESS=PACKBITS a.asc a.tif && rm *.aux.xml");
    double cell_m = loaded("a.tif --max-size 50")->grid.cell_x;
    shell(0, "gdaladdo -q a.tif 64");
    assert_near(loaded("a.tif --max-size 50")->grid.cell_x, cell_m, 1e-9);
}

TEST(another_file_s_header_does_not_claim_a_raw_file) {
    write_plane("a.asc", 3, 2, 10, 500000, 5000000);
    shell(0, "gdal_translate -q -of ENVI -ot Byte a.asc a.img");
    write_file("a.r16", "\1\0\2\0\3\0\4\0", 8);
    shell(0, "cp a.r16 a.raw");
    assert_heights(loaded("a.r16 --height 65535"), 1e-4, 1, 2, 3, 4);
    assert_heights(loaded("a.raw --raw 2x2 --height 65535"), 1e-4, 1, 2, 3, 4);
}

RUN_TESTS(CASE(an_overview_does_not_change_the_chosen_cell),
          CASE(another_file_s_header_does_not_claim_a_raw_file), CASE(cells_are_ground_metres),
          CASE(vertical_units_scales_and_voids_come_from_the_file),
          CASE(maps_meet_on_the_finest_lattice_of_their_overlap),
          CASE(south_up_and_rotated_grids_are_turned_north_up),
          CASE(a_sample_is_void_if_its_nearest_is), CASE(a_box_of_a_huge_file_is_read_alone),
          CASE(overviews_are_looked_at_but_never_measured),
          CASE(the_finest_map_sets_the_lattice_in_any_crs))

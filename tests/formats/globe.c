// Lengths and areas that are true on the ground, and maps that meet round the globe.
#include "loaded.h"

// A level map of 40 x 30 cells. `box` is its west, north, east and south edges.
static void write_level_grid(const char *path, const char *crs, const char *box) {
    shell(0, "gdal_create -q -ot Float32 -outsize 40 30 -burn 100 -a_srs '%s' -a_ullr %s %s", crs,
          box, path);
}

// By another method than ours: the shoelace formula on the outline, in an equal-area projection.
static double area_of_outline(const char *crs, const char *box, const char *ellipsoid) {
    const Run *run = shell(
        0,
        "echo %s | awk '{ for (i = 0; i < 800; i++) { t = i %% 200 / 200; side = int(i / 200); "
        "u = side == 0 ? t : side == 1 ? 1 : side == 2 ? 1 - t : 0; "
        "v = side == 0 ? 0 : side == 1 ? t : side == 2 ? 1 : 1 - t; "
        "printf \"%%.12g %%.12g\\n\", $1 + u * ($3 - $1), $2 + v * ($4 - $2) } }' | "
        "gdaltransform -s_srs '%s' -t_srs '+proj=laea %s' | awk 'NR == 1 { a = $1; b = $2 } "
        "{ sum += x * ($2 - b) - y * ($1 - a); x = $1 - a; y = $2 - b } "
        "END { printf \"%%.12g\", sum / 2 }'",
        box, crs, ellipsoid);
    return fabs(strtod(run->out, NULL));
}

TEST(areas_are_true_in_any_projection_and_on_any_planet) {
    static const char *const cases[][3] = {
        {"EPSG:3395", "1000000 8362698 1004000 8359698", "+ellps=WGS84"},
        {"EPSG:3857", "0 12000000 4000000 6000000", "+ellps=WGS84"},
        {"EPSG:3413", "-600000 -600000 1400000 -2100000", "+ellps=WGS84 +lat_0=90"},
        {"EPSG:3031", "-20000 15000 20000 -15000", "+ellps=WGS84 +lat_0=-90"},
        {"EPSG:3978", "0 3500000 4000 3497000", "+ellps=GRS80 +lat_0=90"},
        {"ESRI:54008", "8000000 6000000 8040000 5970000", "+ellps=WGS84 +lon_0=120"},
        {"EPSG:4807", "1 55 3 53.5", "+a=6378249.2 +b=6356515"},
        {"ESRI:104905", "10 45.3 10.4 45", "+a=3396190 +b=3376200"},
        {"+proj=eqc +R=1737400", "0 1800000 4000 1797000", "+R=1737400"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_level_grid("a.tif", cases[i][0], cases[i][1]);
        double want = area_of_outline(cases[i][0], cases[i][1], cases[i][2]);
        assert_near(diff_value("a.tif a.tif --offset 1,0", "loss_m3"), want, 2e-4 * want);
    }
}

TEST(each_cell_has_its_own_area) {
    // The change is all in the southern row, where a degree is twice as wide.
    write_tiff("a.tif", 2, "0 0 0 0", "-a_srs '+proj=longlat +R=1000' -a_ullr 0 90 2 -30");
    write_tiff("b.tif", 2, "0 0 1 1", "-a_srs '+proj=longlat +R=1000' -a_ullr 0 90 2 -30");
    double want = 2 * radians(1) * radians(60) * 1e6;
    assert_near(diff_value("a.tif b.tif", "gain_m3"), want, 1e-4 * want);
    assert_near(diff_value("a.tif b.tif", "area_m2"), 1.5 * want, 1e-4 * want);
    assert_near(diff_value("a.tif b.tif --cell 3", "area_m2"), 36, 1e-9);
}

TEST(a_projection_that_is_nearly_true_keeps_its_units) {
    write_level_grid("a.tif", "EPSG:32610", "200000 5000300 200400 5000000");
    assert_near(loaded("a.tif")->grid.cell_x, 10, 0);
    assert_string_equal(said(), "");
    write_level_grid("a.tif", "EPSG:3395", "0 8362849 400 8362549");
    assert_near(loaded("a.tif")->grid.cell_x, 5.0126, 1e-3);
    assert_contains(said(), "measured on the ground");
}

// Heights that are the same wherever the longitude is, in cells of so many degrees.
static void write_longitudes(const char *path, double west, int cols, double cell) {
    FILE *file = fopen(path, "w");
    require(file);
    fprintf(file, "ncols %d\nnrows %d\nxllcorner %f\nyllcorner -18\ncellsize %f\n", cols,
            (int)(2 / cell), west, cell);
    for (int i = 0; i < cols * (int)(2 / cell); i++)
        fprintf(file, "%.4f\n", 1000 * sin(radians(west + (i % cols + 0.5) * cell)));
    fclose(file);
}

static void assert_meet(const char *maps, double samples) {
    const char *json = shell(0, "terramorph diff --json %s", maps)->out;
    assert_between(json_value(json, "samples"), samples, 1.1 * samples);
    assert_between(json_value(json, "rmse_m"), 0, 0.05);
}

TEST(longitudes_360_degrees_apart_are_one_place) {
    write_longitudes("west.asc", -180, 360, 1);
    write_longitudes("east.asc", 0, 360, 1);
    write_longitudes("over.asc", 178, 40, 0.1);
    write_longitudes("under.asc", -182, 40, 0.1);
    assert_meet("west.asc east.asc", 720);
    assert_meet("over.asc under.asc", 800);
    shell(0, "for map in *.asc; do gdal_translate -q -a_srs EPSG:4326 $map ${map%%.asc}.tif; done; "
             "gdalwarp -q -r bilinear -dstnodata -9999 -t_srs EPSG:32760 -tr 5000 5000 east.tif "
             "-te 580000 7990000 1060000 8250000 utm.tif");
    assert_meet("east.tif west.tif", 720);
    assert_meet("over.tif under.tif", 800);
    // The survey crosses the edge of the world map, whose samples end at 16.5 and 17.5 south.
    assert_meet("west.tif over.tif", 400);
    assert_meet("under.tif west.tif", 400);
    assert_int_equal(loaded("west.tif over.tif")->grid.cols, 40);
    assert_meet("west.tif east.tif --crop 170,-20,190,0", 40);
    // The UTM map is twice as fine, so it halves the cells.
    assert_near(diff_value("over.tif utm.tif", "samples"), 79 * 39, 10);
    assert_near(diff_value("under.tif utm.tif", "area_m2"),
                diff_value("utm.tif under.tif", "area_m2"), 8e9);
    assert_near(terrain_coordinates(loaded("under.tif over.tif"), 0, 0).x, -180, 1e-6);
}

TEST(metres_do_not_wrap_but_a_cylinder_does) {
    write_text("a.asc", "ncols 2\nnrows 2\nxllcenter -122\nyllcenter 0\ncellsize 9\n1 2 3 4\n");
    write_text("b.asc", "ncols 2\nnrows 2\nxllcenter 238\nyllcenter 0\ncellsize 9\n1 2 3 4\n");
    assert_contains(refused("a.asc b.asc"), "does not overlap");
    write_level_grid("a.tif", "EPSG:3857", "20000000 30000 20080000 0");
    write_level_grid("b.tif", "EPSG:3857", "-20075016.685578 30000 -19995016.685578 0");
    assert_near(diff_value("a.tif b.tif", "samples"), 1200, 0);
}

TEST(coordinates_that_their_crs_cannot_hold_get_a_notice) {
    write_level_grid("a.tif", "EPSG:4326", "500000 5000300 500400 5000000");
    assert_near(loaded("a.tif")->grid.cell_x, 10, 0);
    assert_contains(said(), "a.tif: its coordinates, around 500200, 5000150, cannot be in WGS 84");
    write_tiff("b.tif", 2, "100 120 110 130", "-a_ullr -123 45 -122.998 44.998");
    loaded("b.tif");
    assert_contains(said(), "look like degrees");
}

TEST(a_written_geotiff_keeps_a_crs_that_only_names_gave) {
    static const char *const headers[] = {"lon,lat,z", "x_ft,y_ft,z_m", "x_km,y_km,z"};
    for (int i = 0; i < COUNT_OF(headers); i++) {
        shell(0,
              "printf '%s\\n0,0,1\\n1,0,1\\n0,1,1\\n1,1,1\\n' >a.csv; terramorph diff a.csv a.csv "
              "-o d.tif",
              headers[i]);
        double cell_m = loaded("a.csv")->grid.cell_x;
        assert_true(cell_m != 1);
        assert_near(loaded("d.tif")->grid.cell_x, cell_m, 1e-9 * cell_m);
    }
}

TEST(reprojection_and_a_rough_datum_shift_are_said) {
    write_level_grid("a.tif", "EPSG:32610", "500000 5000000 504000 4997000");
    write_level_grid("same.tif", "EPSG:4326", "-123 45.2 -122.9 45.1");
    write_level_grid("old.tif", "EPSG:4267", "-123 45.2 -122.9 45.1");
    write_level_grid("none.tif", "+proj=longlat +ellps=intl", "-123 45.2 -122.9 45.1");
    loaded("a.tif same.tif");
    assert_string_equal(said(), "same.tif: is reprojected from WGS 84 (EPSG:4326) to WGS 84 / UTM "
                                "zone 10N (EPSG:32610)\n");
    loaded("a.tif old.tif");
    assert_contains(said(), "old.tif: PROJ has only a rough datum shift");
    loaded("a.tif none.tif");
    assert_contains(said(), "hundreds of metres");
}

RUN_TESTS(CASE(a_written_geotiff_keeps_a_crs_that_only_names_gave),
          CASE(areas_are_true_in_any_projection_and_on_any_planet),
          CASE(each_cell_has_its_own_area), CASE(a_projection_that_is_nearly_true_keeps_its_units),
          CASE(longitudes_360_degrees_apart_are_one_place),
          CASE(metres_do_not_wrap_but_a_cylinder_does),
          CASE(coordinates_that_their_crs_cannot_hold_get_a_notice),
          CASE(reprojection_and_a_rough_datum_shift_are_said))

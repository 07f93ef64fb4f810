// Zones in files, alignment, series and piles, through the program.
#include "loaded.h"
#include "resurvey.h"

#define UTM "\"crs\": {\"type\": \"name\", \"properties\": {\"name\": \"EPSG:32610\"}},"

// `crs` is a member and its comma, or empty.
static void write_zone(const char *path, const char *crs, const char *geometry) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"type\": \"FeatureCollection\", %s \"features\": [{\"type\": \"Feature\", "
             "\"properties\": {\"NAME\": \"=pit é\", \"code\": 7}, \"geometry\": %s}]}",
             crs, geometry);
    write_text(path, text);
}

static void write_box(const char *path, const char *crs, Xy low, Xy high) {
    char geometry[400];
    snprintf(
        geometry, sizeof geometry,
        "{\"type\": \"Polygon\", \"coordinates\": [[[%f,%f],[%f,%f],[%f,%f],[%f,%f],[%f,%f]]]}",
        low.x, low.y, high.x, low.y, high.x, high.y, low.x, high.y, low.x, low.y);
    write_zone(path, crs, geometry);
}

// A plane of 40 x 30 samples, and a zone of 10 x 5 of them.
static void write_plane_and_zone(void) {
    write_plane("a.asc", 40, 30, 10, 500000, 5000000);
    shell(0, "gdal_translate -q -a_srs EPSG:32610 a.asc a.tif");
    write_box("z.json", UTM, (Xy){500095, 5000095}, (Xy){500195, 5000145});
}

static double zone_value(const Run *run, const char *key) {
    const char *zones = strstr(run->out, "\"zones\"");
    require(zones);
    return json_value(zones, key);
}

TEST(zones_read_alike_in_any_format_and_crs) {
    write_plane_and_zone();
    shell(0, "ogr2ogr -t_srs EPSG:4326 z.kml z.json && ogr2ogr -t_srs EPSG:4326 -lco RFC7946=YES "
             "z.geojson z.json && ogr2ogr -t_srs EPSG:2927 -lco ENCODING=UTF-8 z.shp z.json && "
             "ogr2ogr -t_srs EPSG:3857 -nlt MULTISURFACE -dim XYZ z.gpkg z.json && "
             "/usr/bin/python3 -m zipfile -c z.zip z.shp z.shx z.dbf z.prj z.cpg && "
             "(printf '\\357\\273\\277'; cat z.json) >marked.json");
    static const char *const paths[] = {"z.json", "z.kml", "z.geojson",  "z.shp",
                                        "z.gpkg", "z.zip", "marked.json"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        const Run *run =
            shell(0, "terramorph diff a.tif a.tif --offset 0,2 --json --zones %s", paths[i]);
        assert_contains(run->out, "\"name\": \"=pit é\"");
        assert_near(zone_value(run, "samples"), 50, 0);
        assert_near(zone_value(run, "gain_m3"), 50 * 100 * 2, 0.1);
    }
    assert_contains(shell(0,
                          "terramorph diff a.tif a.tif --zones z.gpkg --zone-field CODE -o t.csv "
                          ">/dev/null && cut -d, -f1-5 t.csv")
                        ->out,
                    "before,after,name,samples,area_m2\na.tif,a.tif,7,50,5000\n");
    assert_contains(
        shell(1, "ln -s z.dbf t2.csv; terramorph diff a.tif a.tif --zones z.shp -o t2.csv")->err,
        "input");
}

TEST(coordinates_with_no_crs_are_placed_with_a_word) {
    write_plane_and_zone();
    write_box("bare.json", "", (Xy){500095, 5000095}, (Xy){500195, 5000145});
    const Run *run = shell(0, "terramorph diff a.tif a.tif --zones bare.json --json");
    assert_near(zone_value(run, "samples"), 50, 0);
    assert_contains(run->err, "bare.json: names no CRS that fits");
    assert_near(
        zone_value(shell(0, "terramorph diff a.asc a.asc --zones bare.json --json"), "samples"), 50,
        0);

    // The north-east quarter of a picture, which a crop must not move.
    write_rugged_png("p.png", 40, 30);
    write_box("world.json", "", (Xy){0, 0}, (Xy){30, 30});
    run = shell(0, "terramorph diff p.png p.png --zones world.json --json");
    assert_near(zone_value(run, "samples"), 20 * 15, 0);
    run = shell(0, "terramorph diff p.png p.png --zones world.json --crop 10,-99,99,99 --json");
    assert_near(zone_value(run, "samples"), 10 * 15, 0);
    assert_contains(shell(0, "terramorph diff p.png p.png --zones z.json")->err,
                    "z.json: none of its polygons lies on the map");
}

TEST(a_zone_may_cross_the_seam_of_a_world_map) {
    shell(0, "gdal_create -q -ot Float32 -outsize 36 18 -burn 1 -a_srs EPSG:4326 -a_ullr 0 90 360 "
             "-90 w.tif");
    write_box("z.json", "", (Xy){-20, 0}, (Xy){30, 20});
    assert_near(
        zone_value(shell(0, "terramorph diff w.tif w.tif --zones z.json --json"), "samples"), 10,
        0);
    write_box("z.json", "", (Xy){-180, 0}, (Xy){180, 20});
    assert_near(
        zone_value(shell(0, "terramorph diff w.tif w.tif --zones z.json --json"), "samples"), 72,
        0);
}

TEST(an_edge_goes_the_short_way_only_on_a_map_at_the_seam) {
    shell(0, "gdal_create -q -ot Float32 -outsize 36 18 -burn 1 -a_srs EPSG:4326 -a_ullr 0 90 360 "
             "-90 w.tif");
    write_box("z.json", "", (Xy){170, 0}, (Xy){-170, 20});
    static const char diff[] = "terramorph diff w.tif w.tif --zones z.json --json";
    assert_near(zone_value(shell(0, "%s", diff), "samples"), 68, 0);
    assert_near(zone_value(shell(0, "%s --crop 140,-30,220,30", diff), "samples"), 4, 0);
}

TEST(a_bad_file_of_zones_is_refused_with_its_cause) {
    write_plane_and_zone();
    write_zone("point.json", UTM, "{\"type\": \"Point\", \"coordinates\": [500000, 5000000]}");
    write_text("none.json", "{\"type\": \"FeatureCollection\", \"features\": []}");
    shell(0, ": >empty.json; head -c 230 z.json >cut.json; for n in lone cut; do ogr2ogr $n.shp "
             "z.json; done; rm lone.shx; truncate -s 150 cut.shp");
    static const char *const cases[][2] = {
        {"missing.json", "missing.json: No such file"},
        {"empty.json", "empty.json: is empty"},
        {"cut.json", "cut.json: cannot be read as GeoJSON"},
        {"none.json", "none.json: has no polygons, nor any other feature"},
        {"point.json", "point.json: has no polygons: its features are of other kinds"},
        {"lone.shp", "lone.shp: has no .shx"},
        {"cut.shp", "cut.shp: is cut off or damaged"},
        {"a.tif", "a.tif: cannot be read as GeoJSON"},
        {"z.json --zone-field id",
         "has no field called 'id'; --zone-field chooses among NAME, code"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(shell(1, "terramorph diff a.tif a.tif --zones %s", cases[i][0])->err,
                        cases[i][1]);
}

// The later is 1.25 samples east, 0.5 north and 3 m high.
static void write_shifted_pair(void) {
    Terrain terrain = resurveyed(120, 100, hills_m, (Xy){1.25, -0.5});
    plane_add(&(Plane){.origin_m = 3}, grid_region(&terrain.grid), terrain.held[1]);
    for (int map = 0; map < 2; map++) {
        write_grid(map ? "b.asc" : "a.asc", terrain.held[map],
                   (GridPlace){120, 100, 10, 500000, 5000000});
        write_heights_png(map ? "b.png" : "a.png", terrain.held[map], 120, 100, 400);
    }
    terrain_free(&terrain);
}

TEST(projected_maps_degrees_and_pictures_are_aligned_alike) {
    write_shifted_pair();
    shell(0, "for m in a b; do gdal_translate -q -a_srs EPSG:4326 -a_ullr 0 60.005 0.012 59.995 "
             "$m.asc $m.tif; done");
    static const struct {
        const char *maps;
        Xy cell_m;
    } cases[] = {{"a.asc b.asc", {10, 10}},
                 {"a.tif b.tif", {5.58, 11.14}},
                 {"a.png b.png --height 400 --cell 2", {2, 2}},
                 {"a.png b.png --height 400 --cell 2 --flip", {2, -2}}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(shell(0, "terramorph diff %s", cases[i].maps)->err,
                        "follows slope and aspect");
        const Run *run = shell(0, "terramorph diff %s --align --json", cases[i].maps);
        assert_near(json_value(run->out, "east_m") / cases[i].cell_m.x, -1.25, 0.02);
        assert_near(json_value(run->out, "north_m") / cases[i].cell_m.y, -0.5, 0.02);
        assert_near(json_value(run->out, "up_m"), -3, 0.05);
        assert_between(json_value(run->out, "rmse_m"), 0, 0.4);
        assert_string_equal(run->err, "");
    }
    assert_near(json_value(shell(0, "terramorph info a.asc b.asc --align --json")->out, "east_m"),
                -12.5, 0.2);
    assert_contains(shell(0, "terramorph info a.asc b.asc --fit shift")->err, "without --align");
    const Run *run = shell(0, "echo 5 -5 | terramorph probe a.asc b.asc --align --at 2");
    assert_near(strtod(run->out, NULL), hills_m(60, 49), 0.6);
}

// Its origin is off by half a cell, where any interpolation would smooth these hills by decimetres.
TEST(a_moved_map_is_resampled_from_its_file_once) {
    Terrain terrain = resurveyed(120, 100, hills_m, (Xy){0});
    write_grid("a.asc", terrain.held[0], (GridPlace){120, 100, 10, 500000, 5000000});
    write_grid("b.asc", terrain.held[0], (GridPlace){120, 100, 10, 500025, 4999985});
    terrain_free(&terrain);
    assert_between(diff_value("a.asc b.asc --align", "rmse_m"), 0, 0.06);
}

TEST(a_moved_map_reads_the_same_held_and_on_demand) {
    write_shifted_pair();
    Paths paths = {0};
    Error error;
    assert_ok(paths_add(&paths, "a.asc", &error) && paths_add(&paths, "b.asc", &error), error);
    const Move moves[2] = {[1] = {.shift = {-2, 1}, .lift = {500, 0.5, -0.25}}};
    Terrain plain;
    load_terrain(&plain, LOAD_USUAL, "a.asc b.asc");
    for (size_t bytes = 0; bytes < 2; bytes++) {
        Terrain moved;
        Log log = {0};
        LoadOptions options = {.moves = moves, .memory_bytes = bytes};
        assert_ok(terrain_load(&moved, &paths, &options, &log, &error), error);
        assert_int_equal(moved.held[1] == NULL, bytes);
        assert_near(sample_m(&moved, 1, index_of(30, 20, 120)),
                    sample_m(&plain, 1, index_of(32, 19, 120)) + 500 + 15 - 5, 1e-3);
        assert_true(isnan(sample_m(&moved, 1, 5)) && moved.top_m > 700);
        notices_free(&log.notices);
        terrain_free(&moved);
    }
    terrain_free(&plain);
    paths_free(&paths);
}

TEST(a_series_has_a_row_for_each_step_with_its_rate) {
    write_plane_and_zone();
    static const char series[] = "terramorph diff a.tif a.tif a.tif --offset 0,1,4 --names x,y,z "
                                 "--dates 2020,2020-01-11,2021 --zones z.json";
    const Run *run = shell(0, "%s -o t.csv -o c.png -o d.tif --json", series);
    assert_near(json_value(run->out, "net_m3"), 4 * 1200 * 100, 1);
    run = shell(
        0,
        "awk -F, '{ printf \"%%s %%s %%s %%.0f %%s %%.0f;\", $1, $2, $3, $10, $18, $19 }' t.csv");
    assert_contains(run->out, ";x y '=pit é 5000 10 182625;y z '=pit é 15000 356 15390;");
    assert_near(sample_m(loaded("d.tif"), 0, 0), 4, 1e-4);
    run = shell(0, "%s --since first -o t.csv >/dev/null && tail -n 1 t.csv", series);
    assert_contains(run->out, "x,z,");
    assert_contains(shell(0, "%s", series)->out, "Step to  Zone");
    assert_contains(
        shell(1, "%s -o u.csv -o no/c.png; s=$?; test -e u.csv || exit $s", series)->err,
        "no/c.png");
}

TEST(one_map_is_measured_from_a_level_or_its_toe) {
    write_plane_and_zone();
    const Run *run = shell(0, "terramorph diff a.tif --base 90 --zones z.json --json");
    assert_near(zone_value(run, "net_m3"), 5000 * (plane_height((Xy){500145, 5000120}) - 90), 0.1);
    assert_contains(run->out, "\"net_ci95_m3\": null");
    assert_near(diff_value("a.tif --base toe --zones z.json", "net_m3"), 0, 0.1);
    shell(0, "ogr2ogr twice.gpkg z.json -nln z && ogr2ogr -append twice.gpkg z.json -nln z");
    double void_m2 = diff_value("a.tif --base toe --zones z.json --nodata 138", "void_area_m2");
    assert_true(void_m2 > 0);
    assert_near(diff_value("a.tif --base toe --zones twice.gpkg --nodata 138", "void_area_m2"),
                void_m2, 1e-6);
    assert_contains(shell(2, "terramorph diff a.tif --base toe")->err, "give --zones");
    assert_contains(shell(2, "terramorph diff a.tif a.tif --base 1")->err, "measures one map");
}

TEST(a_difference_is_noticed_and_its_blank_ground_gives_no_interval) {
    write_plane_and_zone();
    float change[40 * 30] = {[500] = -3, [501] = 2};
    write_grid("d.asc", change, (GridPlace){40, 30, 10, 500000, 5000000});
    const Run *run = shell(0, "terramorph diff a.asc d.asc");
    assert_contains(run->err, "looks like a difference; if it is one, give --units change");
    assert_null(strstr(run->err, "--align"));
    run = shell(0, "terramorph diff a.asc d.asc --units m,change");
    assert_contains(run->out, "Net       -100 m³\n");
    assert_contains(run->out, "cannot tell");
    assert_string_equal(run->err, "");
}

RUN_TESTS(CASE(zones_read_alike_in_any_format_and_crs),
          CASE(coordinates_with_no_crs_are_placed_with_a_word),
          CASE(a_zone_may_cross_the_seam_of_a_world_map),
          CASE(an_edge_goes_the_short_way_only_on_a_map_at_the_seam),
          CASE(a_bad_file_of_zones_is_refused_with_its_cause),
          CASE(projected_maps_degrees_and_pictures_are_aligned_alike),
          CASE(a_moved_map_is_resampled_from_its_file_once),
          CASE(a_moved_map_reads_the_same_held_and_on_demand),
          CASE(a_series_has_a_row_for_each_step_with_its_rate),
          CASE(one_map_is_measured_from_a_level_or_its_toe),
          CASE(a_difference_is_noticed_and_its_blank_ground_gives_no_interval))

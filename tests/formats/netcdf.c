// NetCDF and GMT grids, as programs other than GDAL write them.
#include "loaded.h"

#define DEGREES                                                                                    \
    "double lon(lon); lon:units = \"degrees_east\"; double lat(lat); lat:units = "                 \
    "\"degrees_north\";"
#define PLACES "lon = 6, 6.01, 6.02; lat = 59.99, 60.01;"

static void write_netcdf(const char *path, const char *kind, const char *cdl) {
    need_program("ncgen");
    write_text("a.cdl", cdl);
    shell(0, "(echo 'netcdf a {'; cat a.cdl; echo '}') | ncgen -k %s -o %s", kind, path);
}

static void write_variables(const char *kind) {
    write_netcdf("a.nc", kind,
                 "dimensions: lon = 3; lat = 2; time = UNLIMITED; variables: " DEGREES
                 "byte mask(lat, lon); float floor(lat, lon); floor:positive = \"down\"; "
                 "floor:units = \"cm\"; int time(time); short elevation(time, lat, lon); "
                 "elevation:units = \"meters above sea level\"; data: " PLACES
                 "mask = 1, 1, 1, 0, 0, 0; floor = 100, 200, 300, 400, 500, 600; time = 1, 2; "
                 "elevation = 4, 5, 6, 1, 2, 3, 14, 15, 16, 11, 12, 13;");
}

TEST(a_variable_is_chosen_by_its_name_and_a_time_by_its_number) {
    write_variables("nc4");
    assert_heights(loaded("a.nc"), 0, 1, 2, 3, 4, 5, 6);
    assert_contains(said(), "variable 3 (elevation) is read; --band chooses among 1 (mask)");
    assert_near(loaded("a.nc")->grid.cell_x, 558.0, 0.1);
    assert_heights(loaded("a.nc --band elevation:2"), 0, 11, 12, 13, 14, 15, 16);
    assert_string_equal(said(), "");
    assert_near(diff_value("a.nc a.nc --band 1,2", "mean_m"), 10, 0);
    assert_heights(loaded("a.nc --band floor"), 1e-6, -4, -5, -6, -1, -2, -3);
    assert_contains(refused("a.nc --band z"), "has no variable named 'z'");
}

TEST(a_classic_file_that_lacks_even_one_byte_is_refused) {
    static const char *const kinds[] = {"classic", "64-bit-offset"};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        write_variables(kinds[i]);
        assert_heights(loaded("a.nc --band 2"), 0, 11, 12, 13, 14, 15, 16);
        shell(0, "truncate -s -1 a.nc");
        assert_contains(refused("a.nc"), "a.nc: is cut off");
    }
}

TEST(dimensions_say_how_the_grid_lies) {
    write_netcdf("turned.nc", "classic",
                 "dimensions: lon = 3; lat = 2; variables: " DEGREES
                 "float z(lon, lat); data: " PLACES "z = 4, 1, 5, 2, 6, 3;");
    assert_heights(loaded("turned.nc"), 0, 1, 2, 3, 4, 5, 6);
    assert_near(loaded("turned.nc --band z")->grid.cell_x, 558.0, 0.1);
    write_netcdf("gmt.grd", "nc4",
                 "dimensions: x = 3; y = 2; variables: double x(x); double y(y); float z(y, x); "
                 "data: x = 100, 110, 120; y = 700, 705; z = 4, 5, 6, 1, 2, 3;");
    assert_heights(loaded("gmt.grd"), 0, 1, 2, 3, 4, 5, 6);
    assert_near(loaded("gmt.grd")->grid.cell_z, 5, 0);
    write_netcdf("km.nc", "classic",
                 "dimensions: x = 2; y = 2; variables: double x(x); x:units = \"km\"; double y(y); "
                 "y:units = \"km\"; float z(y, x); z:units = \"m\"; "
                 "data: x = 1, 3; y = 5, 7; z = 3, 4, 1, 2;");
    assert_near(loaded("km.nc")->grid.cell_x, 2000, 0);
    assert_heights(loaded("km.nc"), 0, 1, 2, 3, 4);
}

static void write_row_pair(const char *variables, const char *data) {
    char cdl[1024];
    snprintf(cdl, sizeof cdl, "dimensions: x = 4; y = 2; variables: %s data: %s", variables, data);
    write_netcdf("a.nc", "classic", cdl);
}

#define PLAIN "double x(x); double y(y); float z(y, x); "
#define EIGHT "z = 1, 2, 3, 4, 5, 6, 7, 8;"

TEST(coordinates_must_be_even_and_are_in_their_own_unit) {
    write_row_pair(PLAIN, "x = 0, 2, 6, 8; y = 1, 0; " EIGHT);
    assert_near(loaded("a.nc")->grid.cell_x, 8.0 / 3, 1e-9);
    assert_contains(said(), "25% of a cell off");
    write_row_pair(PLAIN, "x = 0, 2, 4, 9; y = 1, 0; " EIGHT);
    assert_contains(refused("a.nc"), "not evenly spaced");

    // Floats round these longitudes by a tenth of their step. The rows may run either way.
    static const char *const floats = "float x(x); x:units = \"degrees_east\"; float y(y); "
                                      "y:units = \"degrees_north\"; float z(y, x);";
    write_row_pair(floats, "x = 150, 150.0001, 150.0002, 150.0003; y = 0.0001, 0; " EIGHT);
    assert_heights(loaded("a.nc"), 0, 1, 2, 3, 4, 5, 6, 7, 8);
    assert_near(loaded("a.nc")->grid.cell_x, 11.13, 0.3);
    write_row_pair(floats, "x = 150, 150.0001, 150.0002, 150.0003; y = 0, 0.0001; " EIGHT);
    assert_heights(loaded("a.nc"), 0, 5, 6, 7, 8, 1, 2, 3, 4);

    write_row_pair(PLAIN "x:units = \"kilometers\"; y:units = \"kilometers\"; z:units = \"m\"; "
                         "z:grid_mapping = \"crs\"; int crs; crs:grid_mapping_name = "
                         "\"transverse_mercator\"; crs:false_easting = 500000.;",
                   "x = 500, 502, 504, 506; y = 2, 0; " EIGHT);
    assert_near(loaded("a.nc")->grid.cell_x, 2000, 1e-6);
}

TEST(attributes_give_voids_and_direction) {
    write_row_pair(PLAIN "z:_FillValue = 1.f; z:missing_value = 8.f; "
                         "z:units = \"meters below sea level\";",
                   "x = 0, 1, 2, 3; y = 1, 0; " EIGHT);
    assert_heights(loaded("a.nc"), 0, NAN, -2, -3, -4, -5, -6, -7, NAN);
    write_row_pair(PLAIN "z:units = \"m NAVD88\";", "x = 0, 1, 2, 3; y = 1, 0; " EIGHT);
    assert_near(loaded("a.nc")->top_m, 8, 0);
    write_row_pair(PLAIN "z:units = \"m a-1\";", "x = 0, 1, 2, 3; y = 1, 0; " EIGHT);
    assert_contains(refused("a.nc"), "not understood");
}

TEST(coordinates_that_cannot_be_read_are_an_error) {
    write_netcdf("a.nc", "nc4",
                 "dimensions: x = 4; y = 2; variables: " PLAIN "x:_Fletcher32 = \"true\"; "
                 "x:actual_range = 0., 6.; data: x = 0, 2, 4, 1234.5; y = 1, 0; " EIGHT);
    size_t size;
    uint8_t *data = read_file("a.nc", &size);
    uint8_t last_x[sizeof(double)];
    memcpy(last_x, &(double){1234.5}, sizeof last_x);
    for (size_t at = 0; at + sizeof(double) <= size; at++)
        if (memcmp(data + at, last_x, sizeof last_x) == 0)
            data[at] = 1; // which breaks the checksum
    write_file("a.nc", data, size);
    free(data);
    assert_contains(refused("a.nc"), "its coordinates cannot be read");
}

RUN_TESTS(CASE(coordinates_that_cannot_be_read_are_an_error),
          CASE(coordinates_must_be_even_and_are_in_their_own_unit),
          CASE(attributes_give_voids_and_direction),
          CASE(a_variable_is_chosen_by_its_name_and_a_time_by_its_number),
          CASE(a_classic_file_that_lacks_even_one_byte_is_refused),
          CASE(dimensions_say_how_the_grid_lies))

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

RUN_TESTS(CASE(a_variable_is_chosen_by_its_name_and_a_time_by_its_number),
          CASE(a_classic_file_that_lacks_even_one_byte_is_refused),
          CASE(dimensions_say_how_the_grid_lies))

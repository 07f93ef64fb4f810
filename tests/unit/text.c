// Grids and points in text, as people and their programs save them.
#include "base/text.h"
#include "loaded.h"

#define HEADER "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 10\nNODATA_value -9999\n"

TEST(text_reads_the_same_however_it_was_saved) {
    static const char *const forms[] = {"cat",
                                        "sed 's/$/\\r/'",
                                        "sed '1s/^/\\xEF\\xBB\\xBF/'",
                                        "tr a-z A-Z",
                                        "tr . ,",
                                        "sed G",
                                        "sed 's/^/  /'",
                                        "tr ' ' '\\t'",
                                        "tr '\\n' '\\r'",
                                        "sed 's/ /\\t\\t/'",
                                        "sed '1i# by hand'"};
    write_text("plain", HEADER "1.5 2.25 -9999\n4 -5 6e1\n");
    write_text("points", "5 15 1.5\n15 15 2.25\n25 15 3\n5 5 4\n15 5 -5\n25 5 60\n");
    for (int i = 0; i < COUNT_OF(forms); i++) {
        shell(0, "%s <plain >a.asc && %s <points >a.xyz", forms[i], forms[i]);
        assert_heights(loaded("a.asc"), 0, 1.5, 2.25, NAN, 4, -5, 60);
        assert_near(terrain_coordinates(loaded("a.asc"), 0, 0).y, 2010, 0);
        assert_heights(loaded("a.xyz --cell 10"), 0, 1.5, 2.25, 3, 4, -5, 60);
        assert_string_equal(said(), "");
    }
}

TEST(a_grid_may_start_with_a_void) {
    write_text("a.asc", HEADER "nan 2 3\n4 -NaN 6\n");
    assert_heights(loaded("a.asc"), 0, NAN, 2, 3, 4, NAN, 6);
    write_text("a.asc", "ncols 2\nnrows 2\ncellsize 1\nNODATA_value null\nnull 2\n3 4\n");
    assert_heights(loaded("a.asc"), 0, NAN, 2, 3, 4);
    write_text("a.grd", "DSAA\n2 2\n500 510\n700 720\n1 4\n1.70141e+38 2\n\n3 4\n");
    assert_heights(loaded("a.grd"), 0, 3, 4, NAN, 2);
    assert_near(loaded("a.grd")->grid.cell_z, 20, 0);
}

// Writes six points, out of order and less one, with X, Y, Z and I in the row for their values.
static void write_points(const char *top, const char *row) {
    char text[2048] = "";
    text_append(text, sizeof text, "%s", top);
    static const char slots[] = "XYZI";
    static const int order[] = {4, 1, 5, 3, 2};
    for (int i = 0; i < COUNT_OF(order); i++) {
        int col = order[i] % 3, line = order[i] / 3;
        const int values[] = {400000 + 2 * col, 5800000 - 2 * line, order[i] - 1, i};
        for (const char *letter = row; *letter; letter++) {
            const char *slot = strchr(slots, *letter);
            if (slot)
                text_append(text, sizeof text, "%d", values[slot - slots]);
            else
                text_append(text, sizeof text, "%c", *letter);
        }
        text_append(text, sizeof text, "\n");
    }
    write_text("a.csv", text);
}

TEST(a_header_says_which_columns_are_which) {
    static const char *const cases[][2] = {
        {"", "X Y Z"},
        {"", "X, Y, Z,"},
        {"# columns: y x z\n", "Y X Z"},
        {"//X,Y,Z\n", "X Y Z"},
        {"y,x,elevation\n", "Y,X,Z"},
        {"x,y,band,elevation\n", "X,Y,1,Z"},
        {",x,y,layer\n", "I,X,Y,Z"},
        {"z_error;Z;Northing;Easting\n", "0,1;Z,0;Y,0;X,0"},
        {"X (m) Y (m) Z (m)\n", "X Y Z"},
        {"\xEF\xBB\xBF\"note\",\"x\",\"y\",\"z\"\r\n",
         "\"a \"\"rock\"\", 7,\nloose\",\"X\",\"Y\",\"Z\""},
        {"OBJECTID,grid_code,POINT_X,POINT_Y\n", "I,Z,X,Y"},
        {"\"x\" \"y\" \"z\"\n", "\"I\" X Y Z"},
        {"% x y z\n", "X Y Z"},
        {"x,y,band\n", "X,Y,Z"},
        {"x,y,dem_50cm\n", "X,Y,Z"},
        {"x,y,north_beach_2020\n", "X,Y,Z"},
        {"lon,lat,x,y,height\n", "1,2,X,Y,Z"},
        {"Survey 12 2024\n\nid\tnote\tE\tN\tH\n", "I\trock 12\tX\tY\tZ"},
        {"sep=,\nx,y,z,note\nm,m,m,\n", "X,Y,Z,caf\xE9 5\" long\n,,,"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_points(cases[i][0], cases[i][1]);
        const Terrain *terrain = loaded("a.csv");
        assert_heights(terrain, 0, NAN, 0, 1, 2, 3, 4);
        assert_near(terrain_coordinates(terrain, 0, 0).x, 400002, 0);
        assert_string_equal(said(), "a.csv: has 5 points for 6 samples, so it is sparse or cut "
                                    "off; the rest are voids\n");
    }
}

TEST(doubt_about_the_columns_gets_a_notice) {
    write_points("", "X Y Z 17");
    assert_heights(loaded("a.csv"), 0, NAN, 0, 1, 2, 3, 4);
    assert_contains(said(), "--band chooses among 1 (column 3), 2 (column 4)");
    assert_heights(loaded("a.csv --band 2"), 0, NAN, 17, 17, 17, 17, 17);
    write_points("a,b,c\n", "X,Y,Z");
    assert_heights(loaded("a.csv"), 0, NAN, 0, 1, 2, 3, 4);
    assert_contains(said(), "x is 'a', y is 'b' and the height is 'c'");
    static const char *const doubtful[][3] = {
        {"# North East Survey\n", "X Y Z", "x is 'column 1'"},
        {"Survey of North and East pits\n", "X Y Z", "x is 'column 1'"},
        {"x y z\n", "X Y Z 17", "the height is 'z'"},
        {"x,y,bed,height_error\n", "X,Y,Z,17", "1 (bed) is read"},
        {"x,y,H,geoid_height\n", "X,Y,Z,17", "1 (H) is read"},
        {"x,y,srtm,slope\n400000,5800000,NA,3\n", "X,Y,Z,17", "1 (srtm) is read"},
        {"band,y,x,spatial_ref,band_data (inch)\n1,5800000,400000,0,\n", "1,Y,X,0,Z",
         "names no unit"},
    };
    for (int i = 0; i < COUNT_OF(doubtful); i++) {
        write_points(doubtful[i][0], doubtful[i][1]);
        assert_heights(loaded("a.csv"), 0, NAN, 0, 1, 2, 3, 4);
        assert_contains(said(), doubtful[i][2]);
    }
    write_points("x,y,2019,2020\n", "X,Y,7,Z");
    assert_heights(loaded("a.csv --band 2020"), 0, NAN, 0, 1, 2, 3, 4);
    assert_contains(refused("a.csv --band z"), "--band can choose 1 (2019), 2 (2020)");
}

TEST(a_header_gives_units_and_direction) {
    write_points("x,y,elevation_cm\n", "X,Y,Z");
    assert_heights(loaded("a.csv"), 1e-8, NAN, 0, 0.01, 0.02, 0.03, 0.04);
    assert_contains(said(), "--units");
    write_points("x (km),y (km),DEM_10m_ft\n", "X,Y,Z");
    assert_near(loaded("a.csv")->top_m, 1.2192, 1e-6);
    write_points("x (km),y (km),DepthM\n", "X,Y,Z");
    assert_near(loaded("a.csv")->floor_m, -4, 0);
    write_points("x (km),y (km),z\n", "X,Y,Z");
    assert_true(loaded("a.csv")->top_m == 4 && loaded("a.csv")->grid.cell_x == 2000);
    write_points("X [ft],Y [ft],Z [ft]\n", "X,Y,Z");
    assert_near(loaded("a.csv")->grid.cell_x, 0.6096, 1e-9);
    assert_near(loaded("a.csv")->top_m, 1.2192, 1e-6);
    write_points("x,y,depth\n", "X,Y,Z");
    assert_heights(loaded("a.csv"), 0, NAN, 0, -1, -2, -3, -4);
    write_points("x,y,depth\n", "X,Y,-Z");
    assert_heights(loaded("a.csv"), 0, NAN, 0, -1, -2, -3, -4);
    assert_contains(said(), "--units depth");
    write_text("b.csv", "lat,lon,z\n59.995,6,0\n59.995,6.01,0\n60.005,6,NA\n60.005,6.01,\n");
    assert_near(loaded("b.csv")->grid.cell_x, 558.0, 0.1);
    assert_heights(loaded("b.csv"), 0, NAN, NAN, 0, 0);
    write_text("b.csv", "lon,lat,z\n179.99,1,1\n-179.99,1,2\n179.99,0,3\n-179.99,0,4\n");
    assert_heights(loaded("b.csv"), 0, 1, 2, 3, 4);
    assert_near(terrain_coordinates(loaded("b.csv"), 0, 0).x, 180, 1e-9);
}

// Any step and origin, rounded to within a tenth of a cell, shuffled, and with a third left out.
TEST(rounded_and_shuffled_points_find_their_grid) {
    for (int round = 0; round < 40; round++) {
        int cols = 12 + random_below(30), rows = 12 + random_below(30);
        int count = cols * rows;
        double step = pow(10, random_between(-3, 2));
        double west = random_between(1000, 900000);
        int decimals = max_int((int)ceil(-log10(step / 5)), 0) + random_below(3);
        int stride = 1009; // a prime, so each point comes once
        int start = random_below(count);
        FILE *file = fopen("a.xyz", "w");
        require(file);
        for (int k = 0; k < count; k++) {
            int i = (start + k * stride) % count;
            int col = i % cols, row = i / cols;
            if (col == 0 || row == 0 || random_below(3) > 0)
                fprintf(file, "%.*f %.*f %d\n", decimals, west + col * step, decimals,
                        west - row * step, i);
        }
        fclose(file);
        const Terrain *terrain = loaded("a.xyz");
        assert_true(terrain->grid.cols == cols && terrain->grid.rows == rows);
        assert_near(terrain->grid.cell_x, step, 0.01 * step);
        for (int i = 0; i < count; i++)
            if (!is_void_in_any(terrain, i % cols, i / cols))
                assert_near(sample_m(terrain, 0, (size_t)i), i, 0);
    }
}

TEST(noise_and_wide_gaps_in_the_coordinates_make_no_finer_or_coarser_grid) {
    write_text("a.xyz", "1000.0001 20 1\n1010 20 2\n999.9999 10 3\n1010.0002 10 4\n");
    assert_heights(loaded("a.xyz"), 0, 1, 2, 3, 4);
    write_text("a.xyz", "1000 1 1\n1001 1 2\n1000 0 3\n1001 0 4\n1099 1 5\n1100 1 6\n");
    assert_int_equal(loaded("a.xyz")->grid.cols, 101);
}

// Two rows of points, which reach to the given column.
static void write_long_points(int last_col) {
    FILE *file = fopen("a.xyz", "w");
    require(file);
    for (int col = 0; col < 110000; col++)
        fprintf(file, "%d 0 1\n%d 1 2\n", col, col);
    fprintf(file, "%d 0 1\n", last_col);
    fclose(file);
}

TEST(text_is_held_to_the_limits) {
    write_text("a.asc", "ncols 1048577\nnrows 2\ncellsize 1\n1 2\n");
    assert_contains(refused("a.asc"), "limit of 1,048,576 a side");
    write_text("a.asc", "ncols 20000\nnrows 15001\ncellsize 1\n1 2\n");
    assert_contains(refused("a.asc"), "limit of 300 million");
    write_long_points(1048576);
    assert_contains(refused("a.xyz"), "1048577 x 2 samples is past the limit of 1,048,576 a side");
    write_long_points(1048575);
    assert_int_equal(loaded("a.xyz")->grid.cols, 1048576);
}

TEST(text_that_could_be_misread_is_refused_by_its_line) {
    static const char *const cases[][2] = {
        {HEADER "1 2 3\n4 N/A 6\n", "line 8: 'N/A' is not a number"},
        {HEADER "1 2 3\n4 5 6 7\n", "7 values"},
        {HEADER "1,2,3\n4,5,6\n", "'1,2,3'"},
        {HEADER "1,200 2 3\n4 5 6\n", "thousands"},
        {HEADER "1.200 2,5 3\n4 5 6\n", "line 7: among decimal commas"},
        {"0;0;1\n1;0;2,5\n0;1;1.300,5\n1;1;4\n", "line 3: '1.300,5'"},
        {"x,y,z\n\"1,000.5\",\"2,000.5\",\"1,100.5\"\n0,0,1\n", "line 2: '1,000.5'"},
        {"x,y,z\n0,0,1\n1,0,2,5\n", "line 3: has 4 values for 3 columns"},
        {"x,y,z\n0,0,2,5\n", "line 1 names 3 columns"},
        {"0 0 1 17\n1 0 17\n", "line 2: has 3 of its 4 values"},
        {"0,0,1\n#REF!,0,2\n", "line 2: '#REF!'"},
        {"x,y,z\n0,0,1\n1,0,\"2\n0,1,3\n", "line 3: a quote is never closed"},
        {"0 0 1\n1 0 2\n0 1 3\n1 1 4\n1 0 5\n", "line 5: gives 1, 0 a second height"},
        {"0.13 7.7 1\n3.91 0.2 2\n9.58 4.1 3\n5.02 9.9 4\n7.77 1.3 5\n", "not on a regular grid"},
        {"900000 900000 1\n900001 900000 2\n900000 900001 3\n2700001 2700001 6\n", "totals"},
        {"id,x,y\n1,0,0\n2,1,0\n3,0,1\n4,1,1\n", "no column of heights"},
        {"x,y\n0,0\n1,0\n", "no column of heights"},
        {"\xFF\xFEn", "UTF-16"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.txt", cases[i][0]);
        assert_contains(refused("a.txt"), cases[i][1]);
    }
}

TEST(a_file_that_may_end_inside_a_number_gets_a_notice) {
    static const char *const texts[] = {HEADER "1 2 3\n4 5 6", "P2 2 2 9 1 2 3 4",
                                        "1000 0 1\n1001 0 2\n1000 1 3\n1001 1 4."};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        write_text("a", texts[i]);
        loaded("a");
        assert_contains(said(), "may be cut off");
        shell(0, "echo >>a");
        loaded("a");
        assert_string_equal(said(), "");
    }
}

TEST(probe_reads_a_spreadsheet_s_rows) {
    write_heights_png("a.png", (float[]){0, 1, 0, 1}, 2, 2, 1);
    static const char *const inputs[] = {
        "0.5 2\n-1 0\n", "\xEF\xBB\xBFx;z\r\n\"0,5\";\"2\"\r\n-1;0;\r\n", "# mine\r0,5 2\r-1,0\r",
        "name,z,y,x\n\"top, west\",2,99,0.5\n,0,99,-1\n"};
    for (int i = 0; i < COUNT_OF(inputs); i++) {
        write_text("in", inputs[i]);
        assert_string_equal(shell(0, "terramorph probe a.png --cell 4 --height 3 <in")->out,
                            "1.875 -0.6 0.8 0\n0.75 -0.6 0.8 0\n");
    }
    assert_contains(shell(1, "echo '1,200 5' | terramorph probe")->err, "thousands");
    assert_contains(shell(1, "printf 'x,z\\n1,5,2\\n' | terramorph probe")->err, "line 2");
    // It answers a row before it is given the next.
    shell(0,
          "mkfifo ask answer; terramorph probe <ask >answer & exec 3>ask 4<answer; echo 0 0 >&3; "
          "timeout 20 head -n 1 <&4");
}

RUN_TESTS(CASE(text_reads_the_same_however_it_was_saved), CASE(a_grid_may_start_with_a_void),
          CASE(a_header_says_which_columns_are_which), CASE(doubt_about_the_columns_gets_a_notice),
          CASE(a_header_gives_units_and_direction),
          CASE(rounded_and_shuffled_points_find_their_grid),
          CASE(noise_and_wide_gaps_in_the_coordinates_make_no_finer_or_coarser_grid),
          CASE(text_is_held_to_the_limits), CASE(text_that_could_be_misread_is_refused_by_its_line),
          CASE(a_file_that_may_end_inside_a_number_gets_a_notice),
          CASE(probe_reads_a_spreadsheet_s_rows))

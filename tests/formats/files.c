// Files as other programs write them, whole and cut off.
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "loaded.h"

#define HEADER "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 10\nNODATA_value -9999\n"

static void assert_cuts_are_refused(const char *name) {
    shell(0, "cp %s whole", name);
    for (int percent = 0; percent < 100; percent += 30) {
        shell(0, "head -c $(($(wc -c <whole) * %d / 100)) whole >%s", percent, name);
        assert_contains(refused("%s", name), name);
    }
}

static void assert_same_heights(const char *name, const char *options, const float *want,
                                double tolerance) {
    const Terrain *terrain = loaded("%s %s", name, options);
    require(terrain->grid.cols == 121 && terrain->grid.rows == 121 && !terrain->voids);
    for (size_t i = 0; i < grid_samples(&terrain->grid); i++)
        if (!(fabsf(terrain->heights[0][i] - want[i]) <= tolerance))
            fail_at(__FILE__, __LINE__, "%s: sample %zu is %g, not %g", name, i,
                    terrain->heights[0][i], want[i]);
}

TEST(pictures_from_imagemagick_and_ffmpeg) {
    static const struct {
        const char *command, *name;
        double tolerance;
    } cases[] = {
        {"convert s.png -depth 8 +dither -type Palette", "rle.bmp", 4},
        {"convert s.png -type TrueColorAlpha", "alpha.BMP", 4},
        {"convert s.png -depth 8 -auto-orient -compress rle", "a.tga", 4},
        {"convert s.png -quality 100", "a.jpg", 8},
        {"convert s.png", "a.pgm", 0.01},
        {"convert s.png -interlace PNG", "a.png", 0.01},
        {"convert s.png -depth 4", "four.png", 67},
        {"convert s.png -type TrueColor -define tiff:endian=msb", "rgb.tif", 0.01},
        {"convert s.png -depth 12", "twelve.tif", 0.5},
        {"convert s.png -depth 8 +dither -type Palette", "palette.tif", 4},
        {"ffmpeg -f rawvideo -pix_fmt grayf32le -s 121x121 -i plane -compression zip16", "grey.exr",
         0.01},
        {"cat plane plane plane plane | ffmpeg -f rawvideo -pix_fmt gbrapf32le -s 121x121 -i - "
         "-format half -compression rle",
         "half.exr", 0.6},
    };
    need_program("convert");
    need_program("ffmpeg");
    float *want = rugged_heights(121, 121, 1000);
    write_heights_png("s.png", want, 121, 121, 1000);
    // ffmpeg gets floats, since it would convert integers as video.
    shell(0,
          "convert s.png -define quantum:format=floating-point -depth 32 -endian LSB gray:plane");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shell(0, "%s %s", cases[i].command, cases[i].name);
        assert_same_heights(cases[i].name, "--height 1000", want, cases[i].tolerance);
        assert_cuts_are_refused(cases[i].name);
    }
    free(want);
}

TEST(elevation_formats_from_gdal_are_read_and_nothing_is_written) {
    static const char *const cases[][2] = {
        {"-of COG", "a.tif"},
        {"-of AAIGrid", "a.asc"},
        {"-of EHdr", "a.flt"},
        {"-of HFA", "a.img"},
        {"-of ENVI", "b.raw"},
        {"-of BT", "a.bt"},
        {"-of DTED -ot Int16", "a.dt0"},
        {"-of USGSDEM", "a.dem"},
        {"-of VRT", "a.vrt"},
    };
    need_program("gdal_translate");
    float *want = rugged_heights(121, 121, 1000);
    write_heights_png("s.png", want, 121, 121, 1000);
    shell(0, "gdal_translate s.png s.tif -ot Float32 -scale 0 65535 0 1000 -a_srs EPSG:4326 "
             "-a_ullr 6.995833333333 41.004166666667 8.004166666667 39.995833333333");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shell(0, "gdal_translate s.tif %s %s && ls -lA --full-time >../$(basename $PWD).list",
              cases[i][0], cases[i][1]);
        assert_same_heights(cases[i][1], "", want, 0.51);
        assert_near(loaded("%s", cases[i][1])->grid.cell_z, 925.4, 0.1);
        shell(0, "list=../$(basename $PWD).list; ls -lA --full-time | cmp - $list && rm $list");
        assert_cuts_are_refused(cases[i][1]);
    }
    shell(0, "gdal_translate s.tif a.ter -of Terragen -a_srs EPSG:32610 -a_ullr 0 3630 3630 0 -co "
             "MINUSERPIXELVALUE=0 -co MAXUSERPIXELVALUE=1000");
    assert_same_heights("a.ter", "", want, 0.1);
    shell(0, "gdal_translate s.tif a.xyz -a_ullr 0 3630 3630 0 && gdal_translate s.tif a.rst");
    assert_same_heights("a.xyz", "", want, 0.01);
    assert_contains(refused("a.rst"), "gdal_translate");
    free(want);
}

TEST(text_grids_read_the_same_however_they_were_saved) {
    static const char *const forms[] = {
        "cat",           "sed 's/$/\\r/'", "sed '1s/^/\\xEF\\xBB\\xBF/'",
        "tr a-z A-Z",    "tr . ,",         "sed G",
        "sed 's/^/  /'", "tr ' ' '\\t'",   "tr '\\n' '\\r'"};
    write_text("plain", HEADER "1.5 2.25 -9999\n4 -5 6e1\n");
    write_text("points", "5 15 1.5\n15 15 2.25\n25 15 3\n5 5 4\n15 5 -5\n25 5 60\n");
    for (int i = 0; i < COUNT_OF(forms); i++) {
        shell(0, "%s <plain >a.asc && %s <points >a.xyz", forms[i], forms[i]);
        assert_heights(loaded("a.asc"), 0, 1.5, 2.25, NAN, 4, -5, 60);
        assert_near(terrain_coordinates(loaded("a.asc"), 0, 0).y, 2010, 0);
        assert_heights(loaded("a.xyz --cell 10"), 0, 1.5, 2.25, 3, 4, -5, 60);
    }
}

TEST(text_grids_that_gdal_would_misread_are_refused) {
    static const char *const cases[][2] = {
        {HEADER "1 2 3\n4 N/A 6\n", "line 8: 'N/A' is not a number"},
        {HEADER "1 2 3\n4 5 6 7\n", "7 values"},
        {"0;0;1\n1;0;2,5\n0;1;1.300,5\n1;1;4\n", "line 3: '1.300,5'"},
        {HEADER "1,2,3\n4,5,6\n", "'1,2,3'"},
        {HEADER "1,200 2 3\n4 5 6\n", "thousands"},
        {"\xFF\xFEn", "UTF-16"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.asc", cases[i][0]);
        assert_contains(refused("a.asc"), cases[i][1]);
    }
}

TEST(a_raw_file_takes_its_size_from_the_sidecar) {
    write_file("a.r16", (uint16_t[]){0, 1, 2, 3, 4, 5}, 12);
    write_text("a.json", "\xEF\xBB\xBF{\"width\": 2, \"height\": 3, \"bbp\": 16}\r\n");
    assert_int_equal(loaded("a.r16")->grid.rows, 3);
    write_text("a.json", "{\"width\": 2.5, \"height\": 3}");
    assert_contains(refused("a.r16"), "a.json: the sidecar needs whole numbers");
}

TEST(a_file_cannot_reach_the_network) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    require(bind(listener, (void *)&address, size) == 0 && listen(listener, 8) == 0 &&
            getsockname(listener, (void *)&address, &size) == 0);
    static const char *const prefixes[] = {"",
                                           "/vsicurl/",
                                           "/vsicurl?url=",
                                           "/vsicurl_streaming/",
                                           "/vsizip//vsicurl/",
                                           "/vsiwebhdfs/",
                                           "GTIFF_DIR:1:/vsicurl/"};
    for (int i = 0; i < COUNT_OF(prefixes); i++) {
        char url[64], text[512];
        snprintf(url, sizeof url, "http://127.0.0.1:%d/a.none-at-all", ntohs(address.sin_port));
        snprintf(
            text, sizeof text,
            "<VRTDataset rasterXSize='4' rasterYSize='4'><SRS>%s</SRS><VRTRasterBand "
            "dataType='Float32' band='1'><SimpleSource>"
            "<SourceFilename>%s%s</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>",
            i ? "EPSG:32610" : url, prefixes[i], url);
        write_text("a.vrt", text);
        assert_contains(shell(1, "no_proxy='*' timeout 20 terramorph info a.vrt")->err, "a.vrt");
    }
    assert_int_equal(poll(&(struct pollfd){listener, POLLIN, 0}, 1, 0), 0);
    close(listener);
}

RUN_TESTS(CASE(pictures_from_imagemagick_and_ffmpeg),
          CASE(elevation_formats_from_gdal_are_read_and_nothing_is_written),
          CASE(text_grids_read_the_same_however_they_were_saved),
          CASE(text_grids_that_gdal_would_misread_are_refused),
          CASE(a_raw_file_takes_its_size_from_the_sidecar), CASE(a_file_cannot_reach_the_network))

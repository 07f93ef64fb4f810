// Files as other programs write them, whole and cut off.
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "formats/world_file.h"
#include "loaded.h"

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
    require(terrain->grid.cols == 121 && terrain->grid.rows == 121 && void_count(terrain) == 0);
    for (size_t i = 0; i < grid_samples(&terrain->grid); i++)
        if (!(fabs(sample_m(terrain, 0, i) - want[i]) <= tolerance))
            fail_at(__FILE__, __LINE__, "%s: sample %zu is %g, not %g", name, i,
                    sample_m(terrain, 0, i), want[i]);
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
        {"-of netCDF", "a.nc"},
        {"-of netCDF -co FORMAT=NC4", "four.nc"},
        {"-of GPKG", "a.gpkg"},
        {"-of GSAG", "text.grd"},
        {"-of GSBG", "six.grd"},
        {"-of GS7BG", "seven.grd"},
        {"-of BAG", "a.bag"},
        {"-of JP2OpenJPEG -ot Int16 -co REVERSIBLE=YES -co QUALITY=100", "a.jp2"},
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
        shell(0, "gzip -c %s >%s.gz", cases[i][1], cases[i][1]);
        char zipped[32];
        snprintf(zipped, sizeof zipped, "%s.gz", cases[i][1]);
        assert_same_heights(zipped, "", want, 0.51);
        shell(0, "rm %s", zipped);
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

TEST(planetary_formats_and_saga_keep_their_projection) {
    static const char *const cases[][2] = {
        {"-of ISIS3", "a.cub"}, {"-of PDS4", "b.xml"}, {"-of SAGA", "d.sdat"}};
    // At 60 degrees north on a sphere, a cell of this projection is half as wide as it says.
    write_tiff("a.tif", 2, "1 2 3 4", "-a_srs '+proj=eqc +R=3396190' -a_ullr 0 3556492 20 3556472");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shell(0, "gdal_translate -q %s a.tif %s && rm -f *.aux.xml", cases[i][0], cases[i][1]);
        assert_heights(loaded("%s", cases[i][1]), 0, 1, 2, 3, 4);
        assert_near(loaded("%s", cases[i][1])->grid.cell_x, 5, 1e-3);
    }
    write_text("c.lbl",
               "PDS_VERSION_ID = PDS3\nRECORD_BYTES = 4\n^IMAGE = \"c.img\"\nOBJECT = IMAGE\n"
               "LINES = 2\nLINE_SAMPLES = 2\nSAMPLE_TYPE = LSB_INTEGER\nSAMPLE_BITS = 16\n"
               "SCALING_FACTOR = 0.5\nEND_OBJECT = IMAGE\nEND\n");
    write_file("c.img", (int16_t[]){2, 4, 6, -8}, 8);
    assert_heights(loaded("c.lbl"), 0, 1, 2, 3, -4);
}

TEST(web_tiles_in_webp_keep_their_transparency) {
    shell(0, "printf '\\1\\206\\240\\377\\1\\206\\252\\377\\1\\206\\264\\377\\11\\11\\11\\0' | "
             "convert -size "
             "2x2 -depth 8 rgba:- PNG32:a.png && gdal_translate -q -co LOSSLESS=YES a.png a.webp");
    assert_heights(loaded("a.png --units terrain-rgb"), 1e-3, 0, 1, 2, NAN);
    assert_heights(loaded("a.webp --units terrain-rgb"), 1e-3, 0, 1, 2, NAN);
    assert_int_equal(void_count(loaded("a.webp")), 0);
    assert_heights(loaded("a.png --band alpha --height 255"), 1e-4, 255, 255, 255, 0);
}

TEST(a_text_grid_takes_what_the_files_beside_it_say) {
    write_tiff("a.tif", 2, "100 200 300 400", "-ot Int16 -a_scale 0.1 -a_offset 500");
    shell(0, "gdal_translate -q a.tif a.asc && gdal_translate -q a.tif a.xyz");
    assert_heights(loaded("a.asc"), 1e-4, 510, 520, 530, 540);
    assert_contains(loaded("a.xyz")->georef.crs.name, "UTM zone 10N");

    write_text("b.asc", "ncols 2\nnrows 2\nxllcenter 0\nyllcenter 215982\ncellsize 36\n1 2 3 4\n");
    write_text("b.PRJ", "Projection GEOGRAPHIC\r\nDatum WGS84\r\nUnits DS\r\nZunits FEET\r\n");
    assert_near(loaded("b.asc")->grid.cell_x, 558.0, 0.1);
    assert_heights(loaded("b.asc"), 1e-6, 0.3048, 0.6096, 0.9144, 1.2192);
    write_text("b.PRJ", "who knows");
    assert_near(loaded("b.asc")->grid.cell_x, 36, 0);
    assert_contains(said(), "b.PRJ is not understood");
}

TEST(a_geopackage_may_hold_several_tables_and_keep_a_log) {
    write_tiff("a.gpkg", 2, "1 2 3 4", "-co RASTER_TABLE=slope");
    write_tiff("a.gpkg", 2, "5 6 7 8", "-co RASTER_TABLE=dem -co APPEND_SUBDATASET=YES");
    // These two bytes of SQLite's header turn its write-ahead log on.
    shell(0, "printf '\\2\\2' | dd of=a.gpkg bs=1 seek=18 conv=notrunc");
    assert_heights(loaded("a.gpkg"), 0, 5, 6, 7, 8);
    assert_contains(said(), "--band chooses among");
    assert_heights(loaded("a.gpkg --band slope"), 0, 1, 2, 3, 4);
    assert_string_equal(shell(0, "ls -A")->out, "a.gpkg\n");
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
                                           "/vsigzip//vsicurl/",
                                           "/vsiunzipped//vsicurl/",
                                           "NETCDF:",
                                           "vrt://NETCDF:",
                                           "DERIVED_SUBDATASET:AMPLITUDE:NETCDF:",
                                           "GTIFF_DIR:1:/vsicurl/"};
    for (int i = 0; i < COUNT_OF(prefixes); i++) {
        char url[64], text[512];
        snprintf(url, sizeof url, "http://127.0.0.1:%d/a.none-at-all", ntohs(address.sin_port));
        snprintf(
            text, sizeof text,
            "<VRTDataset rasterXSize='4' rasterYSize='4'><SRS>%s</SRS><VRTRasterBand "
            "dataType='Float32' band='1'><SimpleSource>"
            "<SourceFilename>%s%s%s</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>",
            i ? "EPSG:32610" : url, prefixes[i], url, strstr(prefixes[i], "NETCDF") ? ":z" : "");
        write_text("a.vrt", text);
        assert_contains(shell(1, "no_proxy='*' timeout 20 terramorph info a.vrt")->err, "a.vrt");
    }
    // A warped VRT opens its source at once, and so does an overview that an .aux.xml names.
    write_tiff("b.tif", 2, "1 2 3 4", "");
    shell(0,
          "export no_proxy='*'; url='NETCDF:\"http://127.0.0.1:%d/a\":z'; gdalwarp -q b.tif b.vrt "
          "&& sed -i \"s|relativeToVRT=.1.>b.tif|>$url|\" b.vrt && ! timeout 20 terramorph info "
          "b.vrt "
          "&& echo \"<PAMDataset><Metadata domain='OVERVIEWS'><MDI key='OVERVIEW_FILE'>$url</MDI>"
          "</Metadata></PAMDataset>\" >b.tif.aux.xml && timeout 20 terramorph info b.tif",
          ntohs(address.sin_port));
    assert_int_equal(poll(&(struct pollfd){listener, POLLIN, 0}, 1, 0), 0);
    close(listener);
}

TEST(a_tiff_that_lacks_the_end_of_its_tags_is_refused) {
    static const char *const kinds[] = {"", "-co BIGTIFF=YES -co ENDIANNESS=BIG"};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        write_tiff("a.tif", 2, "1 2 3 4", kinds[i]);
        // An edit moves the tags to the end of the file, after the samples.
        shell(0, "gdal_edit.py -a_nodata 4.0000001 a.tif && gdalbuildvrt -q a.vrt a.tif");
        assert_heights(loaded("a.tif"), 0, 1, 2, 3, NAN);
        size_t size;
        uint8_t *data = read_file("a.tif", &size);
        keep_seed(data, size);
        write_file("a.tif", data, size - 3);
        free(data);
        assert_contains(refused("a.tif"), "a.tif: is damaged or cut off: it has");
        assert_contains(refused("a.vrt"), "a.vrt: a.tif: is damaged or cut off: it has");
    }
}

TEST(uncompressed_samples_that_are_cut_off_never_read_as_zeros) {
    shell(0, "c='gdal_create -q -ot Float32 -burn 7 -outsize 16000 20 -a_ullr 0 20 16000 0'; "
             "$c -of EHdr a.flt && $c -co TILED=YES a.tif && truncate -s 1200000 a.flt a.tif");
    assert_contains(refused("a.flt --crop 15000,0,15010,10"), "cut off");
    assert_contains(refused("a.tif --crop 15000,0,15010,10"), "cut off");
    write_text("a.vrt", "<VRTDataset rasterXSize='16000' rasterYSize='20'><VRTRasterBand "
                        "dataType='Float32' subClass='VRTRawRasterBand'><SourceFilename "
                        "relativeToVRT='1'>a.flt</SourceFilename></VRTRasterBand></VRTDataset>");
    assert_contains(refused("a.vrt"), "a.flt is cut off: it has 1200000 bytes of 1280000");
}

TEST(a_world_file_places_the_centre_of_the_first_pixel) {
    Affine to_map;
    Error error;
    assert_ok(
        world_file_parse(BYTE_ORDER_MARK "2,5\r\n0.5\r\n0.25\r\n-3\r\n100\r\n200", &to_map, &error),
        error);
    Xy place = affine_apply(&to_map, (Xy){2, 4});
    assert_near(place.x, 106, 1e-9);
    assert_near(place.y, 189, 1e-9);
    assert_false(world_file_parse("1\n0\n0\n-1\n", &to_map, &error));
    assert_contains(error.text, "six numbers");
    assert_false(world_file_parse("1\n1\n1\n1\n0\n0\n", &to_map, &error));
    assert_contains(error.text, "no size");
}

RUN_TESTS(CASE(a_tiff_that_lacks_the_end_of_its_tags_is_refused),
          CASE(uncompressed_samples_that_are_cut_off_never_read_as_zeros),
          CASE(a_world_file_places_the_centre_of_the_first_pixel),
          CASE(pictures_from_imagemagick_and_ffmpeg),
          CASE(elevation_formats_from_gdal_are_read_and_nothing_is_written),
          CASE(planetary_formats_and_saga_keep_their_projection),
          CASE(web_tiles_in_webp_keep_their_transparency),
          CASE(a_text_grid_takes_what_the_files_beside_it_say),
          CASE(a_geopackage_may_hold_several_tables_and_keep_a_log),
          CASE(a_raw_file_takes_its_size_from_the_sidecar), CASE(a_file_cannot_reach_the_network))

// The commands and options, as users see them.
#include "cli/values.h"

const CommandText command_texts[COMMAND_COUNT] = {
    [COMMAND_WINDOW] = {NULL, "[MAP...]", "open the window; with no MAP, the built-in demo"},
    [COMMAND_RENDER] = {"render", "[MAP...] -o FILE", "draw a picture; needs no display"},
    [COMMAND_INFO] = {"info", "[MAP...]", "show what was read, and the common grid"},
    [COMMAND_PROBE] = {"probe", "[MAP...]", "print 'height nx ny nz' for each 'X Z' line on stdin"},
    [COMMAND_BENCH] = {"bench", "[MAP...]", "time the frames of a morph; needs no display"},
};

enum {
    WINDOW = 1 << COMMAND_WINDOW,
    RENDER = 1 << COMMAND_RENDER,
    INFO = 1 << COMMAND_INFO,
    PROBE = 1 << COMMAND_PROBE,
    BENCH = 1 << COMMAND_BENCH,
    VIEWS = WINDOW | RENDER | BENCH,
    ALL = (1 << COMMAND_COUNT) - 1,
};

#define FIELD(member) offsetof(Options, member)
#define FAR 1e9 // metres

static const char *const raw_types[] = {"u8", "u16", "i16", "f32", NULL}; // in RawType's order

const Option option_table[] = {
    {"--output", "FILE", "where to write: .png or .jpg; -o for short", RENDER, FIELD(output),
     .parse = parse_text, .heading = "Output"},
    {"--depth", "FILE.pfm", "also write each pixel's distance along the view", RENDER, FIELD(depth),
     .parse = parse_text},
    {"--frames", "N", "how many frames to time (default 100)", BENCH, FIELD(frames), parse_whole, 1,
     .max = 1e6},
    {"--json", NULL, "print one JSON object instead of the table", INFO | BENCH, FIELD(json),
     .parse = parse_switch},

    {"--height", "M[,M...]", "height of full white (default: 15% of the longer side)", ALL,
     FIELD(load.height_m), parse_per_map, 1e-6, FAR, .heading = "Reading maps"},
    {"--cell", "M|X,Z", "distance between the first map's samples", ALL, FIELD(load.cell_m),
     parse_cell, 1e-6, .max = 1e7},
    {"--offset", "M[,M...]", "added to the heights, such as a datum shift", ALL,
     FIELD(load.offset_m), parse_per_map, -FAR, .max = FAR},
    {"--units", "U[,U...]", "what the stored values are", ALL, FIELD(load.units), parse_units,
     .choices = units_names},
    {"--nodata", "V[,V...]", "this stored value is a void", ALL, FIELD(load.nodata), parse_per_map,
     -INFINITY, .max = INFINITY},
    {"--crop", "W,S,E,N", "keep this box: the first map's coordinates, else X and -Z", ALL,
     FIELD(load.crop), parse_box, -INFINITY, .max = INFINITY},
    {"--raw", "WxH[:TYPE]", "layout of headerless files; u16be and the like are big-endian", ALL,
     FIELD(load.raw), parse_raw, 2, 1e9, .choices = raw_types},
    {"--flip", NULL, "the first row is south", ALL, FIELD(load.flip), .parse = parse_switch},
    {"--max-size", "N", "reduce a larger grid to N samples on its longer side", ALL,
     FIELD(load.max_size), parse_whole, 2, .max = 1e9},

    {"--at", "T", "timeline position: 0 is flat, 1 the first map, 2 the second", VIEWS | PROBE,
     FIELD(view.view.position), parse_number, 0, MAX_MAPS + 1, .heading = "The view"},
    {"--speed", "S", "positions a second (default 0.25)", VIEWS, FIELD(view.speed), parse_number,
     MIN_SPEED, .max = MAX_SPEED},
    {"--no-flat", NULL, "play from the first map to the last and back", VIEWS, FIELD(view.no_flat),
     .parse = parse_switch},
    {"--exaggerate", "K", "stretch heights about the floor (default 1)", VIEWS,
     FIELD(view.view.exaggeration), parse_number, 1e-3, .max = 1e6},
    {"--eye", "X,Y,Z", "camera position: X east, Y up, Z south", VIEWS, FIELD(view.eye),
     parse_numbers, -1e12, .max = 1e12},
    {"--target", "X,Y,Z", "the point that the camera looks at", VIEWS, FIELD(view.target),
     parse_numbers, -1e12, .max = 1e12},
    {"--fov", "DEG", "vertical field of view (default 45)", VIEWS, FIELD(view.view.camera.fov_deg),
     parse_number, 0.1, .max = 170},
    {"--top", NULL, "look straight down: orthographic, north up", VIEWS, FIELD(view.top),
     .parse = parse_switch},
    {"--size", "WxH", "in pixels (default 1280x720)", VIEWS, FIELD(view.view.size), parse_size, 1,
     .max = 32768},
    {"--sun", "AZ,EL", "degrees from north, and above the horizon (default 290,30)", VIEWS,
     FIELD(view.view.sun_deg), parse_numbers, -360, .max = 360},
    {"--mode", "MODE", "what to show (default shaded)", VIEWS, FIELD(view.view.mode), parse_mode,
     .choices = mode_names},
    {"--shadows", NULL, "cast shadows (default in the shaded and change modes)", VIEWS,
     FIELD(view.view.shadows), .parse = parse_shadows},
    {"--no-shadows", NULL, "cast none", VIEWS, FIELD(view.view.shadows), .parse = parse_shadows},
    {"--texture", "FILE", "drape a picture; give one for each map to cross-fade", VIEWS,
     FIELD(view.textures), .parse = parse_path},
    {"--range", "M", "the change that takes the strongest colour (default: fitted)", VIEWS,
     FIELD(view.view.range_m), parse_number, 1e-9, .max = FAR},
    {"--contours", "M", "draw contour lines this far apart", VIEWS, FIELD(view.view.contour_m),
     parse_number, 1e-6, .max = FAR},
    {"--wireframe", NULL, "draw the edges of triangles and patches", VIEWS,
     FIELD(view.view.wireframe), .parse = parse_switch},
    {"--detail", "PX", "most error of the drawn surface (default 2; 0 draws every cell)", VIEWS,
     FIELD(view.view.detail_px), parse_number, 0, .max = 1e4},
    {"--antialias", "N", "samples a pixel (default 4; 1 in bench and a window with no GPU)", VIEWS,
     FIELD(view.view.samples), parse_whole, 1, .max = 64},

    {"--help", NULL, "show the options of a command; -h for short", ALL, FIELD(help),
     .parse = parse_switch, .heading = "General"},
    {"--version", NULL, "show the version", ALL, FIELD(version), .parse = parse_switch},
    {0},
};

#include "options/table.h"

#include <string.h>

#include "base/memory.h"
#include "jobs/export/bake.h"
#include "jobs/export/engines.h"
#include "scene/style.h"
#include "terrain/holes.h"

const CommandText command_texts[COMMAND_COUNT] = {
    [COMMAND_WINDOW] = {NULL, "[MAP...]", "open the window; with no MAP, the built-in demo"},
    [COMMAND_RENDER] = {"render", "[MAP...] -o FILE", "draw a picture or a film; needs no display"},
    [COMMAND_INFO] = {"info", "[MAP...]", "show what was read, and the common grid"},
    [COMMAND_PROBE] = {"probe", "[MAP...]", "print 'height nx ny nz' for each 'X Z' line on stdin"},
    [COMMAND_DIFF] = {"diff", "MAP...", "measure loss and gain: of a pair, a series or a pile"},
    [COMMAND_PROFILE] = {"profile", "MAP... --line L", "print or plot the heights along a line"},
    [COMMAND_EXPORT] = {"export", "[MAP...] -o FILE",
                        "write a mesh, a heightmap, a baked map or a web page"},
    [COMMAND_BENCH] = {"bench", "[MAP...]", "time the frames of a morph; needs no display"},
};

enum {
    WINDOW = 1 << COMMAND_WINDOW,
    RENDER = 1 << COMMAND_RENDER,
    INFO = 1 << COMMAND_INFO,
    PROBE = 1 << COMMAND_PROBE,
    DIFF = 1 << COMMAND_DIFF,
    PROFILE = 1 << COMMAND_PROFILE,
    EXPORT = 1 << COMMAND_EXPORT,
    BENCH = 1 << COMMAND_BENCH,
    VIEWS = WINDOW | RENDER | BENCH,
    ALL = (1 << COMMAND_COUNT) - 1,
};

// The last of an option's commands: `export`, but only to an .html.
#define PAGE EXPORT, .needs_page = true

// Where in Options a value goes, and which kind of options/values.h it is.
#define FIELD(member, its_kind)                                                                    \
    .offset = offsetof(Options, member), .size = sizeof((Options *)0)->member,                     \
    .kind = &its_kind##_kind
#define RANGE(least, most) .min = (least), .max = (most)
#define NAMES_OF(table) .choices = &(table)[0].name, .choice_stride = sizeof((table)[0])
// Its row in the window's panel: see options/control.h.
#define ROW(its_tab, its_place, its_label)                                                         \
    .tab = TAB_##its_tab, .place = (its_place), .label = (its_label)
#define SLIDER(its_kind, least, most) .slider = SLIDER_##its_kind, .low = (least), .high = (most)
#define FAR 1e9 // metres

_Static_assert(sizeof(Mode) == sizeof(int) && sizeof(Shadows) == sizeof(int) &&
                   sizeof(Background) == sizeof(int) && sizeof(Since) == sizeof(int),
               "choices and settings are stored as ints");
_Static_assert(sizeof(Labels) == sizeof(int), "and so is this setting");

static const char *const raw_types[] = {"u8", "u16", "i16", "f32", NULL}; // in RawType's order
static const char *const backgrounds[] = {"sky", "white", "transparent", NULL}; // likewise
static const char *const fits[] = {"tilt", "shift", "offset", NULL};
static const char *const sinces[] = {"previous", "first", NULL};
static const char *const coords[] = {"world", "map", NULL};

// The height of full white in the first relative map, or NaN if there is none.
static double height_of_white(const Terrain *terrain, const View *view) {
    (void)view;
    for (int map = 0; map < terrain->map_count; map++)
        if (terrain->facts[map].is_relative)
            return terrain->facts[map].height_m;
    return NAN;
}

static double first_cell(const Terrain *terrain, const View *view) {
    (void)view;
    const MapFacts *first = &terrain->facts[0];
    double width_m = terrain->grid.cell_x / terrain->to_whole.per_col.x;
    return first->cell_m.x > 0 ? first->cell_m.x : width_m / (first->cols - 1);
}

static double nothing(const Terrain *terrain, const View *view) {
    (void)terrain, (void)view;
    return 0;
}

static double has_shadows(const Terrain *terrain, const View *view) {
    (void)terrain;
    return view_has_shadows(view);
}

static bool has_relative_map(const Terrain *terrain) {
    return !isnan(height_of_white(terrain, NULL));
}

static bool has_terraces(const Terrain *terrain) {
    for (int map = 0; map < terrain->map_count; map++)
        if (terrain->facts[map].step_m > 0)
            return true;
    return false;
}

static bool has_pair(const Terrain *terrain) {
    return terrain->map_count > 1;
}

static bool has_series(const Terrain *terrain) {
    return terrain->map_count > 2;
}

// A row starts with what the help shows: the name, the value and a description.
// clang-format off
const Option option_table[] = {
    {"--output", "FILE", ".png, .jpg, .mp4, .webm, .gif or frames/%04d.png; -o for short",
     .commands = RENDER, FIELD(output, file), .letter = 'o', .in_scene = SCENE_REFUSES,
     .heading = "Output"},
    {"--output", "FILE", "also write a .csv table, a .png figure, a .tif for a GIS; -o for short",
     .commands = DIFF, FIELD(outputs, files), .letter = 'o', .in_scene = SCENE_REFUSES},
    {"--output", "FILE", "write a .csv table or a .png plot instead; -o for short",
     .commands = PROFILE, FIELD(outputs, files), .letter = 'o', .in_scene = SCENE_REFUSES},
    {"--size", "WxH", "of the figure, in pixels (default: to suit what it shows)",
     .commands = DIFF | PROFILE, FIELD(figure_size, size), RANGE(200, 8192),
     .in_scene = SCENE_PASSES_OVER},
    {"--title", "TEXT", "a caption for the picture, film, figure or page",
     .commands = VIEWS | DIFF | PROFILE | PAGE, FIELD(view.view.title, text), .in_path = PATH_SWITCHES,
     .controls = {{ROW(LOOK, 9, "Title")}}},
    {"--output", "FILE", ".glb, .obj, .stl; .png, .r16, .raw, .exr, .tif; .html; -o for short",
     .commands = EXPORT, FIELD(output, file), .letter = 'o', .in_scene = SCENE_REFUSES},
    {"--map", "M", "bake this as a .png or .tif, in place of the heights",
     .commands = EXPORT, FIELD(export.map, choice), NAMES_OF(baked_maps)},
    {"--for", "E", "fit the file to a game engine, and print what to type there",
     .commands = EXPORT, FIELD(export.engine, choice), NAMES_OF(engines)},
    {"--tiles", "CxR", "write so many tiles across and down, as NAME_x0_y0 and so on",
     .commands = EXPORT, FIELD(export.tiles, size), RANGE(1, 64)},
    {"--bake", NULL, "give a .glb of one pose a normal map, and its colours as a picture",
     .commands = EXPORT, FIELD(export.bakes, switch)},
    {"--max-error", "M", "of a mesh (default: 0.1% of the relief; 0 keeps every sample)",
     .commands = EXPORT, FIELD(export.max_error_m, number), RANGE(0, FAR)},
    {"--max-triangles", "N", "stop at this many, and print the error reached",
     .commands = EXPORT, FIELD(export.max_triangles, whole), RANGE(2, 2e9)},
    {"--size", "WxH|N", "samples of a heightmap or of what is baked (default: the grid's)",
     .commands = EXPORT, FIELD(export.size, square_size), RANGE(2, MAX_SIDE),
     .in_scene = SCENE_PASSES_OVER},
    {"--print-width", "MM", "of an .stl, from west to east (default 100)",
     .commands = EXPORT, FIELD(export.print_width_mm, number), RANGE(0.1, 1e6)},
    {"--print-base", "MM", "of an .stl, under its lowest point (default 3)",
     .commands = EXPORT, FIELD(export.print_base_mm, number), RANGE(0.01, 1e6)},
    {"--fps", "N", "frames a second of a film (default 30)",
     .commands = RENDER, FIELD(film.fps, number), RANGE(0.01, 1000)},
    {"--duration", "S", "a film's length in seconds, in place of --speed or the path's own",
     .commands = RENDER, FIELD(film.duration_s, number), RANGE(0.001, 1e6)},
    {"--once", NULL, "play from the first map to the last, and not a loop",
     .commands = RENDER, FIELD(film.once, switch)},
    {"--path", "FILE", "fly through key frames, as Y records them in the window",
     .commands = RENDER, FIELD(path, file)},
    {"--orbit", "DEG", "turn the camera this far: over a film, or at once for a still",
     .commands = RENDER, FIELD(film.orbit_deg, number), RANGE(-36000, 36000)},
    {"--labels", NULL, "caption the maps with their names",
     .commands = RENDER, FIELD(film.labels, setting), .setting = LABELS_ALL},
    {"--no-labels", NULL, "leave out even the date that runs in a film of dated maps",
     .commands = RENDER, FIELD(film.labels, setting), .setting = LABELS_NONE},
    {"--depth", "FILE.pfm", "also write each pixel's distance along the view",
     .commands = RENDER, FIELD(depth, file), .in_scene = SCENE_REFUSES},
    {"--frames", "N", "how many frames to time (default 100)",
     .commands = BENCH, FIELD(bench.frames, whole), RANGE(1, 1e6)},
    {"--tour", NULL, "also find the worst frame at a new map, sun or mode, and at a reload",
     .commands = BENCH, FIELD(bench.tours, switch)},
    {"--json", NULL, "print one JSON object instead of the table",
     .commands = INFO | DIFF | BENCH, FIELD(json, switch)},

    {"--height", "M[,M...]", "height of full white (default: 15% of the longer side)",
     .commands = ALL, FIELD(load.height_m, per_map), RANGE(1e-6, FAR), .heading = "Reading maps",
     .controls = {{ROW(MAPS, 1, "Height"), .unit = "m", SLIDER(RATIOS, 1, 1e4),
                   .in_effect = height_of_white, .matters = has_relative_map}}},
    {"--cell", "M|X,Z", "distance between the first map's samples",
     .commands = ALL, FIELD(load.cell_m, cell), RANGE(1e-6, 1e7),
     .controls = {{ROW(MAPS, 2, "Cell"), .unit = "m", SLIDER(RATIOS, 0.1, 100),
                   .in_effect = first_cell}}},
    {"--offset", "M[,M...]", "added to the heights, such as a datum shift",
     .commands = ALL, FIELD(load.offset_m, per_map), RANGE(-FAR, FAR),
     .controls = {{ROW(MAPS, 3, "Offset"), .unit = "m", SLIDER(EVEN, -500, 500), .in_effect = nothing}}},
    {"--units", "U[,U...]", "what the stored values are",
     .commands = ALL, FIELD(load.units, units), .choices = units_names,
     .controls = {{ROW(MAPS, 4, "Units"), .unset = "as the file says"}}},
    {"--band", "B[,B...]", "which band, from 1, or which variable, layer or column by name",
     .commands = ALL, FIELD(load.bands, bands)},
    {"--nodata", "V[,V...]", "this stored value is a void; none for only the declared one",
     .commands = ALL, FIELD(load.nodata, nodata), RANGE(-INFINITY, INFINITY)},
    {"--crop", "W,S,E,N", "keep this box: the first map's coordinates, else X and -Z",
     .commands = ALL, FIELD(load.crop, box), RANGE(-INFINITY, INFINITY)},
    {"--raw", "WxH[:TYPE]", "layout of headerless files; u16be and the like are big-endian",
     .commands = ALL, FIELD(load.raw, raw), RANGE(2, 1e9), .choices = raw_types},
    {"--flip", NULL, "the first row is south",
     .commands = ALL, FIELD(load.flip, switch),
     .controls = {{ROW(MAPS, 6, "Flip")}}},
    {"--smooth", NULL, "remove the terraces of a map of whole numbers, such as an 8-bit one",
     .commands = ALL, FIELD(load.smooths, switch),
     .controls = {{ROW(MAPS, 7, "Smooth"), .matters = has_terraces}}},
    {"--fill-holes", "N", "interpolate across holes of up to N of a map's samples each way",
     .commands = EXPORT, FIELD(load.widest_hole, whole), RANGE(1, WIDEST_HOLE)},
    {"--max-size", "N", "reduce a larger grid to N samples a side, by averaging",
     .commands = ALL, FIELD(load.max_size, whole), RANGE(2, 1e9)},
    {"--extent", "E", "the ground that all maps cover (default), or that any does",
     .commands = ALL, FIELD(load.extent, choice), .choices = extent_names,
     .controls = {{ROW(MAPS, 5, "Extent"), .matters = has_pair}}},
    {"--names", "N,N...", "what to call the maps (default: their file names)",
     .commands = ALL, FIELD(load.names, names),
     .controls = {{ROW(MAPS, 8, "Names")}}},
    {"--dates", "D,D...|auto", "each map's YYYY, YYYY-MM or YYYY-MM-DD; auto reads the file names",
     .commands = ALL, FIELD(load.dates, text),
     .controls = {{ROW(MAPS, 9, "Dates")}}},

    {"--zones", "FILE", "polygons to report or draw: GeoJSON, Shapefile, GeoPackage or KML",
     .commands = ALL, FIELD(load.survey.zones_path, file), .heading = "Measuring"},
    {"--zone-field", "F", "the field that names them (default: name, else their numbers)",
     .commands = ALL, FIELD(load.survey.zone_field, text)},
    {"--drawing", "FILE", "lines and zones that the window saved, and can edit again",
     .commands = ALL, FIELD(load.survey.drawing_path, file)},
    {"--stable", "FILE", "polygons of unchanged ground (default: found, outside the zones)",
     .commands = ALL, FIELD(load.survey.stable_path, file)},
    {"--align", NULL, "move each later map onto the first, as fitted on stable ground",
     .commands = ALL, FIELD(load.survey.aligns, switch),
     .controls = {{ROW(CHANGE, 6, "Align"), .matters = has_pair}}},
    {"--fit", "F", "what --align fits (default tilt: a shift, an offset and a plane)",
     .commands = ALL, FIELD(load.survey.fit, choice), .choices = fits,
     .controls = {{ROW(CHANGE, 7, "Fit"), .matters = has_pair}}},
    {"--since", "S", "the map that each change is counted from (default previous)",
     .commands = VIEWS | DIFF | EXPORT, FIELD(view.view.since, choice), .choices = sinces,
     .in_path = PATH_SWITCHES, .needs_files = true,
     .controls = {{ROW(CHANGE, 3, "Since"), .matters = has_series}}},
    {"--pair", "A,B", "compare just these two maps, counted from 1: the before and the after",
     .commands = VIEWS | DIFF | EXPORT, FIELD(view.view.pair, map_pair), RANGE(1, MAX_MAPS),
     .in_path = PATH_SWITCHES, .needs_files = true,
     .controls = {{ROW(CHANGE, 1, "Before"), .matters = has_pair},
                  {ROW(CHANGE, 2, "After"), .matters = has_pair}}},
    {"--threshold", "M", "leave changes of up to M out of the volumes and areas",
     .commands = DIFF, FIELD(threshold_m, number), RANGE(0, FAR)},
    {"--base", "M|toe", "measure one map from a level, or from a plane through each zone's border",
     .commands = DIFF, FIELD(base_m, limit), RANGE(-FAR, FAR), .endless = "toe"},
    {"--line", "X,Y,X,Y|FILE", "two or more points, in the coordinates of --crop; or a GIS file",
     .commands = PROFILE, FIELD(line, line)},
    {"--step", "M", "distance between the profile's points (default: the cell)",
     .commands = PROFILE, FIELD(step_m, number), RANGE(1e-6, FAR)},
    {"--coords", "C", "X and Z of the world (default), or the first map's east and north",
     .commands = PROBE, FIELD(coords, choice), .choices = coords},

    {"--at", "T", "timeline position: 0 is flat, 1 the first map, 2 the second",
     .commands = VIEWS | PROBE | EXPORT, FIELD(view.view.position, number), RANGE(0, INFINITY),
     .in_path = PATH_GLIDES,
     .heading = "The view"},
    {"--speed", "S", "positions a second (default 0.25)",
     .commands = VIEWS | EXPORT, FIELD(view.speed, number), RANGE(MIN_SPEED, MAX_SPEED),
     .in_path = PATH_UNRECORDED,
     .is_always_printed = true,
     .controls = {{ROW(VIEW, 4, "Speed"), .unit = "/s", SLIDER(RATIOS, 0.02, 4)}}},
    {"--no-flat", NULL, "play from the first map to the last and back",
     .commands = VIEWS | EXPORT, FIELD(view.no_flat, switch), .in_path = PATH_UNRECORDED,
     .controls = {{ROW(VIEW, 5, "Skip flat")}}},
    {"--exaggerate", "K", "stretch heights about the floor (default 1)",
     .commands = VIEWS | EXPORT, FIELD(view.view.exaggeration, number), RANGE(1e-3, 1e6),
     .in_path = PATH_GLIDES,
     .controls = {{ROW(VIEW, 1, "Exaggerate"), .unit = "×", SLIDER(RATIOS, 0.1, 10)}}},
    {"--eye", "X,Y,Z", "camera position: X east, Y up, Z south",
     .commands = VIEWS | PAGE, FIELD(view.eye, point), RANGE(-1e12, 1e12), .in_path = PATH_GLIDES},
    {"--target", "X,Y,Z", "the point that the camera looks at",
     .commands = VIEWS | PAGE, FIELD(view.target, point), RANGE(-1e12, 1e12), .in_path = PATH_GLIDES},
    {"--fov", "DEG", "vertical field of view (default 45)",
     .commands = VIEWS | PAGE, FIELD(view.view.camera.fov_deg, number), RANGE(0.1, 170),
     .in_path = PATH_GLIDES,
     .controls = {{ROW(VIEW, 3, "Lens"), .unit = "°", SLIDER(EVEN, 10, 110)}}},
    {"--top", NULL, "look straight down: orthographic, north up",
     .commands = VIEWS | PAGE, FIELD(view.top, switch), .in_path = PATH_SWITCHES,
     .controls = {{ROW(VIEW, 2, "From above")}}},
    {"--size", "WxH", "in pixels (default 1280x720)",
     .commands = VIEWS, FIELD(view.view.size, size), RANGE(1, 32768), .in_path = PATH_UNRECORDED},
    {"--sun", "AZ,EL", "degrees from north, and above the horizon (default 290,30)",
     .commands = VIEWS | PAGE, FIELD(view.view.sun_deg, pair), RANGE(-360, 360), .in_path = PATH_TURNS,
     .controls = {{ROW(SUN, 1, "Azimuth"), .unit = "°", SLIDER(EVEN, 0, 360)},
                  {ROW(SUN, 2, "Elevation"), .unit = "°", SLIDER(EVEN, 0, 90)}}},
    {"--mode", "MODE", "what to show (default shaded)",
     .commands = VIEWS | EXPORT, FIELD(view.view.mode, choice), NAMES_OF(modes),
     .in_path = PATH_SWITCHES,
     .controls = {{ROW(LOOK, 1, "Mode")}}},
    {"--shadows", NULL, "cast shadows (default in the shaded and change modes)",
     .commands = VIEWS | PAGE, FIELD(view.view.shadows, setting), .setting = SHADOWS_ON,
     .in_path = PATH_SWITCHES,
     .controls = {{ROW(SUN, 3, "Shadows"), .in_effect = has_shadows}}},
    {"--no-shadows", NULL, "cast none",
     .commands = VIEWS | PAGE, FIELD(view.view.shadows, setting), .setting = SHADOWS_OFF,
     .in_path = PATH_SWITCHES},
    {"--range", "M|LOSS,GAIN", "the change with the strongest colour, on a linear scale",
     .commands = VIEWS | DIFF | EXPORT, FIELD(view.view.range_m, both_ways), RANGE(1e-9, FAR),
     .in_path = PATH_GLIDES,
     .controls = {{ROW(CHANGE, 5, "Range"), .unit = "m", SLIDER(RELIEF, 1e-3, 1), .unset = "auto",
                   .matters = has_pair}}},
    {"--wipe", "F", "show the pair's earlier map left of this share of the width, the later right",
     .commands = VIEWS | PAGE, FIELD(view.view.wipe, number), RANGE(0, 1), .in_path = PATH_GLIDES,
     .controls = {{ROW(CHANGE, 4, "Wipe"), SLIDER(EVEN, 0, 1), .unset = "off", .matters = has_pair}}},
    {"--contours", "M", "draw contour lines this far apart",
     .commands = VIEWS | PAGE, FIELD(view.view.contour_m, number), RANGE(1e-6, FAR),
     .in_path = PATH_GLIDES,
     .controls = {{ROW(LOOK, 5, "Contours"), .unit = "m", SLIDER(RELIEF, 0.005, 0.3), .unset = "off"}}},
    {"--walkable", "DEG", "hatch ground that is steeper than this, and keep the walker off it",
     .commands = VIEWS | PAGE, FIELD(view.view.walkable_deg, number), RANGE(0.01, 90),
     .in_path = PATH_GLIDES, .needs_files = true,
     .controls = {{ROW(LOOK, 6, "Walkable"), .unit = "°", SLIDER(EVEN, 5, 75), .unset = "off"}}},
    {"--wireframe", NULL, "draw the edges of triangles and patches",
     .commands = VIEWS | PAGE, FIELD(view.view.wireframe, switch), .in_path = PATH_SWITCHES,
     .controls = {{ROW(LOOK, 7, "Wireframe")}}},
    {"--detail", "PX", "most error of the drawn surface (default 2; 0 draws every cell)",
     .commands = VIEWS | PAGE, FIELD(view.view.detail_px, number), RANGE(0, 1e4), .in_path = PATH_GLIDES,
     .controls = {{ROW(VIEW, 6, "Detail"), .unit = "px", SLIDER(RATIOS, 0.5, 16)}}},
    {"--antialias", "N", "samples a pixel (default 4; 1 in bench and a window with no GPU)",
     .commands = VIEWS | PAGE, FIELD(view.view.samples, whole), RANGE(1, 64)},

    {"--style", "S", "what the ground is made of, and its sky (default alpine)",
     .commands = VIEWS | EXPORT, FIELD(view.view.style, choice), NAMES_OF(styles),
     .in_path = PATH_SWITCHES,
     .heading = "The look",
     .controls = {{ROW(LOOK, 2, "Style")}}},
    {"--ramp", "FILE", "colour by height instead, from a gdaldem color-relief file",
     .commands = VIEWS | EXPORT, FIELD(view.materials.ramp, last_file)},
    {"--span", "LOW,HIGH", "heights of the lowest and highest colours (default: the maps')",
     .commands = VIEWS | EXPORT, FIELD(view.view.span_m, span), RANGE(-FAR, FAR),
     .in_path = PATH_GLIDES},
    {"--snow", "M|none", "the snow line (default: the style's)",
     .commands = VIEWS | EXPORT, FIELD(view.view.snow_m, limit), RANGE(-FAR, FAR), .endless = "none",
     .in_path = PATH_GLIDES,
     .controls = {{ROW(LOOK, 4, "Snow"), .unit = "m", SLIDER(HEIGHTS, 0, 1), .unset = "auto"}}},
    {"--water", "M", "flood the ground to this height; an export gets only the shore",
     .commands = VIEWS | EXPORT, FIELD(view.view.water_m, number), RANGE(-FAR, FAR),
     .in_path = PATH_GLIDES,
     .controls = {{ROW(LOOK, 3, "Water"), .unit = "m", SLIDER(HEIGHTS, 0, 1), .unset = "off"}}},
    {"--texture", "FILE", "drape a picture; give one for each map to cross-fade",
     .commands = VIEWS | EXPORT, FIELD(view.materials.textures, files)},
    {"--layer", "FILE", "a tiling picture; up to four: level, steep, high ground, shore",
     .commands = VIEWS | PAGE, FIELD(view.materials.layers, files)},
    {"--layer-size", "M[,M...]", "the width of each layer's picture (default 8)",
     .commands = VIEWS | PAGE, FIELD(view.view.layers, layer_sizes), RANGE(1e-6, 1e7)},
    {"--splat", "FILE", "a draped picture whose red, green, blue and alpha weigh the layers",
     .commands = VIEWS | PAGE, FIELD(view.materials.splat, last_file)},
    {"--background", "B", "what lies behind the terrain (default sky); only PNG is transparent",
     .commands = VIEWS | PAGE, FIELD(view.view.background, choice), .choices = backgrounds,
     .controls = {{ROW(LOOK, 8, "Backdrop")}}},
    {"--shaders", "DIR", "take shaders from this folder; the window reloads one that is saved",
     .commands = VIEWS, FIELD(view.shaders, file)},

    {"--scene", "FILE", "read maps and options from a text file, as Ctrl+S writes in the window",
     .commands = ALL, FIELD(scene, file), .in_scene = SCENE_REFUSES, .heading = "General"},
    {"--desktop", NULL, "there is no terminal, so show in a window why maps fail to load",
     .commands = WINDOW, FIELD(is_from_desktop, switch), .in_scene = SCENE_REFUSES},
    {"--help", NULL, "show the options of a command; -h for short",
     .commands = ALL, FIELD(help, switch), .letter = 'h', .in_scene = SCENE_REFUSES},
    {"--version", NULL, "show the version",
     .commands = ALL, FIELD(version, switch), .in_scene = SCENE_REFUSES},
    {0},
};
// clang-format on

_Static_assert(COUNT_OF(option_table) <= MAX_OPTIONS, "an OptionSet is too small");

void option_set_add(OptionSet *set, const Option *option) {
    for (const Option *other = option_table; other->name; other++)
        if (other->offset == option->offset)
            set->has_row[other - option_table] = true;
}

static bool is_called(const Option *option, const char *word, size_t length) {
    if (length == 2)
        return word[1] == option->letter;
    return strlen(option->name) == length && strncmp(option->name, word, length) == 0;
}

const Option *option_find(const char *word, size_t length, CommandId command) {
    const Option *found = NULL;
    for (const Option *option = option_table; option->name; option++) {
        if (!is_called(option, word, length))
            continue;
        if (option_applies(option, command))
            return option;
        if (!found)
            found = option;
    }
    return found;
}

const Option *option_named(const char *name) {
    return option_find(name, strlen(name), COMMAND_WINDOW);
}

Phrase command_invocation(CommandId command) {
    Phrase phrase = {"terramorph"};
    if (command_texts[command].name)
        text_append(phrase.text, sizeof phrase.text, " %s", command_texts[command].name);
    return phrase;
}

Phrase command_list(unsigned commands) {
    Phrase list = {""};
    for (CommandId id = 0; id < COMMAND_COUNT; id++) {
        if (!(commands >> id & 1U))
            continue;
        const char *name = id == COMMAND_WINDOW ? "the window" : command_texts[id].name;
        text_append(list.text, sizeof list.text, "%s%s", *list.text ? ", " : "", name);
    }
    return list;
}

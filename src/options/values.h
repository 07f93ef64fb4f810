// An option, and the kinds of value that one can take: how each is parsed, and printed back.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "options/control.h"

typedef struct ValueKind ValueKind;

typedef enum { SCENE_TAKES, SCENE_PASSES_OVER, SCENE_REFUSES } InScene;

// What an option of the window does in the keys of a path.
typedef enum {
    PATH_FIXED,      // it holds for the whole film
    PATH_UNRECORDED, // likewise, and the window leaves its own value out, as no part of the view
    PATH_SWITCHES,   // at each key
    PATH_GLIDES,     // its doubles pass smoothly from key to key
    PATH_TURNS,      // likewise, and the first is an azimuth
} InPath;

typedef struct {
    const char *name;
    const char *value; // how the help shows it; NULL for a switch
    const char *help;
    char letter;            // of its short form, or 0
    bool is_always_printed; // even at its default
    bool needs_page;        // `export` takes it only for an .html
    bool needs_files;       // a change of it has the maps measured again, which a page cannot do
    unsigned commands;      // a bit for each CommandId that takes it
    size_t offset, size;    // of its field in Options
    const ValueKind *kind;
    double min, max;            // of each number in the value
    const char *const *choices; // the first of the words that it takes; see option_choice
    size_t choice_stride;       // bytes from each to the next, if they are a column of a table
    int setting;                // what setting_kind stores
    InScene in_scene;           // what a scene file does with it
    InPath in_path;             // and a path file
    const char *endless;        // the word that limit_kind stores as INFINITY
    const char *heading;        // starts a group in the help
    // Its row in the window's panel, if it has one; or a row for each of its two numbers.
    Control controls[2];
} Option;

// Room for a path, or for the name of a band of every map.
typedef struct {
    char text[8192];
} ValueText;

struct ValueKind {
    // Stores the value in the option's field. False if the text is not a value that it takes.
    bool (*parse)(const Option *option, const char *text, void *field);
    // Appends the text that `parse` would take for the field's value. A switch, which has no text,
    // appends its name if it is set.
    void (*print)(const Option *option, const void *field, ValueText *out);
    // Of a list with one value for all the maps or one for each: how many it has. Else NULL.
    int (*count)(const void *field);
    const char *rule; // what a refusal says beyond the range; or NULL
    bool is_file;     // a shell completes it with the names of files
    bool is_choice;   // a shell completes it with the option's choices
    bool is_paths;    // the field is Paths, and is printed once for each; `print` is NULL
};

// Each names the type of its field.
extern const ValueKind switch_kind;      // bool
extern const ValueKind setting_kind;     // int, which several switches share
extern const ValueKind choice_kind;      // int: its place among the choices
extern const ValueKind file_kind;        // const char *
extern const ValueKind text_kind;        // likewise
extern const ValueKind line_kind;        // likewise: coordinates, or a file
extern const ValueKind files_kind;       // Paths, with an item for each time it is given
extern const ValueKind last_file_kind;   // Paths, with only the last
extern const ValueKind limit_kind;       // double, with INFINITY for the option's word
extern const ValueKind span_kind;        // double[2]: low and high
extern const ValueKind layer_sizes_kind; // LayerSizes
extern const ValueKind number_kind;      // double
extern const ValueKind whole_kind;       // int
extern const ValueKind pair_kind;        // double[2]
extern const ValueKind map_pair_kind;    // int[2]
extern const ValueKind cell_kind;        // double[2], from one number or two
extern const ValueKind both_ways_kind;   // the same, but printed as one if they are equal
extern const ValueKind point_kind;       // double[3]
extern const ValueKind box_kind;         // double[4]: west, south, east, north
extern const ValueKind size_kind;        // Size
extern const ValueKind square_size_kind; // the same, or from one number
extern const ValueKind raw_kind;         // RawLayout
extern const ValueKind per_map_kind;     // PerMap
extern const ValueKind units_kind;       // PerMap of Units
extern const ValueKind nodata_kind;      // PerMap, with NaN for none
extern const ValueKind bands_kind;       // BandPerMap
extern const ValueKind names_kind;       // const char *, with commas between them

typedef struct {
    char text[160];
} Phrase;

// One of the words that it takes, counted from 0. NULL after the last.
const char *option_choice(const Option *option, int index);

// Such as ", from 1 to 64" or ": a, b or c"; empty if the option takes any text.
Phrase option_allowed_values(const Option *option);

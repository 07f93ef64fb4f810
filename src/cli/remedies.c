#include "cli/remedies.h"

#include <string.h>

// "{}" stands for the advice's detail.
static const char *const remedies[REMEDY_COUNT] = {
    [REMEDY_BANDS] = "--band can choose {}",
    [REMEDY_CHOOSE_BAND] = "--band chooses among {}",
    [REMEDY_NOT_METRES] = "if it is not in metres, give --cell and --units",
    [REMEDY_GAPS_READ_AS_ZERO] = "--nodata 0 makes them voids",
    [REMEDY_FEWER_TRIANGLES] = "give --max-triangles or a larger --max-error",
    [REMEDY_OTHER_BAND] = "give another --band",
    [REMEDY_READ_AS_RAW] = "read it with --raw {}:u16, or choose another name",
    [REMEDY_SIDECAR_LAYOUT] = "if it is right, give --raw {}",
    [REMEDY_OTHER_LAYOUT] = "if it is something else, give --raw WxH:TYPE",
    [REMEDY_SWAP_BYTES] = "try --raw {}:u16be",
    [REMEDY_BAD_SIDECAR] = "correct it, or give --raw WxH",
    [REMEDY_ONLY_BAND] = "give it --band 1, or leave --band out",
    [REMEDY_COLUMN_UNIT] = "if they do not, give --units",
    [REMEDY_UNKNOWN_COLUMN_UNIT] = "if its heights are not metres, give --units",
    [REMEDY_CUT_OFF_RAW] = "it is cut off, or needs --raw WxH:TYPE{}",
    [REMEDY_UNKNOWN_FORMAT] = "{}; if it has no header, give --raw WxH:TYPE",

    [REMEDY_SET_EXTENT] = "the first map and --cell set the extent",
    [REMEDY_CROP_COORDINATES] = "--crop is taken in those coordinates",
    [REMEDY_CROP_TOO_SMALL] = "give --crop a box within that",
    [REMEDY_SAME_GROUND] = "give --texture a picture of the same ground",
    [REMEDY_DATUMS] = "they are not converted, so give the difference with --offset",
    [REMEDY_MATCH_KINDS] = "match them with --height and --offset, or --units",
    [REMEDY_HEIGHT_UNUSED] = "--height does nothing, but see --units relative and --exaggerate",
    [REMEDY_WRONG_CRS] =
        "if they are not, give --cell, or set the right CRS with gdal_translate -a_srs",
    [REMEDY_NOT_DEGREES] = "if they are metres, give --cell {}",
    [REMEDY_ARE_DEGREES] =
        "if they are degrees, give --cell, or set the right CRS with gdal_translate -a_srs",
    [REMEDY_STATE_UNIT] = "give --units, such as --units m",
    [REMEDY_NOT_FEET] = "if they are metres, give --units m",
    [REMEDY_ARE_DEPTHS] = "for metres down, give --units depth",
    [REMEDY_NOT_DEPTHS] = "if they are heights, give their unit, such as --units m",
    [REMEDY_MAY_BE_DEPTHS] = "if greater values are lower, give --units depth",
    [REMEDY_STATE_CELL] = "set the true one with --cell",
    [REMEDY_CELLS_AS_IN_GIS] = "to count its cells as a GIS does, give --cell",
    [REMEDY_IMPOSSIBLE_CELL] = "give --cell, or --nodata if a void is stored as a huge number",
    [REMEDY_OTHER_CHANNEL] = "if its heights are in its alpha or another channel, give --band",
    [REMEDY_WEB_TILE] = ("for a web tile give --units terrain-rgb or --units terrarium, for two "
                         "bytes --units rg16, and for one channel --band"),
    [REMEDY_COLOUR] = "--units says what that means, and --band picks one channel",
    [REMEDY_NOT_A_MARKER] = "if it is ground, give --nodata none",
    [REMEDY_MARKER] = "if it marks voids, give --nodata {}",
    [REMEDY_OTHER_UNITS] = "give other --units",
    [REMEDY_REDUCE] = "use --max-size {} to reduce it, or --crop for a part",
    [REMEDY_CROP] = "take it in parts with --crop",
    [REMEDY_FIRST_IS_CHANGE] =
        "give --units change only for a map after the first, as in --units m,change",
    [REMEDY_REDUCED] = "leave out --max-size to use every sample",
    [REMEDY_STATE_DATES] = "give one for each map, as in --dates 2019-06-01,2021-08-15",
    [REMEDY_SMOOTH_UNUSED] = "--smooth leaves it as it is",

    [REMEDY_MORE_TRIANGLES] = "raise --max-triangles",
    [REMEDY_FILL_HOLES] =
        "raise --max-triangles, or close the small holes with --fill-holes N, such as 16",
    [REMEDY_FEWER_TILES] = "raise --max-triangles, or give fewer --tiles or a larger --fill-holes",
    [REMEDY_SMALLER_MESH] = "--max-triangles or a larger --max-error makes it smaller",

    [REMEDY_TILES_TOO_SMALL] = "give fewer --tiles",
    [REMEDY_VOIDS_LOST] = "a .tif keeps them, and --fill-holes closes small ones",
    [REMEDY_VOIDS_FOR_ENGINE] = "--fill-holes closes small ones",
    [REMEDY_LIMITS_UNUSED] = "--max-error and --max-triangles do nothing, but see --size",
    [REMEDY_MODE_UNUSED] = "--mode change or slope colours a .glb or --map colour; see also --map",
    [REMEDY_TEXTURE_UNUSED] = "--texture does nothing",
    [REMEDY_EXAGGERATION_UNUSED] = "--exaggerate is for views and meshes",
    [REMEDY_WIDER_SPAN] = "give a wider --span, or none",
    [REMEDY_FOR_UNITY] = "--for unity makes one that will",
    [REMEDY_OTHER_ENDING] = "let -o end in {}",
    [REMEDY_KEEP_DETAIL] = "--tiles keeps the detail, as does any larger --size that it takes",
    [REMEDY_LARGER_SIZE] = "a larger --size lessens that",
    [REMEDY_FINER_PAGE] = "for more detail in a larger file, give --max-size, up to {}",

    [REMEDY_ALIGN] = "--align corrects that",
    [REMEDY_ALIGN_IF_STABLE] = "if that ground truly stayed put, --align corrects it",
    [REMEDY_FIT_SHIFT] = "--fit shift corrects that",
    [REMEDY_FIT_UNUSED] = "--fit does nothing without --align",
    [REMEDY_GIVE_STABLE] = "if some is, outline it and give that to --stable",
    [REMEDY_CHECK_STABLE] = "see it with `diff -o map.png`, or give --stable",
    [REMEDY_IS_CHANGE] = "if it is one, give --units change for it, as in --units m,change",
    [REMEDY_ZONE_FIELD] = "--zone-field chooses among {}",
    [REMEDY_OUTLINE_CRS] = "if that is wrong, set its CRS with ogr2ogr -a_srs",
    [REMEDY_NOT_A_DRAWING] = "give such a file to --zones or --line",
    [REMEDY_MAP_CRS] = "if that is wrong, give the map a CRS with gdal_translate -a_srs",
    [REMEDY_SMALLER_SIZE] = "give a smaller --size",
    [REMEDY_ISLAND] = "--water {} gives it a sea",
    [REMEDY_TRUE_METRES] = "give heights in metres, and check the maps' with `terramorph info`",
    [REMEDY_FEWER_FRAMES] = "raise --speed or lower --fps",
    [REMEDY_SHORTER_FILM] = "give a shorter --duration or lower --fps",
    [REMEDY_GIF_RATE] = "for --fps {}, write an .mp4 or a .webm",
    [REMEDY_HIGHER_FLIGHT] = "to choose its height yourself, give a higher --eye",
    [REMEDY_EYE_TOO_LOW] = "give --eye a Y above {}",
    [REMEDY_CAMERA_AXES] = "--eye and --target count metres east, up and south from its centre",
    [REMEDY_NO_DISPLAY] = "`terramorph render -o picture.png` draws without one",
    [REMEDY_LINE_COORDINATES] = "give --line X,Y,X,Y in those coordinates, or a file with a CRS",
    [REMEDY_LONGER_STEP] = "give a --step of {} or more",
};

static Sentence sentence_of(const char *text, const char *remedy, const char *detail) {
    Sentence sentence = {""};
    text_append(sentence.text, sizeof sentence.text, "%s", text);
    if (!remedy)
        return sentence;
    const char *gap = strstr(remedy, "{}");
    if (gap)
        text_append(sentence.text, sizeof sentence.text, "; %.*s%s%s", (int)(gap - remedy), remedy,
                    detail, gap + 2);
    else
        text_append(sentence.text, sizeof sentence.text, "; %s", remedy);
    return sentence;
}

// Code that runs out of memory seldom knows what for, so those errors have remedies by their kind.
static const char *remedy_of(const Error *error) {
    if (error->advice.remedy != REMEDY_NONE)
        return remedies[error->advice.remedy];
    if (error->kind == ERROR_MEMORY)
        return "take a part with --crop, or reduce the whole with --max-size 2048";
    if (error->kind == ERROR_GPU_MEMORY)
        return "give a smaller --size or --antialias, or --max-size 2048";
    return NULL;
}

Sentence error_sentence(const Error *error) {
    return sentence_of(error->text, remedy_of(error), error->advice.detail);
}

Sentence notice_sentence(const Notice *notice) {
    return sentence_of(notice->text, remedies[notice->advice.remedy], notice->advice.detail);
}

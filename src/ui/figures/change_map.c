#include "ui/figures/change_map.h"

#include "base/memory.h"
#include "base/units.h"
#include "ui/figures/change_layout.h"
#include "ui/figures/change_legend.h"
#include "ui/figures/map_zones.h"
#include "ui/figures/notes.h"

// In points. With no size asked for, the page is the largest, less what the map does not need.
static const double LARGEST_WIDTH = 900, LARGEST_HEIGHT = 720, LEAST_WIDTH = 640;
static const double LEAST_HEIGHT = 400;

struct ChangeMap {
    const Comparison *comparison;
    ChangeScale scale;
    double threshold_m;
    FigureOptions options;
    Patches patches;
};

static Label length_label(double metres) {
    return label_of_quantity(length_text(metres).text);
}

static bool has_base(const ChangeMap *map) {
    return map->comparison->pair.before < 0;
}

// What is outside the zones has no toe to be measured from, though it is no void.
static bool has_grey(const Comparison *comparison) {
    const Base *base = comparison->pair.base;
    return comparison->change.void_area_m2 > 0 || (base && base->toes);
}

static Notes title_of(const ChangeMap *map) {
    const Pair *pair = &map->comparison->pair;
    const MapFacts *facts = pair->terrain->facts;
    Notes title = {0};
    if (has_base(map))
        text_append(title.text, sizeof title.text, "%s above its base", facts[pair->after].name);
    else if (facts[pair->after].is_change && pair->after == pair->before + 1)
        text_append(title.text, sizeof title.text, "%s: the change to %s", facts[pair->after].name,
                    facts[pair->before].name);
    else
        text_append(title.text, sizeof title.text, "%s minus %s", facts[pair->after].name,
                    facts[pair->before].name);
    return title;
}

static Notes summary_of(const ChangeMap *map) {
    const Comparison *comparison = map->comparison;
    const Change *change = &comparison->change;
    Unit unit = volume_unit(fmax(change->loss_m3, change->gain_m3));
    Quantity net = net_text(unit, change_net_m3(change), comparison->net_ci95_m3);
    Notes summary = {0};
    text_append(summary.text, sizeof summary.text, "%s\u00A0%s, %s\u00A0%s, net\u00A0%s%s",
                has_base(map) ? "Below" : "Loss",
                label_of_quantity(quantity_in(unit, change->loss_m3).text).text,
                has_base(map) ? "above" : "gain",
                label_of_quantity(quantity_in(unit, change->gain_m3).text).text,
                label_of_quantity(net.text).text, isnan(comparison->net_ci95_m3) ? "" : " (95%)");
    return summary;
}

static void note_stable_ground(Notes *notes, const Comparison *comparison) {
    const Stable *stable = &comparison->stable;
    if (!stable->is_found)
        return;
    notes_add(notes, "Stable ground (%s%s): %s, median\u00A0%s, NMAD\u00A0%s",
              stable->is_given ? "given" : "inferred", stable->is_doubtful ? ", doubtful" : "",
              label_of_quantity(area_text(stable->area_m2).text).text,
              length_label(stable->medians.median_m).text,
              length_label(stable->medians.nmad_m).text);
}

static void note_alignment(Notes *notes, const Comparison *comparison) {
    if (!comparison->alignment)
        return;
    MoveInMetres move =
        move_in_metres(&comparison->alignment->move, &comparison->pair.terrain->grid);
    notes_add(notes, "Aligned by %s east, %s north and %s up%s", length_label(move.east_m).text,
              length_label(move.north_m).text, length_label(move.up_m).text,
              comparison->alignment->has_tilt ? ", and tilted" : "");
}

static Notes notes_of(const ChangeMap *map, bool has_key) {
    const Comparison *comparison = map->comparison;
    const Terrain *terrain = comparison->pair.terrain;
    Notes notes = {0};
    notes_add_caveats(&notes, terrain, map->threshold_m);
    if (has_grey(comparison) && !has_key)
        notes_add(&notes, "Grey is %s", has_base(map) ? "not measured" : "void");
    if (terrain->georef.crs.kind != CRS_NONE && *terrain->georef.crs.name)
        notes_add(&notes, "%s", terrain->georef.crs.name);
    note_alignment(&notes, comparison);
    if (map->scale.knee_m > 0 && map->scale.knee_m < map->scale.gain_m)
        notes_add(&notes, "The colour scale is asinh, near linear below %s",
                  length_label(map->scale.knee_m).text);
    if (terrain->areas.m2)
        notes_add(&notes, "The scale bar is true at the centre");
    notes_add(&notes, "%s from %s to %s", has_base(map) ? "Height" : "Change",
              length_label(comparison->change.min_m).text,
              length_label(comparison->change.max_m).text);
    note_stable_ground(&notes, comparison);
    if (isnan(comparison->net_ci95_m3) && !has_base(map))
        notes_add(&notes, "The error of the net volume is unknown");
    return notes;
}

static void fill_key(const Comparison *comparison, Key *key) {
    if (comparison->stable.is_found) {
        key_add(key, (KeyEntry){
                         .name = {"Stable ground"}, .kind = SAMPLE_PATCH, .colour = STABLE_GREEN});
        key_add(key,
                (KeyEntry){.name = {"Other ground"}, .kind = SAMPLE_PATCH, .colour = OTHER_GROUND});
    }
    if (has_grey(comparison))
        key_add(key,
                (KeyEntry){.name = label_of(comparison->pair.before < 0 ? "Not measured" : "Void"),
                           .kind = SAMPLE_PATCH,
                           .colour = VOID_GREY});
    if (comparison->outlines->count > 0)
        key_add(key, (KeyEntry){.name = {"Zone"}, .kind = SAMPLE_OUTLINE, .colour = DARK_INK});
}

// Letters the heading and the notes, and lays out the rest between them.
static void lay_out(const ChangeMap *map, Page *page, bool has_key, ChangeLayout *layout) {
    const Comparison *comparison = map->comparison;
    Area body = page_body(page);
    Notes title = title_of(map);
    letter_heading(page, &body, map->options.title ? map->options.title : title.text,
                   summary_of(map).text);
    Notes notes = notes_of(map, has_key);
    letter_notes(page, &body, notes.text, notes.kept);
    Key key = {0};
    fill_key(comparison, &key);
    change_lay_out(page, body, comparison->pair.terrain, key.count, comparison->stable.is_found,
                   layout);
}

// Sizes a page that is not yet begun. Returns whether there is room for a key.
static bool plan(const ChangeMap *map, Page *page, ChangeLayout *layout) {
    page_set_size(page, map->options.size, LARGEST_WIDTH, LARGEST_HEIGHT);
    lay_out(map, page, true, layout);
    page_set_size(page, map->options.size, fmax(page->width - layout->spare.x, LEAST_WIDTH),
                  fmax(page->height - layout->spare.y, LEAST_HEIGHT));
    lay_out(map, page, true, layout);
    return area_width(layout->key) > 0;
}

static bool make_patches(ChangeMap *map, Error *error) {
    Page page;
    bool ok = page_open(&page, error);
    if (ok) {
        ChangeLayout layout;
        bool has_key = plan(map, &page, &layout);
        lay_out(map, &page, has_key, &layout);
        ok = patches_create(&map->patches, map->comparison, map->scale, map->threshold_m,
                            page_pixels(&page, layout.frame.area), error);
    }
    page_close(&page);
    return ok;
}

ChangeMap *change_map_create(const Comparison *comparison, ChangeScale scale, double threshold_m,
                             const FigureOptions *options, Error *error) {
    ChangeMap *map = allocate(1, sizeof *map, error);
    if (!map)
        return NULL;
    *map = (ChangeMap){
        .comparison = comparison, .scale = scale, .threshold_m = threshold_m, .options = *options};
    if (make_patches(map, error))
        return map;
    change_map_free(map);
    return NULL;
}

void change_map_free(ChangeMap *map) {
    if (map)
        patches_free(&map->patches);
    free(map);
}

bool change_map_add(ChangeMap *map, const DifferenceBlock *block, Error *error) {
    return patches_add(&map->patches, block, error);
}

static void draw_legends(const ChangeMap *map, Page *page, const ChangeLayout *layout) {
    change_legend_draw(page, layout->legend, &map->patches);
    map_draw_bearings(page, &layout->frame, map->comparison->pair.terrain, layout->bearings);
    if (area_width(layout->inset) > 0) {
        patches_paint_stable(&map->patches, page, layout->inset);
        page_frame(page, layout->inset, DARK_INK);
    }
    if (area_width(layout->key) > 0) {
        Key key = {.is_column = true};
        fill_key(map->comparison, &key);
        Area area = layout->key;
        key_draw(page, &key, &area, key.count);
    }
}

static bool draw(const ChangeMap *map, Page *page, Error *error) {
    const Comparison *comparison = map->comparison;
    ChangeLayout layout;
    bool has_key = plan(map, page, &layout);
    if (!page_begin(page, error))
        return false;
    lay_out(map, page, has_key, &layout);
    patches_paint_change(&map->patches, page, layout.frame.area);
    map_draw_zones(page, layout.frame.area, &comparison->pair.terrain->grid, comparison->outlines);
    plot_draw_axes(page, &layout.frame);
    draw_legends(map, page, &layout);
    return true;
}

bool change_map_draw(const ChangeMap *map, Picture *picture, Error *error) {
    Page page;
    bool ok = page_open(&page, error);
    if (ok)
        ok = draw(map, &page, error);
    *picture = page_take_picture(&page);
    page_close(&page);
    return ok;
}

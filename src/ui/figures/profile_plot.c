#include "ui/figures/profile_plot.h"

#include "base/memory.h"
#include "base/units.h"
#include "ui/figures/key.h"
#include "ui/figures/notes.h"
#include "ui/figures/plot.h"
#include "ui/figures/short_names.h"

// A change that is under this share of the relief gets a plot of its own.
static const double SLIGHT_CHANGE = 0.25;

// A line with more bends than this is a curve, and they are not ruled across the plot.
enum { MOST_RULED_BENDS = 12 };

typedef struct {
    const Profile *profile;
    int last; // map
    Unit along;
    bool has_loss, has_gain, has_gaps;
    bool is_unchanged; // so one line hides the rest
    int bends;
    Plot heights, changes;
    bool shows_changes;
    Key key;
    bool key_is_partial;
} Section;

// In time's order they go from light to dark, through the stops of Smith and van der Walt's
// viridis.
static Colour colour_of_map(const Section *section, int map) {
    static const Colour stops[] = {{170, 210, 48, 255},
                                   {53, 183, 121, 255},
                                   {33, 145, 140, 255},
                                   {49, 104, 142, 255},
                                   {68, 57, 131, 255}};
    if (map == section->last)
        return DARK_INK;
    if (section->last == 1)
        return (Colour){128, 132, 140, 255};
    double at = (COUNT_OF(stops) - 1.0) * map / (section->last - 0.5);
    return colour_lerp(stops[(int)at], stops[(int)at + 1], at - floor(at));
}

// What one of the two plots shows of a map.
static double value_at(const Section *section, const Plot *plot, int map, int station) {
    double height_m = profile_heights(section->profile, map)[station];
    if (plot == &section->heights)
        return height_m;
    return height_m - profile_heights(section->profile, 0)[station];
}

static void survey(Section *section) {
    const Profile *profile = section->profile;
    double greatest_m = 0;
    for (int i = 0; i < profile->count; i++) {
        for (int map = 0; map <= section->last; map++) {
            axis_include(&section->heights.y, value_at(section, &section->heights, map, i));
            axis_include(&section->changes.y, value_at(section, &section->changes, map, i));
            section->has_gaps |= isnan(profile_heights(profile, map)[i]) != 0;
        }
        double change_m = value_at(section, &section->changes, section->last, i);
        section->has_loss |= change_m < 0;
        section->has_gain |= change_m > 0;
        greatest_m = fmax(greatest_m, fabs(change_m));
    }
    section->is_unchanged =
        section->last > 0 && section->changes.y.low == 0 && section->changes.y.high == 0;
    double relief_m = section->heights.y.high - section->heights.y.low;
    section->shows_changes =
        section->changes.y.high > section->changes.y.low && greatest_m < SLIGHT_CHANGE * relief_m;
    axis_pad(&section->heights.y);
    axis_pad(&section->changes.y);
    for (int i = 1; i + 1 < profile->track.count; i++)
        section->bends += profile->track.nodes[i].is_vertex;
}

// A map that was given as a change is drawn added to the one before.
static Label name_of_map(const Terrain *terrain, int map, bool is_short) {
    const MapFacts *facts = &terrain->facts[map];
    Label name = is_short ? short_name_of(terrain, map) : label_of("%s", facts->name);
    return facts->is_change ? label_of("plus %s", name.text) : name;
}

// With so many of the maps, spread from the first to the last.
static void fill_key(const Page *page, Section *section, int maps, bool are_short) {
    Key *key = &section->key;
    key->count = 0;
    for (int i = 0; i < maps; i++) {
        int map = (int)lround((double)i * section->last / max_int(maps - 1, 1));
        key_add(key, (KeyEntry){.name = name_of_map(section->profile->terrain, map, are_short),
                                .colour = colour_of_map(section, map)});
    }
    if (section->has_loss)
        key_add(key, (KeyEntry){.name = {"Loss"}, .kind = SAMPLE_PATCH, .colour = LOSS_TINT});
    if (section->has_gain)
        key_add(key, (KeyEntry){.name = {"Gain"}, .kind = SAMPLE_PATCH, .colour = GAIN_TINT});
    if (section->bends > 0 && section->bends <= MOST_RULED_BENDS && !page_is_cramped(page))
        key_add(key, (KeyEntry){.name = {"Bend"}, .kind = SAMPLE_DASHES, .colour = GREY_INK});
}

static int key_rows(const Page *page) {
    return clamp_int((int)(page->height / 110), 2, 6);
}

static void fit_key(Page *page, Section *section, double width) {
    const double legible_name = 100; // in points
    int maps = section->last + 1;
    fill_key(page, section, maps, false);
    if (key_count_rows(page, &section->key, width, INFINITY) > key_rows(page))
        fill_key(page, section, maps, true);
    while (maps > 2 && key_count_rows(page, &section->key, width, legible_name) > key_rows(page))
        fill_key(page, section, --maps, true);
    section->key_is_partial = maps <= section->last;
}

static Label place_label(const Terrain *terrain, Xy at) {
    bool is_degrees = terrain->georef.crs.kind == CRS_GEOGRAPHIC;
    char text[64];
    snprintf(text, sizeof text, is_degrees ? "(%.8g, %.8g)" : "(%.9g, %.9g)", at.x + 0.0,
             at.y + 0.0);
    return label_of_quantity(text);
}

static Notes notes_of(const Section *section, double exaggeration) {
    const Terrain *terrain = section->profile->terrain;
    const Track *track = &section->profile->track;
    Notes notes = {0};
    notes_add(&notes, "Vertical exaggeration %.*f×",
              (int)clamp(1 - floor(log10(exaggeration)), 0, 9), exaggeration);
    notes_add_caveats(&notes, terrain, 0);
    if (section->key_is_partial)
        notes_add(&notes, "The key has only some of the %d maps", section->last + 1);
    if (section->last > 1 && (section->has_loss || section->has_gain))
        notes_add(&notes, "Shading is the last map against the first");
    if (section->is_unchanged)
        notes_add(&notes, "No change is measured along the line");

    if (section->has_gaps)
        notes_add(&notes, "Gaps have no data");
    const Crs *crs = &terrain->georef.crs;
    bool has_crs = crs->kind != CRS_NONE && *crs->name;
    notes_add(&notes, "From A %s to A′ %s%s%s", place_label(terrain, track->nodes[0].at).text,
              place_label(terrain, track->nodes[track->count - 1].at).text, has_crs ? " in " : "",
              has_crs ? crs->name : "");
    return notes;
}

static double exaggeration_of(const Section *section) {
    const Plot *plot = &section->heights;
    double upward = area_height(plot->area) / (plot->y.high - plot->y.low);
    return upward / (area_width(plot->area) / track_length_m(&section->profile->track));
}

// Letters all that is around the plots, and fits them into the rest.
static void lay_out(Page *page, Section *section, const char *title, double exaggeration) {
    Area body = page_body(page);
    letter_heading(page, &body, title, "");
    fit_key(page, section, area_width(body));
    key_draw(page, &section->key, &body, key_rows(page));
    Notes notes = notes_of(section, exaggeration);
    letter_notes(page, &body, notes.text, notes.kept);
    body.top += LINE_HEIGHT - 4; // for the letters at the ends
    plots_stack(page, body, &section->heights, section->shows_changes ? &section->changes : NULL);
    axis_tick_across(page, &section->heights.x, area_width(section->heights.area));
    section->changes.x = section->heights.x;
}

static double x_of_distance(const Section *section, double distance_m) {
    return plot_x(&section->heights, distance_m / section->along.size);
}

// A column of pixels at a time. The lines that are drawn over it hide its ragged edges.
static void shade(Page *page, const Section *section, const Plot *plot) {
    const Profile *profile = section->profile;
    Region pixels = page_pixels(page, plot->area);
    int i = 0;
    for (int col = pixels.col; col < pixels.col + pixels.cols; col++) {
        double x = (col + 0.5) / page->scale;
        while (i + 2 < profile->count &&
               x_of_distance(section, profile->stations[i + 1].distance_m) < x)
            i++;
        double west = x_of_distance(section, profile->stations[i].distance_m);
        double east = x_of_distance(section, profile->stations[i + 1].distance_m);
        double share = clamp((x - west) / (east - west), 0, 1);
        double first =
            lerp(value_at(section, plot, 0, i), value_at(section, plot, 0, i + 1), share);
        double last = lerp(value_at(section, plot, section->last, i),
                           value_at(section, plot, section->last, i + 1), share);
        if (isnan(first + last) || first == last)
            continue;
        Region column = page_pixels(page, (Area){.top = plot_y(plot, fmax(first, last)),
                                                 .bottom = plot_y(plot, fmin(first, last))});
        column.col = col;
        page_fill_pixels(page, column, last < first ? LOSS_TINT : GAIN_TINT);
    }
}

static void draw_map(Page *page, const Section *section, const Plot *plot, int map) {
    const Profile *profile = section->profile;
    Pen pen = {.page = page, .width = map == 0 || map == section->last ? 1.5 : 1};
    for (int i = 0; i < profile->count; i++)
        pen_move(&pen, (Xy){x_of_distance(section, profile->stations[i].distance_m),
                            plot_y(plot, value_at(section, plot, map, i))});
    pen_lift(&pen);
    page_ink(page, colour_of_map(section, map));
}

static void mark_bends(Page *page, const Section *section, Area area) {
    const Track *track = &section->profile->track;
    double bottom = section->bends <= MOST_RULED_BENDS ? area.bottom : area.top + 3;
    for (int i = 1; i + 1 < track->count; i++) {
        double x = x_of_distance(section, track->nodes[i].distance_m);
        if (track->nodes[i].is_vertex)
            trace_dashes(page, (Xy){x, area.top}, (Xy){x, bottom}, 0.8);
    }
    page_ink(page, GREY_INK);
}

static void draw_plot(Page *page, const Section *section, const Plot *plot) {
    bool is_changes = plot == &section->changes;
    page_clip(page, plot->area);
    plot_draw_grid(page, plot);
    shade(page, section, plot);
    mark_bends(page, section, plot->area);
    if (is_changes)
        plot_draw_zero(page, plot);
    for (int map = is_changes; map <= section->last; map++)
        draw_map(page, section, plot, map);
    page_unclip(page);
    plot_draw_axes(page, plot);
}

static void set_up(Section *section, const Profile *profile) {
    double length_m = track_length_m(&profile->track);
    section->profile = profile;
    section->last = profile->terrain->map_count - 1;
    section->along = length_m < 5000 ? (Unit){1, "m"} : (Unit){1000, "km"};
    PlotAxis *x = &section->heights.x;
    x->high = length_m / section->along.size;
    x->title = label_of("Distance (%s)", section->along.name);
    section->changes.x = *x;
    section->heights.y = section->changes.y = EMPTY_AXIS;
    section->heights.y.title = (Label){"Height (m)"};
    section->changes.y.title = (Label){"Change (m)"};
    survey(section);
}

static bool draw(Page *page, Section *section, const FigureOptions *options, Error *error) {
    const char *title = options->title ? options->title : "Profile from A to A′";
    page_set_size(page, options->size, 800, section->shows_changes ? 580 : 480);
    // The notes state the exaggeration, which depends on the room that the notes leave.
    lay_out(page, section, title, 1);
    lay_out(page, section, title, exaggeration_of(section));
    if (!page_begin(page, error))
        return false;
    lay_out(page, section, title, exaggeration_of(section));
    draw_plot(page, section, &section->heights);
    if (section->shows_changes)
        draw_plot(page, section, &section->changes);
    Area area = section->heights.area;
    letter(page, (Xy){area.left, area.top - 8}, (Lettering){.align = ALIGN_LEFT}, "A");
    letter(page, (Xy){area.right, area.top - 8}, (Lettering){.align = ALIGN_RIGHT}, "A′");
    return true;
}

bool profile_plot_draw(const Profile *profile, const FigureOptions *options, Picture *picture,
                       Error *error) {
    Section section = {0};
    set_up(&section, profile);
    Page page;
    bool ok = page_open(&page, error);
    if (ok)
        ok = draw(&page, &section, options, error);
    *picture = page_take_picture(&page);
    page_close(&page);
    return ok;
}

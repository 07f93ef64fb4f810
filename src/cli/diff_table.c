// The figures of a diff, for people.
#include <inttypes.h>

#include "base/memory.h"
#include "base/units.h"
#include "cli/columns.h"
#include "cli/report.h"
#include "jobs/diff_figures.h"

enum { LABEL_WIDTH = 10 };

static Quantity percent_text(double part, double whole) {
    double percent = whole > 0 ? fmin(100 * part / whole, 100) : 0;
    Quantity text;
    if (percent > 0 && percent < 0.5)
        snprintf(text.text, sizeof text.text, "<1%%");
    else
        snprintf(text.text, sizeof text.text, "%.0f%%", percent);
    return text;
}

// The whole

static void print_title(const Pair *pair) {
    const MapFacts *facts = pair->terrain->facts;
    char names[MESSAGE_SIZE], line[MESSAGE_SIZE];
    snprintf(names, sizeof names, "%s minus ", facts[pair->after].name);
    if (!pair->base)
        text_append(names, sizeof names, "%s", facts[pair->before].name);
    else if (pair->base->toes)
        text_append(names, sizeof names, "the toe of each zone");
    else
        text_append(names, sizeof names, "a level of %.10g m", pair->base->level_m);
    text_printable(line, sizeof line, names);
    printf("%s\n\n", line);
}

static void print_volumes(const Comparison *whole, double threshold_m) {
    const Change *change = &whole->change;
    Unit volume = volume_unit(fmax(change->loss_m3, change->gain_m3));
    Unit area = area_unit(fmax(change->loss_area_m2, change->gain_area_m2));
    printf("Loss      %s over %s\n", quantity_in(volume, change->loss_m3).text,
           quantity_in(area, change->loss_area_m2).text);
    printf("Gain      %s over %s\n", quantity_in(volume, change->gain_m3).text,
           quantity_in(area, change->gain_area_m2).text);
    printf("Net       %s%s\n", net_text(volume, change_net_m3(change), whole->net_ci95_m3).text,
           isnan(whole->net_ci95_m3) ? "" : " (95%)");
    double rate = diff_per_year(whole, change_net_m3(change));
    if (!isnan(rate))
        printf(
            "Rate      %s a year, over %.0f days\n",
            net_text(volume_unit(fabs(rate)), rate, diff_per_year(whole, whole->net_ci95_m3)).text,
            diff_days(whole));
    if (threshold_m > 0)
        printf("Left out  changes of up to %g m\n", threshold_m);
}

static void print_stable(const Comparison *whole) {
    const Stable *stable = &whole->stable;
    const Change *change = &whole->change;
    if (whole->pair.base && !stable->is_given)
        return;
    putchar('\n');
    if (!stable->is_found) {
        puts(stable->is_given
                 ? "Stable    the maps share too little of the ground that --stable gives"
                 : "Stable    too little ground looks unchanged; --stable can say which is");
        puts("Noise     cannot tell how much of this is survey error, so there is no interval");
        return;
    }
    printf("Stable    %s, %s of the ground, %s\n", area_text(stable->area_m2).text,
           percent_text(stable->area_m2, change->area_m2).text,
           stable->is_given      ? "as given"
           : stable->is_doubtful ? "a doubtful guess: check it with -o map.png, or give --stable"
                                 : "as the maps show");
    printf("Scatter   %s there (NMAD), about a median of %s\n",
           length_text(stable->medians.nmad_m).text, length_text(stable->medians.median_m).text);
    printf("Noise     %s%s of the loss and %s of the gain lie on stable ground\n",
           stable->is_doubtful ? "if so, " : "",
           percent_text(stable->loss_m3, change->loss_m3).text,
           percent_text(stable->gain_m3, change->gain_m3).text);
    if (isnan(whole->net_ci95_m3))
        puts("          It is too small a part of the map to give an interval far from it");
}

static void print_statistics(const Comparison *whole) {
    const Change *change = &whole->change;
    Unit area = area_unit(fmax(change->area_m2, change->void_area_m2));
    printf("\nCompared  %s, in %" PRIu64 " samples\n", quantity_in(area, change->area_m2).text,
           change->samples);
    printf("Void      %s\n", quantity_in(area, change->void_area_m2).text);
    if (change->samples == 0)
        return;
    printf("Change    %s to %s\n", length_text(change->min_m).text,
           length_text(change->max_m).text);
    printf("Mean      %s\n", length_text(change->mean_m).text);
    printf("Median    %s\n", length_text(whole->medians.median_m).text);
    printf("RMSE      %s\n", length_text(change->rmse_m).text);
    printf("NMAD      %s\n", length_text(whole->medians.nmad_m).text);
}

// Alignment

void print_alignment(const Project *project, int map, const char *indent, int label_width) {
    if (!project->is_aligned || map == 0)
        return;
    const Alignment *alignment = &project->alignments[map];
    MoveInMetres move = move_in_metres(&alignment->move, &project->terrain.grid);
    printf("%s%-*s%s %s, %s %s and %s %s\n", indent, label_width, "Moved",
           length_text(fabs(move.east_m)).text, move.east_m < 0 ? "west" : "east",
           length_text(fabs(move.north_m)).text, move.north_m < 0 ? "south" : "north",
           length_text(fabs(move.up_m)).text, move.up_m < 0 ? "down" : "up");
    if (alignment->has_tilt)
        printf("%s%-*s%+.3g m a kilometre east, %+.3g m a kilometre north\n", indent, label_width,
               "Tilted", 1000 * move.tilt_east, 1000 * move.tilt_north);
    if (alignment->area_m2 > 0)
        printf("%s%-*son %s, %s of the ground, whose scatter went from %s to %s\n", indent,
               label_width, "Fitted", area_text(alignment->area_m2).text,
               percent_text(alignment->share, 1).text, length_text(alignment->before.nmad_m).text,
               length_text(alignment->after.nmad_m).text);
}

static void add_moves(Columns *columns, const Project *project) {
    static const char *const headings[] = {"Moved",     "East m",    "North m",  "Up m",
                                           "On ground", "Scatter m", "Aligned m"};
    const Unit metres = {.size = 1, .name = "m"};
    for (int i = 0; i < COUNT_OF(headings); i++)
        columns_add(columns, "%s", headings[i]);
    columns_end_row(columns);
    for (int map = 1; map < project->terrain.map_count; map++) {
        const Alignment *alignment = &project->alignments[map];
        MoveInMetres move = move_in_metres(&alignment->move, &project->terrain.grid);
        columns_add(columns, "%s", project->terrain.facts[map].name);
        columns_add(columns, "%s", figure_in(metres, move.east_m).text);
        columns_add(columns, "%s", figure_in(metres, move.north_m).text);
        columns_add(columns, "%s", figure_in(metres, move.up_m).text);
        columns_add(columns, "%s", percent_text(alignment->share, 1).text);
        if (alignment->area_m2 > 0) {
            columns_add(columns, "%s", figure_in(metres, alignment->before.nmad_m).text);
            columns_add(columns, "%s", figure_in(metres, alignment->after.nmad_m).text);
        }
        columns_end_row(columns);
    }
}

static void print_moves(const Project *project) {
    if (!project->is_aligned)
        return;
    putchar('\n');
    if (project->terrain.map_count == 2) {
        print_alignment(project, 1, "", LABEL_WIDTH);
        return;
    }
    Columns columns = {.left_count = 1};
    add_moves(&columns, project);
    columns.is_printing = true;
    add_moves(&columns, project);
}

// Steps and zones

// A row for each step and each zone that is on the map, or for each step if there are no zones.
typedef struct {
    const DiffResult *result;
    bool has_steps, has_zones, has_rates;
    Unit volume, area, rate;
    Columns columns;
} Rows;

static bool is_on_map(const ZoneChange *zone) {
    return zone->change.area_m2 + zone->change.void_area_m2 > 0;
}

// Without the name of its unit.
static Quantity net_figure(Unit unit, double net_m3, double ci95_m3) {
    Quantity text = net_text(unit, net_m3, ci95_m3);
    text.text[strlen(text.text) - strlen(unit.name) - 1] = '\0';
    if (isnan(ci95_m3))
        text_append(text.text, sizeof text.text, " ± ?");
    return text;
}

static void add_headings(Rows *rows) {
    Columns *columns = &rows->columns;
    if (rows->has_steps)
        columns_add(columns, "%s",
                    rows->result->steps == rows->result->from_first ? "Since the first"
                                                                    : "Step to");
    if (rows->has_zones)
        columns_add(columns, "Zone");
    columns->left_count = columns->next;
    columns_add(columns, "Area %s", rows->area.name);
    columns_add(columns, "Unseen");
    columns_add(columns, "Loss %s", rows->volume.name);
    columns_add(columns, "Gain %s", rows->volume.name);
    columns_add(columns, "Net %s (95%%)", rows->volume.name);
    columns_add(columns, "Mean m");
    if (rows->has_rates) {
        columns_add(columns, "Days");
        columns_add(columns, "Net %s a year", rows->rate.name);
    }
    columns_end_row(columns);
}

static void add_row(Rows *rows, const Comparison *step, int zone) {
    Columns *columns = &rows->columns;
    ZoneChange part = comparison_part(step, zone);
    const Change *change = &part.change;
    if (!is_on_map(&part))
        return;
    if (rows->has_steps)
        columns_add(columns, "%s", step->pair.terrain->facts[step->pair.after].name);
    if (rows->has_zones)
        columns_add(columns, "%s", step->outlines->items[zone].name);
    double unseen_m2 = change->void_area_m2 + part.off_map_area_m2;
    columns_add(columns, "%s", figure_in(rows->area, change->area_m2).text);
    columns_add(columns, "%s", percent_text(unseen_m2, unseen_m2 + change->area_m2).text);
    if (change->samples > 0) {
        double net_m3 = change_net_m3(change), rate = diff_per_year(step, net_m3);
        columns_add(columns, "%s", figure_in(rows->volume, change->loss_m3).text);
        columns_add(columns, "%s", figure_in(rows->volume, change->gain_m3).text);
        columns_add(columns, "%s", net_figure(rows->volume, net_m3, part.net_ci95_m3).text);
        columns_add(columns, "%s", figure_in((Unit){.size = 1}, change->mean_m).text);
        if (rows->has_rates)
            columns_add(columns, "%.0f", diff_days(step));
        if (!isnan(rate))
            columns_add(columns, "%s",
                        net_figure(rows->rate, rate, diff_per_year(step, part.net_ci95_m3)).text);
    }
    columns_end_row(columns);
}

static void choose_units(Rows *rows) {
    const DiffResult *result = rows->result;
    double volume_m3 = 0, area_m2 = 0, rate = 0;
    for (const Comparison *step = result->steps; step < result->steps + result->count; step++)
        for (int zone = rows->has_zones ? 0 : WHOLE_GRID; zone < step->outlines->count; zone++) {
            Change change = comparison_part(step, zone).change;
            volume_m3 = fmax(volume_m3, fmax(change.loss_m3, change.gain_m3));
            area_m2 = fmax(area_m2, change.area_m2);
            rate = fmax(rate, fabs(diff_per_year(step, change_net_m3(&change))));
        }
    rows->volume = volume_unit(volume_m3);
    rows->area = area_unit(area_m2);
    rows->rate = volume_unit(rate);
}

static void add_rows(Rows *rows) {
    const DiffResult *result = rows->result;
    add_headings(rows);
    for (const Comparison *step = result->steps; step < result->steps + result->count; step++)
        for (int zone = rows->has_zones ? 0 : WHOLE_GRID; zone < step->outlines->count; zone++)
            add_row(rows, step, zone);
}

static void print_rows(const DiffResult *result) {
    const Comparison *whole = result->whole;
    Rows rows = {.result = result,
                 .has_steps = result->count > 1,
                 .has_zones = whole->outlines->count > 0,
                 .has_rates = !isnan(diff_days(whole))};
    if (!rows.has_steps && !rows.has_zones)
        return;
    int off_map = 0;
    for (int zone = 0; zone < whole->outlines->count; zone++)
        off_map += !is_on_map(&whole->zones[zone]);
    putchar('\n');
    if (!rows.has_zones || off_map < whole->outlines->count) {
        choose_units(&rows);
        add_rows(&rows);
        rows.columns.is_printing = true;
        add_rows(&rows);
    }
    if (off_map > 0)
        printf("Not listed, as they hold no sample of the grid: %d of %d zones\n", off_map,
               whole->outlines->count);
}

static void print_caveats(const Terrain *terrain) {
    if (terrain_scale_is_assumed(terrain) || terrain->is_reduced)
        putchar('\n');
    if (terrain->is_reduced)
        puts("These figures are from a reduced grid; leave out --max-size to use every sample.");
    if (terrain->cell_is_assumed)
        printf("The cell size is assumed to be %.6g m; give --cell for true areas and volumes.\n",
               terrain->grid.cell_x);
    if (!terrain->height_is_assumed)
        return;
    int relative = 0;
    while (relative + 1 < terrain->map_count && !terrain->facts[relative].is_relative)
        relative++;
    printf("Full white is assumed to be %.6g m; give --height for true heights and volumes.\n",
           terrain->facts[relative].height_m);
}

void print_diff_table(const Project *project, const DiffResult *result, double threshold_m) {
    print_title(&result->whole->pair);
    print_volumes(result->whole, threshold_m);
    print_stable(result->whole);
    print_moves(project);
    print_statistics(result->whole);
    print_rows(result);
    print_caveats(&project->terrain);
}

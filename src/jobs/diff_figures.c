#include "jobs/diff_figures.h"

static const double DAYS_IN_YEAR = 365.25;

static void add(Figures *figures, const char *key, double value) {
    figures->items[figures->count].key = key;
    figures->items[figures->count++].value = value;
}

double diff_days(const Comparison *comparison) {
    const Pair *pair = &comparison->pair;
    if (pair->base || !terrain_has_dates(pair->terrain))
        return NAN;
    return pair->terrain->facts[pair->after].day - pair->terrain->facts[pair->before].day;
}

double diff_per_year(const Comparison *comparison, double volume_m3) {
    double days = diff_days(comparison);
    return days > 0 ? volume_m3 / days * DAYS_IN_YEAR : NAN;
}

Figures diff_figures(const Comparison *comparison, int zone) {
    ZoneChange part = comparison_part(comparison, zone);
    const Change *change = &part.change;
    double unless_empty = change->samples > 0 ? 0 : NAN;
    Figures figures = {0};
    add(&figures, "samples", (double)change->samples);
    add(&figures, "area_m2", change->area_m2);
    add(&figures, "void_area_m2", change->void_area_m2);
    if (zone != WHOLE_GRID)
        add(&figures, "off_map_area_m2", part.off_map_area_m2);
    add(&figures, "loss_m3", change->loss_m3);
    add(&figures, "gain_m3", change->gain_m3);
    add(&figures, "net_m3", change_net_m3(change));
    add(&figures, "net_ci95_m3", part.net_ci95_m3);
    add(&figures, "loss_area_m2", change->loss_area_m2);
    add(&figures, "gain_area_m2", change->gain_area_m2);
    add(&figures, "min_m", change->min_m + unless_empty);
    add(&figures, "max_m", change->max_m + unless_empty);
    add(&figures, "mean_m", change->mean_m + unless_empty);
    add(&figures, "rmse_m", change->rmse_m + unless_empty);
    if (zone == WHOLE_GRID) {
        add(&figures, "median_m", comparison->medians.median_m);
        add(&figures, "nmad_m", comparison->medians.nmad_m);
    }
    if (isnan(diff_days(comparison)))
        return figures;
    add(&figures, "days", diff_days(comparison));
    add(&figures, "net_m3_per_year", diff_per_year(comparison, change_net_m3(change)));
    add(&figures, "net_ci95_m3_per_year", diff_per_year(comparison, part.net_ci95_m3));
    return figures;
}

Figures stable_figures(const Stable *stable) {
    Figures figures = {0};
    add(&figures, "area_m2", stable->is_found ? stable->area_m2 : 0);
    add(&figures, "median_m", stable->is_found ? stable->medians.median_m : NAN);
    add(&figures, "nmad_m", stable->is_found ? stable->medians.nmad_m : NAN);
    add(&figures, "loss_m3", stable->is_found ? stable->loss_m3 : NAN);
    add(&figures, "gain_m3", stable->is_found ? stable->gain_m3 : NAN);
    return figures;
}

Figures alignment_figures(const Alignment *alignment, const Grid *grid) {
    MoveInMetres move = move_in_metres(&alignment->move, grid);
    Figures figures = {0};
    add(&figures, "east_m", move.east_m);
    add(&figures, "north_m", move.north_m);
    add(&figures, "up_m", move.up_m);
    add(&figures, "tilt_east", move.tilt_east);
    add(&figures, "tilt_north", move.tilt_north);
    add(&figures, "stable_area_m2", alignment->area_m2);
    add(&figures, "nmad_before_m", alignment->before.nmad_m);
    add(&figures, "nmad_after_m", alignment->after.nmad_m);
    return figures;
}

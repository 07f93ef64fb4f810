#include "ui/totals.h"

#include "base/units.h"
#include "ui/canvas.h"

// `noise` is the share of it that lies on stable ground.
static void add_side(Totals *totals, const char *name, Quantity volume, double noise) {
    text_add(totals, "%s %s", name, volume.text);
    if (noise >= 0.005)
        text_add(totals, " (%.0f%% noise)", 100 * fmin(noise, 1));
}

Totals totals_text(const Comparison *comparison, bool has_room) {
    const Change *change = &comparison->change;
    const Stable *stable = &comparison->stable;
    Unit unit = volume_unit(fmax(change->loss_m3, change->gain_m3));
    Totals totals = {""};
    if (has_room) {
        add_side(&totals, "loss", quantity_in(unit, change->loss_m3),
                 stable->is_found ? stable->loss_m3 / change->loss_m3 : 0);
        add_side(&totals, ", gain", quantity_in(unit, change->gain_m3),
                 stable->is_found ? stable->gain_m3 / change->gain_m3 : 0);
        text_add(&totals, DOT);
    }
    text_add(&totals, "net %s",
             net_text(unit, change_net_m3(change), comparison->net_ci95_m3).text);
    if (isnan(comparison->net_ci95_m3))
        text_add(&totals, ", error unknown");
    else if (stable->is_doubtful)
        text_add(&totals, ", in doubt");
    double void_share = unmeasured_share(change->area_m2, change->void_area_m2);
    if (void_share > MANY_VOIDS)
        text_add(&totals, DOT "%.0f%% void", 100 * void_share);
    return totals;
}

Table totals_of_zone(const ZoneChange *zone, bool is_from_toe, bool is_doubtful) {
    const Change *change = &zone->change;
    Unit unit = volume_unit(fmax(change->loss_m3, change->gain_m3));
    Table table = {0};
    if (change->samples == 0) {
        table_add(&table, "Ground", "none");
        return table;
    }
    table_add(&table, "Area", "%s", area_text(change->area_m2).text);
    table_add(&table, is_from_toe ? "Below" : "Loss", "%s", volume_text(change->loss_m3).text);
    table_add(&table, is_from_toe ? "Above" : "Gain", "%s", volume_text(change->gain_m3).text);
    bool has_interval = !isnan(zone->net_ci95_m3);
    table_add(&table, has_interval ? "Net, 95%" : "Net", "%s",
              net_text(unit, change_net_m3(change), zone->net_ci95_m3).text);
    if (!has_interval || is_doubtful)
        table_add(&table, "Its error", has_interval ? "is in doubt" : "is unknown");
    if (change->void_area_m2 > 0)
        table_add(&table, "Voids", "%s left out", area_text(change->void_area_m2).text);
    if (unmeasured_share(change->area_m2, zone->off_map_area_m2) > MANY_VOIDS)
        table_add(&table, "Off the map", "%s left out", area_text(zone->off_map_area_m2).text);
    return table;
}

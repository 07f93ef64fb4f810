#include "ui/totals.h"

#include "base/units.h"
#include "ui/canvas.h"

#define append(totals, ...) text_append((totals).text, sizeof(totals).text, __VA_ARGS__)

// `noise` is the share of it that lies on stable ground.
static void add_side(Totals *totals, const char *name, Quantity volume, double noise) {
    append(*totals, "%s %s", name, volume.text);
    if (noise >= 0.005)
        append(*totals, " (%.0f%% noise)", 100 * fmin(noise, 1));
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
        append(totals, DOT);
    }
    append(totals, "net %s", net_text(unit, change_net_m3(change), comparison->net_ci95_m3).text);
    if (isnan(comparison->net_ci95_m3))
        append(totals, ", error unknown");
    else if (stable->is_doubtful)
        append(totals, ", in doubt");
    return totals;
}

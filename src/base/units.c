#include "base/units.h"

#include "base/maths.h"
#include "base/text.h"

// The decimals that give three figures. 9.996 counts as the 10.0 that it rounds to.
static int decimals_for(double value) {
    if (value == 0)
        return 0;
    return (int)clamp(2 - floor(log10(fabs(value) * 1.0005)), 0, 9);
}

Unit area_unit(double largest_m2) {
    if (fabs(largest_m2) < 1e5)
        return (Unit){.size = 1, .name = "m²"};
    return (Unit){.size = 1e6, .name = "km²"};
}

Unit volume_unit(double largest_m3) {
    if (fabs(largest_m3) < 1e6)
        return (Unit){.size = 1, .name = "m³"};
    if (fabs(largest_m3) < 1e8)
        return (Unit){.size = 1e6, .name = "million m³"};
    return (Unit){.size = 1e9, .name = "km³"};
}

static void append_figure(Quantity *quantity, double figure, int decimals) {
    if (fabs(figure) < 0.5 * pow(10, -decimals))
        figure = 0; // and not -0
    if (fabs(figure) < 1e12)
        text_append(quantity->text, sizeof quantity->text, "%.*f", decimals, figure);
    else
        text_append(quantity->text, sizeof quantity->text, "%.3g", figure);
}

Quantity fixed_text(double value, int decimals, bool is_signed) {
    Quantity quantity = {""};
    if (is_signed && value >= 0.5 * pow(10, -decimals))
        quantity.text[0] = '+';
    append_figure(&quantity, value, decimals);
    return quantity;
}

Quantity figure_in(Unit unit, double value) {
    Quantity quantity = {""};
    append_figure(&quantity, value / unit.size, decimals_for(value / unit.size));
    return quantity;
}

Quantity quantity_in(Unit unit, double value) {
    Quantity quantity = figure_in(unit, value);
    text_append(quantity.text, sizeof quantity.text, " %s", unit.name);
    return quantity;
}

// Two figures of the interval, unless that would give the net more than five.
static int decimals_for_net(double net, double interval) {
    if (!isfinite(interval) || interval <= 0)
        return decimals_for(net);
    int decimals = max_int(decimals_for(interval) - 1, 0);
    if (fabs(net) <= interval)
        return decimals;
    return min_int(decimals, decimals_for(net / 100));
}

// To two figures, as an interval of hundreds or more makes the other digits idle.
static double rounded_like(double value, double size) {
    double place = pow(10, floor(log10(fmax(size, 10))) - 1);
    return place * round(value / place);
}

Quantity net_text(Unit unit, double net_m3, double ci95_m3) {
    double net = net_m3 / unit.size, interval = ci95_m3 / unit.size;
    int decimals = decimals_for_net(net, interval);
    if (interval >= 100 && isfinite(interval)) {
        net = rounded_like(net, fmin(fabs(net), interval));
        interval = rounded_like(interval, interval);
    }
    double last_digit = pow(10, -decimals);
    Quantity quantity = fixed_text(net, decimals, true);
    if (isfinite(interval)) {
        text_append(quantity.text, sizeof quantity.text, " ± ");
        // An interval that rounds to nothing would claim that there is no error.
        append_figure(&quantity, interval > 0 ? fmax(interval, last_digit) : 0, decimals);
    }
    text_append(quantity.text, sizeof quantity.text, " %s", unit.name);
    return quantity;
}

Quantity length_text(double metres) {
    return quantity_in((Unit){.size = 1, .name = "m"}, metres);
}

Quantity area_text(double square_metres) {
    return quantity_in(area_unit(square_metres), square_metres);
}

Quantity volume_text(double cubic_metres) {
    return quantity_in(volume_unit(cubic_metres), cubic_metres);
}

// Quantities as people read them: three figures, in a unit that suits their size.
#pragma once

#include <stdbool.h>

typedef struct {
    char text[64];
} Quantity;

Quantity length_text(double metres);
Quantity area_text(double square_metres);
Quantity volume_text(double cubic_metres);

// Quantities in one line or column share a unit, which suits the largest of them.
typedef struct {
    double size; // in metres, square metres or cubic metres
    const char *name;
} Unit;

Unit area_unit(double largest_m2);
Unit volume_unit(double largest_m3);

// With the unit's name, and without.
Quantity quantity_in(Unit unit, double value);
Quantity figure_in(Unit unit, double value);

// With so many decimals. What rounds to zero has no sign; else a plus is shown if it `is_signed`.
Quantity fixed_text(double value, int decimals, bool is_signed);

// As in "-1.88 ± 0.21 km³", with the decimals that suit the interval; or "+0.170 km³" if it is NaN.
Quantity net_text(Unit unit, double net_m3, double ci95_m3);

#include "base/units.h"

#include <stdio.h>

#include "base/maths.h"

// The decimals that give three figures. 9.996 counts as the 10.0 that it rounds to.
static int decimals_for(double value) {
    if (value == 0)
        return 0;
    return (int)clamp(2 - floor(log10(fabs(value) * 1.0005)), 0, 9);
}

static Quantity in_unit(double value, const char *unit) {
    Quantity quantity;
    value += 0.0; // turns -0 into 0
    if (fabs(value) < 1e12)
        snprintf(quantity.text, sizeof quantity.text, "%.*f %s", decimals_for(value), value, unit);
    else
        snprintf(quantity.text, sizeof quantity.text, "%.3g %s", value, unit);
    return quantity;
}

Quantity length_text(double metres) {
    return in_unit(metres, "m");
}

Quantity area_text(double square_metres) {
    if (fabs(square_metres) < 1e5)
        return in_unit(square_metres, "m²");
    return in_unit(square_metres / 1e6, "km²");
}

Quantity volume_text(double cubic_metres) {
    if (fabs(cubic_metres) < 1e6)
        return in_unit(cubic_metres, "m³");
    if (fabs(cubic_metres) < 1e8)
        return in_unit(cubic_metres / 1e6, "million m³");
    return in_unit(cubic_metres / 1e9, "km³");
}

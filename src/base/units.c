#include "base/units.h"

#include <stdio.h>

#include "base/maths.h"

static Quantity in_unit(double value, const char *unit) {
    Quantity quantity;
    int decimals = value == 0 ? 0 : (int)clamp(2 - floor(log10(fabs(value) * 1.0005)), 0, 9);
    snprintf(quantity.text, sizeof quantity.text, fabs(value) < 1e12 ? "%.*f %s" : "%.*g %s",
             fabs(value) < 1e12 ? decimals : 3, value + 0.0, unit);
    return quantity;
}

Quantity length_text(double metres) {
    return in_unit(metres, "m");
}

Quantity area_text(double square_metres) {
    return fabs(square_metres) < 1e5 ? in_unit(square_metres, "m²")
                                     : in_unit(square_metres / 1e6, "km²");
}

Quantity volume_text(double cubic_metres) {
    if (fabs(cubic_metres) < 1e6)
        return in_unit(cubic_metres, "m³");
    return fabs(cubic_metres) < 1e8 ? in_unit(cubic_metres / 1e6, "million m³")
                                    : in_unit(cubic_metres / 1e9, "km³");
}

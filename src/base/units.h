// Quantities as people read them: three figures, in a unit that suits their size.
#pragma once

typedef struct {
    char text[40];
} Quantity;

Quantity length_text(double metres);
Quantity area_text(double square_metres);
Quantity volume_text(double cubic_metres);

// The embedded font, rasterised on demand into an atlas of coverage.
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { ATLAS_SIDE = 1024 };

// The atlas begins with a block of full coverage, for plain shapes; this is a texel inside it.
enum { ATLAS_SOLID = 1 };

// Stands for a filled circle whose diameter is the font size.
enum { GLYPH_DISC = 0x110000 };

typedef struct {
    int x, y, width, height; // in the atlas
    int left, top;           // from the pen on the baseline
    float advance;
} Glyph;

typedef struct Font Font;

Font *font_create(Error *error);
void font_free(Font *font);

// If the atlas is full the glyph is blank until font_make_room.
Glyph font_glyph(Font *font, uint32_t character, int size_px);

// Empties the atlas if it has filled up, which voids all earlier glyphs.
void font_make_room(Font *font);

// ATLAS_SIDE rows of ATLAS_SIDE bytes. The version changes when they do.
const uint8_t *font_atlas(const Font *font, unsigned *version);

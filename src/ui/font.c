// stb_truetype rasterises each glyph when it is first used. Glyphs are packed into the atlas on
// shelves, and found again through a hash table with linear probing.
#include "ui/font.h"

#include <stb_truetype.h>
#include <string.h>

#include "base/embedded.h"
#include "base/maths.h"
#include "base/memory.h"

enum { SLOTS = 2048, SOLID_SIDE = 4 };

typedef struct {
    uint32_t character;
    int size_px; // 0 in a free slot
    Glyph glyph;
} Slot;

struct Font {
    stbtt_fontinfo info;
    unsigned version;
    int pen_x, pen_y; // where the next glyph goes
    int shelf_height; // of the tallest glyph on the pen's shelf
    int glyph_count;
    bool is_full;
    Slot slots[SLOTS];
    uint8_t atlas[ATLAS_SIDE][ATLAS_SIDE];
};

static void empty(Font *font) {
    memset(font->slots, 0, sizeof font->slots);
    for (int row = 0; row < SOLID_SIDE; row++)
        memset(font->atlas[row], 255, SOLID_SIDE);
    font->pen_x = SOLID_SIDE;
    font->pen_y = 0;
    font->shelf_height = SOLID_SIDE;
    font->glyph_count = 0;
    font->is_full = false;
    font->version++;
}

Font *font_create(Error *error) {
    Font *font = allocate(1, sizeof *font, error);
    if (!font)
        return NULL;
    if (!stbtt_InitFont(&font->info, embedded_file("font.ttf").data, 0)) {
        error_set(error, ERROR_FAILED,
                  "the built-in font is unreadable; rebuild with another TERRAMORPH_FONT");
        free(font);
        return NULL;
    }
    empty(font);
    return font;
}

void font_free(Font *font) {
    free(font);
}

void font_make_room(Font *font) {
    if (font->is_full)
        empty(font);
}

// Finds the glyph a place in the atlas. False if there is none.
static bool place(Font *font, Glyph *glyph) {
    if (font->pen_x + glyph->width > ATLAS_SIDE) {
        font->pen_y += font->shelf_height;
        font->pen_x = 0;
        font->shelf_height = 0;
    }
    if (glyph->width > ATLAS_SIDE || font->pen_y + glyph->height > ATLAS_SIDE)
        return false;
    if (font->glyph_count >= SLOTS / 2) // a fuller table would be slow to probe
        return false;
    glyph->x = font->pen_x;
    glyph->y = font->pen_y;
    font->pen_x += glyph->width;
    font->shelf_height = max_int(font->shelf_height, glyph->height);
    font->glyph_count++;
    font->version++;
    return true;
}

static bool add_disc(Font *font, int diameter, Glyph *glyph) {
    *glyph = (Glyph){.width = diameter, .height = diameter};
    if (!place(font, glyph))
        return false;
    double radius = diameter / 2.0;
    for (int y = 0; y < diameter; y++) {
        for (int x = 0; x < diameter; x++) {
            double inside = radius - hypot(x + 0.5 - radius, y + 0.5 - radius);
            font->atlas[glyph->y + y][glyph->x + x] = (uint8_t)(255 * clamp(inside + 0.5, 0, 1));
        }
    }
    return true;
}

static bool add_letter(Font *font, int character, int size_px, Glyph *glyph) {
    float scale = stbtt_ScaleForMappingEmToPixels(&font->info, (float)size_px);
    int advance, right, bottom;
    stbtt_GetCodepointHMetrics(&font->info, character, &advance, NULL);
    stbtt_GetCodepointBitmapBox(&font->info, character, scale, scale, &glyph->left, &glyph->top,
                                &right, &bottom);
    glyph->advance = (float)advance * scale;
    glyph->width = right - glyph->left;
    glyph->height = bottom - glyph->top;
    if (!place(font, glyph))
        return false;
    if (glyph->width > 0 && glyph->height > 0)
        stbtt_MakeCodepointBitmap(&font->info, &font->atlas[glyph->y][glyph->x], glyph->width,
                                  glyph->height, ATLAS_SIDE, scale, scale, character);
    return true;
}

// The slot that holds a glyph, or else the free one where it belongs.
static Slot *find_slot(Font *font, uint32_t character, int size_px) {
    for (uint32_t hash = character * 31 + (uint32_t)size_px * 613;; hash++) {
        Slot *slot = &font->slots[hash % SLOTS];
        if (slot->size_px == 0 || (slot->character == character && slot->size_px == size_px))
            return slot;
    }
}

Glyph font_glyph(Font *font, uint32_t character, int size_px) {
    Slot *slot = find_slot(font, character, size_px);
    if (slot->size_px != 0)
        return slot->glyph;
    Glyph glyph = {0};
    bool is_added = character == GLYPH_DISC ? add_disc(font, size_px, &glyph)
                                            : add_letter(font, (int)character, size_px, &glyph);
    if (!is_added) {
        font->is_full = true;
        return (Glyph){.advance = glyph.advance};
    }
    *slot = (Slot){.character = character, .size_px = size_px, .glyph = glyph};
    return glyph;
}

const uint8_t *font_atlas(const Font *font, unsigned *version) {
    *version = font->version;
    return (const uint8_t *)font->atlas;
}

#include "render/maps.h"

#include "base/memory.h"
#include "platform/system.h"

static void create_textures(MapSlot *slot, const Terrain *terrain) {
    SlopeLayout layout = slope_layout(terrain);
    slot->heights =
        texture_create(FORMAT_R32F, terrain->grid.cols, terrain->grid.rows, GL_LINEAR, NULL);
    slot->slopes =
        texture_create(FORMAT_RG16F, layout.cols, layout.rows, GL_LINEAR_MIPMAP_LINEAR, NULL);
    texture_sharpen();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, layout.level_count - 1);
    for (int level = 1; level < layout.level_count; level++)
        glTexImage2D(GL_TEXTURE_2D, level, GL_RG16F, layout.cols >> level, layout.rows >> level, 0,
                     GL_RG, GL_HALF_FLOAT, NULL);
}

// The slot that holds the map; else a new one; else one that holds neither of those to be kept.
static MapSlot *slot_for(GpuMaps *maps, int map, const int kept[2]) {
    MapSlot *spare = maps->slots;
    for (MapSlot *slot = maps->slots; slot < maps->slots + COUNT_OF(maps->slots); slot++) {
        if (slot->heights && slot->map == map)
            return slot;
        if (!slot->heights || (slot->map != kept[0] && slot->map != kept[1]))
            spare = slot;
        if (!slot->heights)
            break; // slots are filled in order
    }
    if (!spare->heights)
        create_textures(spare, maps->terrain);
    spare->map = map;
    spare->strips_done = 0;
    return spare;
}

static bool upload_strip(GpuMaps *maps, MapSlot *slot, const SlopeLayout *layout, Error *error) {
    const Grid *grid = &maps->terrain->grid;
    if (!maps->strip)
        maps->strip =
            allocate(slope_level_offset(layout, layout->level_count), sizeof *maps->strip, error);
    if (!maps->strip ||
        !slope_strip(maps->terrain, slot->map, slot->strips_done, maps->strip, error))
        return false;
    int row = slot->strips_done++ * layout->tile;
    glBindTexture(GL_TEXTURE_2D, slot->heights);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, row, grid->cols, min_int(layout->tile, grid->rows - row),
                    GL_RED, GL_FLOAT,
                    maps->terrain->heights[slot->map] + index_of(0, row, grid->cols));
    glBindTexture(GL_TEXTURE_2D, slot->slopes);
    for (int level = 0; level < layout->level_count; level++)
        glTexSubImage2D(GL_TEXTURE_2D, level, 0, row >> level, layout->cols >> level,
                        layout->tile >> level, GL_RG, GL_HALF_FLOAT,
                        maps->strip + slope_level_offset(layout, level));
    return gl_check(error);
}

static bool is_whole(const GpuMaps *maps, const MapSlot *slot) {
    return slot->strips_done * slope_layout(maps->terrain).tile >= maps->terrain->grid.rows;
}

static bool upload(GpuMaps *maps, MapSlot *slot, double seconds, Error *error) {
    SlopeLayout layout = slope_layout(maps->terrain);
    for (double deadline = system_seconds() + seconds; !is_whole(maps, slot);) {
        if (!upload_strip(maps, slot, &layout, error))
            return false;
        if (system_seconds() > deadline)
            break;
    }
    return true;
}

bool maps_pose(GpuMaps *maps, const Pose *pose, double seconds, Error *error) {
    const Terrain *terrain = maps->terrain;
    if (terrain->voids && !maps->voids)
        maps->voids = texture_create(FORMAT_R8UI, terrain->grid.cols, terrain->grid.rows,
                                     GL_NEAREST, terrain->voids);
    for (int i = 0; i < 2; i++) {
        MapSlot *slot = slot_for(maps, pose->maps[i], pose->maps);
        maps->posed[i] = (int)(slot - maps->slots);
        if (!upload(maps, slot, seconds / 2, error))
            return false;
    }
    return true;
}

bool maps_are_posed(const GpuMaps *maps) {
    return is_whole(maps, &maps->slots[maps->posed[0]]) &&
           is_whole(maps, &maps->slots[maps->posed[1]]);
}

bool maps_prefetch(GpuMaps *maps, int map, double seconds, Error *error) {
    int kept[2] = {maps->slots[maps->posed[0]].map, maps->slots[maps->posed[1]].map};
    return upload(maps, slot_for(maps, map, kept), seconds, error);
}

void maps_bind(const GpuMaps *maps, GLuint program, const Pose *pose, GLint slope_filter) {
    const Grid *grid = &maps->terrain->grid;
    SlopeLayout layout = slope_layout(maps->terrain);
    uniform_texture(program, "u_heights_a", 0, maps->slots[maps->posed[0]].heights);
    uniform_texture(program, "u_heights_b", 1, maps->slots[maps->posed[1]].heights);
    uniform_filtered(program, "u_slopes_a", 2, maps->slots[maps->posed[0]].slopes, slope_filter);
    uniform_filtered(program, "u_slopes_b", 3, maps->slots[maps->posed[1]].slopes, slope_filter);
    uniform_texture(program, "u_voids", 4, maps->voids);
    uniform_float2(program, "u_weights", pose->weights[0], pose->weights[1]);
    uniform_float2(program, "u_slope_weights", pose->weights[0] / layout.scale,
                   pose->weights[1] / layout.scale);
    uniform_float2(program, "u_slope_texel", 1.0 / layout.cols, 1.0 / layout.rows);
    uniform_float(program, "u_floor", maps->terrain->floor_m);
    uniform_int2(program, "u_last", grid->cols - 1, grid->rows - 1);
    uniform_float2(program, "u_cell", grid->cell_x, grid->cell_z);
}

void maps_free(GpuMaps *maps) {
    for (int i = 0; i < COUNT_OF(maps->slots); i++) {
        texture_free(&maps->slots[i].heights);
        texture_free(&maps->slots[i].slopes);
    }
    texture_free(&maps->voids);
    free(maps->strip);
    *maps = (GpuMaps){0};
}

#include "render/look/light_map.h"

#include "base/memory.h"
#include "platform/system.h"
#include "render/slots.h"

enum { MOST_FINER = 4 };

// Starts again if the request is for another grid or painter. Returns the way of the sweep.
static SweepCourse lay_out(LightMap *map, const LightRequest *request) {
    const Quality *quality = request->quality;
    LightLayout layout =
        light_layout(&request->pyramid->terrain->grid, quality->light_cells, MOST_FINER);
    const LightLayout *old = &map->layers.layout;
    if (layout.level != old->level || layout.finer != old->finer ||
        quality->lights_on_gpu != map->is_on_gpu) {
        light_map_free(map);
        map->layers.pyramid = request->pyramid;
        map->layers.layout = layout;
        map->is_on_gpu = quality->lights_on_gpu;
    }
    return course_of(&layout.grid, request->lighting.sun_deg);
}

bool light_map_prepare(LightMap *map, const LightRequest *request, bool *is_ready, Error *error) {
    SweepCourse course = lay_out(map, request);
    const int *maps = request->lighting.pose.maps;
    if (!layers_order(&map->layers, maps, course.is_transposed && !map->is_on_gpu, is_ready, error))
        return false;
    for (int i = 0; i < 2 && *is_ready && map->is_on_gpu; i++)
        if (!gpu_sweep_take(&map->gpu, &map->layers, maps[i], error))
            return false;
    return true;
}

static bool paint_on_cpu(LightMap *map, const Lighting *lighting, const SweepCourse *course,
                         Error *error) {
    if (!map->texels)
        map->texels = allocate_large(area_of(course->cols, course->rows), sizeof(uint32_t), error);
    if (!map->texels || !light_paint(&map->layers, lighting, course, map->texels, error))
        return false;
    bool fits = course->is_transposed == map->is_transposed || course->cols == course->rows;
    map->is_transposed = course->is_transposed;
    if (map->uploaded && fits) {
        slot_bind(SLOT_LIGHT, map->uploaded);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, course->cols, course->rows, GL_RGBA,
                        GL_UNSIGNED_BYTE, map->texels);
        return true;
    }
    texture_free(&map->uploaded);
    map->uploaded =
        texture_create(FORMAT_RGBA8, course->cols, course->rows, GL_LINEAR, map->texels);
    return gl_check(error);
}

bool light_map_update(LightMap *map, const LightRequest *request, Programs *programs,
                      Error *error) {
    SweepCourse course = lay_out(map, request);
    const Lighting *lighting = &request->lighting;
    if (map->is_painted && map->edition == programs->edition &&
        lighting_same(lighting, &map->shown))
        return true;
    if (!layers_await(&map->layers, lighting->pose.maps, course.is_transposed && !map->is_on_gpu,
                      error))
        return false;
    map->shown = *lighting;
    map->edition = programs->edition;
    map->is_painted = map->is_on_gpu
                          ? gpu_sweep_paint(&map->gpu, &map->layers, lighting, programs, error)
                          : paint_on_cpu(map, lighting, &course, error);
    if (map->is_painted)
        return true;
    gpu_sweep_free(&map->gpu);
    texture_free(&map->uploaded);
    return false;
}

void light_map_free(LightMap *map) {
    layers_free(&map->layers);
    gpu_sweep_free(&map->gpu);
    free(map->texels);
    texture_free(&map->uploaded);
    *map = (LightMap){0};
}

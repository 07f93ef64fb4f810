#include "formats/geojson.h"

#include <cJSON.h>
#include <math.h>

#include "base/json.h"
#include "formats/crs.h"

#define SIZE_KEY "map_size_m"

static bool write_crs(Json *json, const Crs *crs, Error *error) {
    char *name = crs_geojson_name(crs);
    if (!name)
        return fail_memory(error);
    json_open(json, "crs", '{');
    json_string(json, "type", "name");
    json_open(json, "properties", '{');
    json_string(json, "name", name);
    json_close(json, '}');
    json_close(json, '}');
    free(name);
    return true;
}

static void write_points(Json *json, const char *key, const Stroke *stroke) {
    json_open(json, key, '[');
    for (int i = 0; i < stroke->count; i++) {
        json_open(json, NULL, '[');
        json_number(json, NULL, stroke->points[i].x);
        json_number(json, NULL, stroke->points[i].y);
        json_close(json, ']');
    }
    json_close(json, ']');
}

static void write_feature(FILE *file, const Outline *outline) {
    Json json = {.file = file};
    json_open(&json, NULL, '{');
    json_string(&json, "type", "Feature");
    json_open(&json, "properties", '{');
    json_string(&json, "name", outline->name);
    json_close(&json, '}');
    json_open(&json, "geometry", '{');
    json_string(&json, "type", outline->is_line ? "LineString" : "Polygon");
    if (outline->is_line) {
        write_points(&json, "coordinates", &outline->strokes[0]);
    } else {
        json_open(&json, "coordinates", '[');
        write_points(&json, NULL, &outline->strokes[0]);
        json_close(&json, ']');
    }
    json_close(&json, '}');
    json_close(&json, '}');
}

bool geojson_write(FILE *file, const Outlines *outlines, const Crs *crs, Xy map_size_m,
                   Error *error) {
    Json json = {.file = file};
    json_open(&json, NULL, '{');
    json_string(&json, "type", "FeatureCollection");
    if (crs->wkt && !write_crs(&json, crs, error))
        return false;
    if (map_size_m.x > 0) {
        json_open(&json, SIZE_KEY, '[');
        json_number(&json, NULL, map_size_m.x);
        json_number(&json, NULL, map_size_m.y);
        json_close(&json, ']');
    }
    json_open(&json, "features", '[');
    for (int i = 0; i < outlines->count; i++) {
        fputs(i > 0 ? ",\n" : "\n", file);
        write_feature(file, &outlines->items[i]);
    }
    fputs("\n]}\n", file);
    return true;
}

Xy geojson_map_size_m(const char *text) {
    cJSON *root = cJSON_Parse(text);
    const cJSON *sides = cJSON_GetObjectItem(root, SIZE_KEY);
    Xy size_m = {cJSON_GetNumberValue(cJSON_GetArrayItem(sides, 0)),
                 cJSON_GetNumberValue(cJSON_GetArrayItem(sides, 1))};
    cJSON_Delete(root);
    return size_m.x > 0 && size_m.y > 0 && isfinite(size_m.x + size_m.y) ? size_m : (Xy){0};
}

// Welding is a radix sort of the pieces' vertices, by column and then by row, which brings the
// copies of a vertex together.
#include "mesh/triangulation.h"

#include "base/memory.h"
#include "platform/system.h"

typedef struct {
    Site site;
    uint32_t number; // among the vertices of all the pieces, one piece after another
} LooseVertex;

static size_t key_of(const LooseVertex *vertex, bool by_row) {
    return (size_t)(by_row ? vertex->site.y : vertex->site.x);
}

// A stable counting sort.
static bool sort_vertices(const LooseVertex *from, LooseVertex *to, size_t count, bool by_row,
                          Error *error) {
    size_t last_key = 0;
    for (size_t i = 0; i < count; i++)
        if (key_of(from + i, by_row) > last_key)
            last_key = key_of(from + i, by_row);
    uint32_t *starts = allocate(last_key + 2, sizeof *starts, error);
    if (!starts)
        return false;
    for (size_t i = 0; i < count; i++)
        starts[key_of(from + i, by_row) + 1]++;
    for (size_t key = 1; key <= last_key; key++)
        starts[key] += starts[key - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[key_of(from + i, by_row)]++] = from[i];
    free(starts);
    return true;
}

// All `total` vertices of the pieces, by site_order, for free().
static LooseVertex *sorted_vertices(const Triangulation *pieces, int count, size_t total,
                                    Error *error) {
    LooseVertex *vertices = allocate_large(2 * total, sizeof *vertices, error);
    if (!vertices)
        return NULL;
    uint32_t number = 0;
    for (const Triangulation *piece = pieces; piece < pieces + count; piece++)
        for (size_t i = 0; i < piece->vertex_count; i++, number++)
            vertices[number] = (LooseVertex){.site = piece->sites[i], .number = number};
    LooseVertex *spare = vertices + total;
    if (sort_vertices(vertices, spare, total, false, error) &&
        sort_vertices(spare, vertices, total, true, error))
        return vertices;
    free(vertices);
    return NULL;
}

// Gives the result its sites, and fills `welded` with what each loose vertex has become.
static bool weld_vertices(const Triangulation *pieces, int count, size_t total, uint32_t *welded,
                          Triangulation *result, Error *error) {
    result->sites = allocate_large(total, sizeof(Site), error);
    if (!result->sites)
        return false;
    LooseVertex *sorted = sorted_vertices(pieces, count, total, error);
    if (!sorted)
        return false;
    for (size_t i = 0; i < total; i++) {
        if (i == 0 || !site_same(sorted[i].site, sorted[i - 1].site))
            result->sites[result->vertex_count++] = sorted[i].site;
        welded[sorted[i].number] = (uint32_t)result->vertex_count - 1;
    }
    free(sorted);
    return true;
}

static bool join_triangles(Triangulation *pieces, int count, const uint32_t *welded,
                           Triangulation *result, Error *error) {
    result->corners = allocate_large(result->triangle_count, 3 * sizeof(uint32_t), error);
    if (!result->corners)
        return false;
    uint32_t *out = result->corners;
    for (Triangulation *piece = pieces; piece < pieces + count; piece++) {
        for (size_t i = 0; i < 3 * piece->triangle_count; i++)
            *out++ = welded[piece->corners[i]];
        welded += piece->vertex_count;
        triangulation_free(piece);
    }
    return true;
}

bool triangulation_weld(Triangulation *pieces, int count, Triangulation *result, Error *error) {
    *result = (Triangulation){0};
    size_t total = 0;
    for (int i = 0; i < count; i++) {
        total += pieces[i].vertex_count;
        result->triangle_count += pieces[i].triangle_count;
        result->error_m = fmax(result->error_m, pieces[i].error_m);
    }
    if (total > INT32_MAX || result->triangle_count > INT32_MAX)
        return fail_advising(error, advice(REMEDY_FEWER_TRIANGLES),
                             "would be past the limit of 2 billion triangles or vertices");
    uint32_t *welded = allocate_large(total, sizeof *welded, error);
    if (!welded)
        return false;
    bool ok = weld_vertices(pieces, count, total, welded, result, error);
    if (ok)
        ok = join_triangles(pieces, count, welded, result, error);
    free(welded);
    return ok;
}

void triangulation_free(Triangulation *triangulation) {
    free(triangulation->sites);
    free(triangulation->corners);
    *triangulation = (Triangulation){0};
}

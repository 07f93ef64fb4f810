#include "mesh/greedy.h"

#include <float.h>

#include "base/memory.h"

float greedy_tolerance_m(const MeshOptions *options) {
    const Terrain *terrain = options->terrain;
    double rounding_m = 2 * FLT_EPSILON * fmax(fabs(terrain->lowest_m), fabs(terrain->top_m));
    return (float)fmax(options->max_error_m - rounding_m, options->max_error_m / 2);
}

bool greedy_begin(Greedy *greedy, const MeshOptions *options, Region region, Error *error) {
    *greedy = (Greedy){.region = region,
                       .tolerance_m = greedy_tolerance_m(options),
                       .border_cost = options->border_cost};
    return delaunay_begin(&greedy->mesh, region, error);
}

void greedy_free(Greedy *greedy) {
    delaunay_free(&greedy->mesh);
    free(greedy->worst);
    heap_free(&greedy->queue);
    *greedy = (Greedy){0};
}

bool greedy_record(Greedy *greedy, int32_t triangle, WorstSample worst, Error *error) {
    size_t needed = (size_t)greedy->mesh.triangle_count;
    if (needed > greedy->worst_capacity &&
        !reserve(&greedy->worst, &greedy->worst_capacity, needed, sizeof worst, error))
        return false;
    greedy->worst[triangle] = worst;
    if (worst.error_m <= greedy->tolerance_m)
        return true;
    return heap_push(&greedy->queue, (HeapItem){.key = worst.error_m, .value = triangle}, error);
}

bool greedy_start(Greedy *greedy, size_t limit, Error *error) {
    size_t holes = 0;
    for (int32_t triangle = 0; triangle < greedy->mesh.triangle_count; triangle++)
        holes += greedy_is_hole(greedy, triangle);
    greedy->cost = 4 * (size_t)greedy->border_cost + (size_t)greedy->mesh.triangle_count - holes;
    if (limit > 0 && greedy->cost > limit)
        return fail_advising(error, advice(holes > 0 ? REMEDY_FILL_HOLES : REMEDY_MORE_TRIANGLES),
                             "the outline of the ground alone takes %zu triangles", greedy->cost);
    return true;
}

static size_t cost_of_vertex(const Greedy *greedy, Site site) {
    return site_sides(site, greedy->region) > 0 ? 1 + (size_t)greedy->border_cost : 2;
}

int32_t greedy_next(Greedy *greedy, size_t limit) {
    while (greedy->queue.count > 0) {
        HeapItem top = greedy->queue.items[0];
        WorstSample worst = greedy->worst[top.value];
        if (worst.error_m != top.key) {
            heap_pop(&greedy->queue);
            continue;
        }
        if (limit > 0 && greedy->cost + cost_of_vertex(greedy, worst.site) > limit)
            break;
        return top.value;
    }
    return NO_TRIANGLE;
}

bool greedy_insert(Greedy *greedy, int32_t triangle, Error *error) {
    Site site = greedy->worst[triangle].site;
    heap_pop(&greedy->queue);
    greedy->cost += cost_of_vertex(greedy, site);
    return delaunay_insert(&greedy->mesh, triangle, site, error);
}

// `numbers` holds one more than the result's number for each vertex that the ground has used.
static void copy_ground(const Greedy *greedy, uint32_t *numbers, Triangulation *result) {
    uint32_t *out = result->corners;
    for (int32_t triangle = 0; triangle < greedy->mesh.triangle_count; triangle++) {
        if (greedy_is_hole(greedy, triangle))
            continue;
        result->error_m = max_double(result->error_m, greedy->worst[triangle].error_m);
        result->triangle_count++;
        for (int i = 2; i >= 0; i--) { // backward, since rows run south
            Corner corner = delaunay_corners(&greedy->mesh, triangle)[i];
            if (numbers[corner.vertex] == 0) {
                result->sites[result->vertex_count++] = corner.site;
                numbers[corner.vertex] = (uint32_t)result->vertex_count;
            }
            *out++ = numbers[corner.vertex] - 1;
        }
    }
}

bool greedy_finish(const Greedy *greedy, Triangulation *result, Error *error) {
    size_t vertices = (size_t)greedy->mesh.vertex_count;
    result->corners = allocate((size_t)greedy->mesh.triangle_count, 3 * sizeof(uint32_t), error);
    result->sites = allocate(vertices, sizeof(Site), error);
    if (!result->corners || !result->sites)
        return false;
    uint32_t *numbers = allocate(vertices, sizeof *numbers, error);
    if (!numbers)
        return false;
    copy_ground(greedy, numbers, result);
    free(numbers);
    return true;
}

#include "render/passes/batch.h"

#include "base/memory.h"

enum { SIDE = PATCH_CELLS + 1, INDICES = 6 * PATCH_CELLS * PATCH_CELLS };

typedef enum { FACING_NORTH, FACING_EAST, FACING_SOUTH, FACING_WEST, FACINGS } Facing;

// Patches are drawn in runs, near to far, and are grouped by kind and tile only within a run: a
// pixel that is already covered is not shaded again. A software renderer also fills in the pixels
// of one run while it transforms the next.
enum { RUNS = 8, SHORTEST_RUN = 128 };

// The triangles in rows from near to far, for a camera that faces one way.
static void list_triangles(Facing facing, GLushort *indices) {
    static const int corners[6] = {0, SIDE, SIDE + 1, 0, SIDE + 1, 1};
    bool is_backward = facing == FACING_NORTH || facing == FACING_WEST;
    bool is_sideways = facing == FACING_EAST || facing == FACING_WEST;
    for (int step = 0; step < PATCH_CELLS; step++)
        for (int across = 0; across < PATCH_CELLS; across++) {
            int deep = is_backward ? PATCH_CELLS - 1 - step : step;
            int first = is_sideways ? across * SIDE + deep : deep * SIDE + across;
            for (int i = 0; i < COUNT_OF(corners); i++)
                *indices++ = (GLushort)(first + corners[i]);
        }
}

static void create_grid(PatchBatch *batch) {
    GLint vertices[SIDE * SIDE][2];
    GLushort indices[FACINGS][INDICES];
    for (int i = 0; i < SIDE * SIDE; i++) {
        vertices[i][0] = i % SIDE;
        vertices[i][1] = i / SIDE;
    }
    for (Facing facing = 0; facing < FACINGS; facing++)
        list_triangles(facing, indices[facing]);
    batch->grid = geometry_create();
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    attribute(0, 2, GL_INT, sizeof vertices[0], 0);
    glGenBuffers(1, &batch->instance_buffer);
    for (GLuint location = 1; location <= 3; location++)
        glVertexAttribDivisor(location, 1);
    static uint8_t zeros[MOST_TILE_SIDE * MOST_TILE_SIDE];
    batch->no_voids =
        texture_create(FORMAT_R8UI, MOST_TILE_SIDE, MOST_TILE_SIDE, GL_NEAREST, zeros);
    batch->no_change = tile_no_change_create();
}

bool batch_begin(PatchBatch *batch, const Frame *frame, Error *error) {
    if (!batch->instance_buffer) {
        create_grid(batch);
        if (!gl_check(error)) {
            batch_free(batch);
            return false;
        }
    }
    size_t count = frame->plan->lod.count;
    if (!reserve(&batch->kinds, &batch->kind_capacity, count, sizeof(int), error))
        return false;
    if (!reserve(&batch->marks, &batch->mark_capacity, count, sizeof(int), error))
        return false;
    return reserve(&batch->call_of, &batch->call_of_capacity, count * MAX_SLICES, sizeof(uint32_t),
                   error);
}

// Uniforms

void batch_set_surface(const Frame *frame, Program *program) {
    const Terrain *terrain = frame->terrain;
    const Grid *grid = &terrain->grid;
    const double *weights = frame->plan->pose.weights;
    uniform_float2(program, "u_weights", weights[0], weights[1]);
    uniform_float(program, "u_floor", terrain->floor_m - terrain->base_m);
    uniform_int2(program, "u_last", grid->cols - 1, grid->rows - 1);
    uniform_float2(program, "u_cell", grid->cell_x, grid->cell_z);
    Vec3 under_eye = {grid_x(grid, frame->eye_col), terrain->floor_m, grid_z(grid, frame->eye_row)};
    uniform_int2(program, "u_eye_sample", frame->eye_col, frame->eye_row);
    uniform_vec3(program, "u_eye_offset", vec3_sub(frame->view->camera.eye, under_eye));
}

Program *batch_use_bare(BarePrograms *bare, int kind, Error *error) {
    Program **program = &bare->programs[kind];
    if (*program) {
        glUseProgram((*program)->id);
        return *program;
    }
    Defines defines = {0};
    define(&defines, "HAS_VOIDS", bare->frame->plan->lod.has_voids);
    define(&defines, "HAS_GROWN", (kind & BARE_HAS_GROWN) != 0);
    define(&defines, "HAS_EVERY_SAMPLE", (kind & BARE_HAS_EVERY_SAMPLE) != 0);
    *program = frame_use(bare->frame, bare->name, defines, error);
    if (*program)
        batch_set_surface(bare->frame, *program);
    return *program;
}

void batch_set_heights(const PatchBatch *batch, const Frame *frame, Program *program,
                       const TilePair *pair) {
    for (int i = 0; i < 2; i++) {
        int side = tile_pair_side(pair, frame->plan->pose.maps[i]);
        slot_bind(SLOT_HEIGHTS + i, pair->heights[side]);
        if (frame->plan->lod.has_voids)
            slot_bind(SLOT_VOIDS + i, pair->voids[side] ? pair->voids[side] : batch->no_voids);
    }
    Region texels = pair->texels;
    double per_cell = 1.0 / (1 << pair->id.level);
    uniform_int(program, "u_tile_level", pair->id.level);
    uniform_int2(program, "u_tile_origin", texels.col, texels.row);
    uniform_float4(program, "u_texel_fit", per_cell, per_cell,
                   frame->eye_col * per_cell - texels.col, frame->eye_row * per_cell - texels.row);
}

// Sorting, by counting

// A patch is drawn once for each slice of the depth that it is in.
static bool is_drawn(const int *kinds, const Frame *frame, size_t index, int slice) {
    const Patch *patch = &frame->plan->lod.patches[index];
    const Clipping *clipping = &frame->clipping;
    return kinds[index] != LEFT_OUT && patch->far_m >= clipping->slices[slice].near_m &&
           patch->near_m <= clipping->slices[slice].far_m;
}

// Counts a patch in its call, which is added if it is new. The latest are the likeliest.
static bool join_call(PatchBatch *batch, DrawCall wanted, uint32_t *index, Error *error) {
    size_t after = batch->call_count;
    for (; after > 0 && batch->calls[after - 1].run == wanted.run; after--) {
        DrawCall *call = &batch->calls[after - 1];
        if (call->pair != wanted.pair || call->kind != wanted.kind || call->slice != wanted.slice)
            continue;
        call->count++;
        *index = (uint32_t)after - 1;
        return true;
    }
    if (!reserve(&batch->calls, &batch->call_capacity, batch->call_count + 1, sizeof wanted, error))
        return false;
    *index = (uint32_t)batch->call_count++;
    batch->calls[*index] = wanted;
    return true;
}

static bool list_calls(PatchBatch *batch, const Frame *frame, PatchPainter painter, Error *error) {
    const Plan *plan = frame->plan;
    uint32_t run_length = (uint32_t)plan->lod.count / RUNS + SHORTEST_RUN;
    uint32_t *call_of = batch->call_of;
    batch->call_count = 0;
    for (uint32_t i = 0; i < plan->lod.count; i++)
        for (int slice = 0; slice < frame->clipping.count; slice++) {
            if (!is_drawn(painter.kinds, frame, i, slice))
                continue;
            DrawCall call = {.run = (int)(i / run_length),
                             .slice = slice,
                             .kind = painter.kinds[i],
                             .pair = plan->gpu.pair_of_patch[i],
                             .count = 1};
            if (!join_call(batch, call, call_of++, error))
                return false;
        }
    return true;
}

// Gives each call its place among the instances, and leaves it empty. Returns how many there are.
static size_t place_calls(PatchBatch *batch) {
    size_t total = 0;
    for (size_t i = 0; i < batch->call_count; i++) {
        DrawCall *call = &batch->calls[i];
        call->first = total;
        total += call->count;
        call->count = 0;
    }
    return total;
}

static void fill_calls(PatchBatch *batch, const Frame *frame, PatchPainter painter) {
    const Lod *lod = &frame->plan->lod;
    const uint32_t *call_of = batch->call_of;
    for (size_t i = 0; i < lod->count; i++)
        for (int slice = 0; slice < frame->clipping.count; slice++) {
            if (!is_drawn(painter.kinds, frame, i, slice))
                continue;
            const Patch *patch = &lod->patches[i];
            DrawCall *call = &batch->calls[*call_of++];
            Instance *instance = &batch->instances[call->first + call->count++];
            *instance = (Instance){.col = patch->col,
                                   .row = patch->row,
                                   .stride = patch->stride,
                                   .tag = painter.tags ? painter.tags[i] : 0,
                                   .morph = patch->morph};
            memcpy(instance->seams, patch->seams, sizeof instance->seams);
        }
}

// Drawing

// GL 3.3 cannot start a draw at a later instance, so the attributes start there instead.
static void point_at_instance(size_t first) {
    size_t start = first * sizeof(Instance);
    attribute(1, 4, GL_INT, sizeof(Instance), start + offsetof(Instance, col));
    attribute(2, 1, GL_FLOAT, sizeof(Instance), start + offsetof(Instance, morph));
    attribute(3, 4, GL_FLOAT, sizeof(Instance), start + offsetof(Instance, seams));
}

static bool draw_calls(const PatchBatch *batch, const Frame *frame, PatchPainter painter,
                       Error *error) {
    size_t facing = (size_t)lround(frame->view->camera.yaw / (PI / 2)) % FACINGS;
    const void *indices = buffer_offset(facing * INDICES * sizeof(GLushort));
    const Program *last = NULL;
    for (size_t i = 0; i < batch->call_count; i++) {
        const DrawCall *call = &batch->calls[i];
        if (i > 0 && call->run != call[-1].run && gl_driver()->is_software)
            glFlush();
        Program *program = painter.prepare(painter.context, call, error);
        if (!program)
            return false;
        if (program != last || call->slice != call[-1].slice)
            frame_set_slice(frame, program, call->slice);
        last = program;
        batch_set_heights(batch, frame, program, &frame->plan->gpu.pairs[call->pair]);
        point_at_instance(call->first);
        glDrawElementsInstanced(GL_TRIANGLES, INDICES, GL_UNSIGNED_SHORT, indices,
                                (GLsizei)call->count);
    }
    return true;
}

bool batch_draw(PatchBatch *batch, const Frame *frame, PatchPainter painter, Error *error) {
    if (!list_calls(batch, frame, painter, error))
        return false;
    size_t count = place_calls(batch);
    if (count == 0)
        return true;
    if (!reserve(&batch->instances, &batch->instance_capacity, count, sizeof(Instance), error))
        return false;
    fill_calls(batch, frame, painter);
    glBindVertexArray(batch->grid.array);
    buffer_stream(batch->instance_buffer, batch->instances, count * sizeof(Instance));
    glEnable(GL_CULL_FACE);
    bool ok = draw_calls(batch, frame, painter, error);
    glDisable(GL_CULL_FACE);
    return ok;
}

void batch_free(PatchBatch *batch) {
    geometry_free(&batch->grid);
    glDeleteBuffers(1, &batch->instance_buffer);
    texture_free(&batch->no_voids);
    texture_free(&batch->no_change);
    free(batch->kinds);
    free(batch->marks);
    free(batch->calls);
    free(batch->call_of);
    free(batch->instances);
    *batch = (PatchBatch){0};
}

#include "base/memory.h"
#include "render/look/look.h"
#include "render/passes/passes.h"

enum { SIDE = PATCH_CELLS + 1, INDICES = 6 * PATCH_CELLS * PATCH_CELLS };

typedef enum { FACING_NORTH, FACING_EAST, FACING_SOUTH, FACING_WEST, FACINGS } Facing;

// Patches are drawn in runs, near to far, and are grouped by variant and tile only within a run: a
// pixel that is already covered is not shaded again. A software renderer also fills in the pixels
// of one run while it transforms the next.
enum { RUNS = 8, SHORTEST_RUN = 24 };

// Ground whose cells are this many pixels wide needs mipmaps only where it is all but edge on.
static const double MAGNIFIED_PX = 4;

// A patch's variant of the shaders, as bits. In falling order they run roughly from near to far.
enum {
    HAS_EVERY_SAMPLE = 1, // the vertex shader computes the slopes
    IS_EXACT = 2,         // and no vertex is still morphing in
    IS_MAGNIFIED = 4,     // when drawing is cheap, its slopes can do without their mipmaps
    ONE_GRAIN = 8,        // times the copies of fine detail that it is near enough for, 0 to 2
    VARIANTS = 3 * ONE_GRAIN
};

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

static void create_grid(GroundPass *pass) {
    GLint vertices[SIDE * SIDE][2];
    GLushort indices[FACINGS][INDICES];
    for (int i = 0; i < SIDE * SIDE; i++) {
        vertices[i][0] = i % SIDE;
        vertices[i][1] = i / SIDE;
    }
    for (Facing facing = 0; facing < FACINGS; facing++)
        list_triangles(facing, indices[facing]);
    pass->grid = geometry_create();
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    attribute(0, 2, GL_INT, sizeof vertices[0], 0);
    glGenBuffers(1, &pass->instances);
    glGenBuffers(1, &pass->root_buffer);
    for (GLuint location = 1; location <= 4; location++)
        glVertexAttribDivisor(location, 1);
    static uint8_t zeros[MOST_TILE_SIDE * MOST_TILE_SIDE];
    pass->no_voids = texture_create(FORMAT_R8UI, MOST_TILE_SIDE, MOST_TILE_SIDE, GL_NEAREST, zeros);
}

// GL 3.3 cannot start a draw at a later instance, so the attributes start there instead.
static void point_at_instance(const GroundPass *pass, size_t first, bool with_roots) {
    if (with_roots) {
        glBindBuffer(GL_ARRAY_BUFFER, pass->root_buffer);
        attribute(4, 1, GL_INT, sizeof(int), first * sizeof(int));
        glBindBuffer(GL_ARRAY_BUFFER, pass->instances);
    }
    size_t start = first * sizeof(Patch);
    attribute(1, 3, GL_INT, sizeof(Patch), start + offsetof(Patch, col));
    attribute(2, 1, GL_FLOAT, sizeof(Patch), start + offsetof(Patch, morph));
    attribute(3, 4, GL_FLOAT, sizeof(Patch), start + offsetof(Patch, seams));
}

typedef struct {
    GroundPass *pass;
    const Frame *frame;
    const Borders *borders; // if they are what is drawn, and not the ground
    double grain_reach_m[2];
    bool has_voids, has_third_map;
    double magnified_within_m;
    GLuint programs[VARIANTS]; // those whose uniforms are set for this frame
} GroundDraw;

static int variant_of(const GroundDraw *draw, const Patch *patch) {
    int variant = ONE_GRAIN * ((patch->near_m < draw->grain_reach_m[0]) +
                               (patch->near_m < draw->grain_reach_m[1]));
    bool has_arrived = patch->morph == 1;
    for (int side = 0; side < SIDE_COUNT; side++)
        has_arrived &= patch->seams[side] == 1 || patch->seams[side] == NO_SEAM;
    if (patch->stride == 1)
        variant |= HAS_EVERY_SAMPLE;
    if (patch->stride == 1 && has_arrived)
        return variant | IS_EXACT;
    return patch->far_m < draw->magnified_within_m ? variant | IS_MAGNIFIED : variant;
}

static double find_magnified_depth(const Frame *frame) {
    const Camera *camera = &frame->view->camera;
    const Grid *grid = &frame->terrain->grid;
    double times = min_double(grid->cell_x, grid->cell_z) /
                   (MAGNIFIED_PX * camera_pixel_m(camera, frame->view->size, 1));
    if (!frame->quality->is_cheap)
        return -INFINITY;
    if (camera->ortho_height_m > 0)
        return times > 1 ? INFINITY : -INFINITY;
    return times;
}

// What shaders/surface.glsl and ground.vert declare, but for the tile.
static void set_surface(const Frame *frame, GLuint program) {
    const Terrain *terrain = frame->terrain;
    const Grid *grid = &terrain->grid;
    const double *weights = frame->plan->pose.weights;
    double slope_scale = tile_slope_scale(terrain);
    uniform_float2(program, "u_weights", weights[0], weights[1]);
    uniform_float2(program, "u_slope_weights", weights[0] / slope_scale, weights[1] / slope_scale);
    uniform_float(program, "u_floor", terrain->floor_m - terrain->base_m);
    uniform_int2(program, "u_last", grid->cols - 1, grid->rows - 1);
    uniform_float2(program, "u_cell", grid->cell_x, grid->cell_z);
    Vec3 under_eye = {grid_x(grid, frame->eye_col), terrain->floor_m, grid_z(grid, frame->eye_row)};
    uniform_int2(program, "u_eye_sample", frame->eye_col, frame->eye_row);
    uniform_vec3(program, "u_eye_offset", vec3_sub(frame->view->camera.eye, under_eye));
}

static GLuint use_variant(GroundDraw *draw, int variant, Error *error) {
    GLuint *program = &draw->programs[variant & ~IS_MAGNIFIED];
    if (*program) {
        glUseProgram(*program);
        return *program;
    }
    Defines defines = {0};
    define(&defines, "HAS_VOIDS", draw->has_voids);
    define(&defines, "HAS_EVERY_SAMPLE", (variant & HAS_EVERY_SAMPLE) != 0);
    define(&defines, "IS_EXACT", (variant & IS_EXACT) != 0);
    define(&defines, "GRAINS", variant / ONE_GRAIN);
    define(&defines, "HAS_THIRD_MAP", draw->has_third_map);
    *program = draw->borders ? frame_use(draw->frame, "borders", defines, error)
                             : look_use(draw->frame, "ground", defines, error);
    if (!*program)
        return 0;
    set_surface(draw->frame, *program);
    if (draw->borders)
        uniform_float(*program, "u_radius", border_radius_px(draw->frame->view->size));
    return *program;
}

// Binds the pair, and says where it lies: see shaders/surface.glsl and tile.glsl.
static void set_tile(const GroundDraw *draw, GLuint program, const TilePair *pair, int variant) {
    const Frame *frame = draw->frame;
    GLint filter = variant & IS_MAGNIFIED ? GL_LINEAR : mipmap_filter(frame->quality->is_cheap);
    for (int i = 0; i < 2; i++) {
        const GpuTile *tile = &pair->maps[i];
        slot_bind(SLOT_HEIGHTS + i, tile->heights);
        slot_bind_filtered(SLOT_SLOPES + i, tile->slopes, filter);
        if (draw->has_voids)
            slot_bind(SLOT_VOIDS + i, tile->voids ? tile->voids : draw->pass->no_voids);
    }
    if (frame->mode->compares)
        slot_bind_filtered(SLOT_CHANGE, pair->maps[1].change, filter);
    GLuint change_voids = pair->maps[1].change_voids;
    if (draw->has_third_map)
        slot_bind(SLOT_CHANGE_VOIDS, change_voids ? change_voids : draw->pass->no_voids);
    Region texels = pair->maps[0].texels;
    double per_cell = 1.0 / (1 << pair->id.level);
    Xy eye = {frame->eye_col * per_cell - texels.col, frame->eye_row * per_cell - texels.row};
    uniform_int(program, "u_tile_level", pair->id.level);
    uniform_int2(program, "u_tile_origin", texels.col, texels.row);
    uniform_float4(program, "u_texel_fit", per_cell, per_cell, eye.x, eye.y);
    // A texel's slope is that of the middle of the samples that it averages.
    uniform_float4(program, "u_slope_fit", per_cell / texels.cols, per_cell / texels.rows,
                   (eye.x + per_cell / 2) / texels.cols, (eye.y + per_cell / 2) / texels.rows);
}

// A patch's place in the order of drawing, as a number: from the highest bits down its run, slice,
// variant, pair of tiles and index. Those that differ only in the index are one draw call.
enum { INDEX_BITS = 32, PAIR_BITS = 20, VARIANT_BITS = 5, SLICE_BITS = 2 };
_Static_assert(VARIANTS <= 1 << VARIANT_BITS && MAX_SLICES <= 1 << SLICE_BITS, "too few bits");

typedef struct {
    size_t run, pair;
    int slice, variant;
} DrawCall;

static uint64_t pack_order(DrawCall call, size_t index) {
    uint64_t order = call.run;
    order = order << SLICE_BITS | (uint64_t)call.slice;
    order = order << VARIANT_BITS | (uint64_t)(VARIANTS - 1 - call.variant);
    order = order << PAIR_BITS | call.pair;
    return order << INDEX_BITS | index;
}

static size_t take_bits(uint64_t *order, int bits) {
    size_t taken = (size_t)(*order & ((UINT64_C(1) << bits) - 1));
    *order >>= bits;
    return taken;
}

static DrawCall unpack_order(uint64_t order) {
    DrawCall call;
    take_bits(&order, INDEX_BITS);
    call.pair = take_bits(&order, PAIR_BITS);
    call.variant = VARIANTS - 1 - (int)take_bits(&order, VARIANT_BITS);
    call.slice = (int)take_bits(&order, SLICE_BITS);
    call.run = (size_t)order;
    return call;
}

static int compare_orders(const void *a, const void *b) {
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

// Fills the pass's order and batch. A patch comes once for each slice of the depth that it is in.
static bool sort_patches(const GroundDraw *draw, size_t *count, Error *error) {
    GroundPass *pass = draw->pass;
    const Plan *plan = draw->frame->plan;
    const Clipping *clipping = &draw->frame->clipping;
    size_t run_length = plan->lod.count / RUNS + SHORTEST_RUN;
    *count = 0;
    for (size_t i = 0; i < plan->lod.count; i++) {
        if (draw->borders && draw->borders->roots[i] == NO_BORDERS)
            continue;
        if (!reserve(&pass->order, &pass->order_capacity, *count + MAX_SLICES, sizeof(uint64_t),
                     error))
            return false;
        const Patch *patch = &plan->lod.patches[i];
        DrawCall call = {.run = i / run_length,
                         .variant = variant_of(draw, patch),
                         .pair = plan->gpu.pair_of_patch[i]};
        if (draw->borders)
            call.variant &= IS_EXACT; // which is all that the position depends on
        for (; call.slice < clipping->count; call.slice++)
            if (patch->far_m >= clipping->slices[call.slice].near_m &&
                patch->near_m <= clipping->slices[call.slice].far_m)
                pass->order[(*count)++] = pack_order(call, i);
    }
    if (*count == 0)
        return true;
    qsort(pass->order, *count, sizeof(uint64_t), compare_orders);
    if (!reserve(&pass->batch, &pass->batch_capacity, *count, sizeof(Patch), error))
        return false;
    for (size_t i = 0; i < *count; i++)
        pass->batch[i] = plan->lod.patches[(uint32_t)pass->order[i]];
    return true;
}

static bool draw_batch(GroundDraw *draw, size_t count, Error *error) {
    const Frame *frame = draw->frame;
    const uint64_t *order = draw->pass->order;
    size_t facing = (size_t)lround(frame->view->camera.yaw / (PI / 2)) % FACINGS;
    const void *indices = buffer_offset(facing * INDICES * sizeof(GLushort));
    bool is_software = gl_is_software();
    DrawCall last = {.variant = -1};
    GLuint program = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order[end] >> INDEX_BITS == order[first] >> INDEX_BITS)
            end++;
        DrawCall call = unpack_order(order[first]);
        if (is_software && call.run != last.run)
            glFlush();
        if (call.variant != last.variant || call.slice != last.slice) {
            program = use_variant(draw, call.variant, error);
            if (!program)
                return false;
            frame_set_slice(frame, program, call.slice);
        }
        set_tile(draw, program, &frame->plan->gpu.pairs[call.pair], call.variant);
        point_at_instance(draw->pass, first, draw->borders != NULL);
        glDrawElementsInstanced(GL_TRIANGLES, INDICES, GL_UNSIGNED_SHORT, indices,
                                (GLsizei)(end - first));
        last = call;
    }
    if (is_software)
        glFlush();
    return true;
}

static bool draw_patches(GroundDraw *draw, size_t count, Error *error) {
    const GroundPass *pass = draw->pass;
    glBindVertexArray(pass->grid.array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->instances);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(Patch)), pass->batch, GL_STREAM_DRAW);
    glEnable(GL_CULL_FACE);
    bool ok = draw_batch(draw, count, error);
    glDisable(GL_CULL_FACE);
    return ok;
}

bool ground_draw(Passes *passes, const Frame *frame, Error *error) {
    GroundPass *pass = &passes->ground;
    const Plan *plan = frame->plan;
    if (!pass->instances)
        create_grid(pass);
    MapPair posed = {.before = plan->pose.maps[0], .after = plan->pose.maps[1]};
    GroundDraw draw = {.pass = pass,
                       .frame = frame,
                       .has_voids = plan->lod.has_voids,
                       .has_third_map =
                           frame->mode->compares && !map_pair_same(plan->gpu.compared, posed),
                       .magnified_within_m = find_magnified_depth(frame)};
    look_grain_reach(frame, draw.grain_reach_m);
    size_t count;
    if (!sort_patches(&draw, &count, error))
        return false;
    return draw_patches(&draw, count, error);
}

static bool upload_borders(GroundPass *pass, const Borders *borders, size_t count, Error *error) {
    if (!reserve(&pass->roots, &pass->root_capacity, count, sizeof(int), error))
        return false;
    for (size_t i = 0; i < count; i++)
        pass->roots[i] = borders->roots[(uint32_t)pass->order[i]];
    glBindBuffer(GL_ARRAY_BUFFER, pass->root_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(int)), pass->roots, GL_STREAM_DRAW);
    texture_free(&pass->borders);
    int rows = divide_up((int)borders->count, BORDER_ROW);
    pass->borders = texture_create(FORMAT_RGBA32F, BORDER_ROW, rows, GL_NEAREST, borders->texels);
    slot_bind(SLOT_BORDERS, pass->borders);
    return true;
}

// Testing for the same depth leaves out both what is hidden and the holes.
bool ground_draw_borders(Passes *passes, const Frame *frame, Error *error) {
    GroundDraw draw = {.pass = &passes->ground, .frame = frame, .borders = &frame->plan->borders};
    size_t count;
    if (!sort_patches(&draw, &count, error))
        return false;
    if (!upload_borders(draw.pass, draw.borders, count, error))
        return false;
    glDepthFunc(GL_EQUAL);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    bool ok = draw_patches(&draw, count, error);
    glDisableVertexAttribArray(4);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LESS);
    return ok;
}

void ground_free(GroundPass *pass) {
    geometry_free(&pass->grid);
    glDeleteBuffers(1, &pass->instances);
    texture_free(&pass->no_voids);
    texture_free(&pass->borders);
    glDeleteBuffers(1, &pass->root_buffer);
    free(pass->roots);
    free(pass->order);
    free(pass->batch);
    *pass = (GroundPass){0};
}

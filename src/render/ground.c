#include "render/ground.h"

#include "base/memory.h"

enum { SIDE = PATCH_CELLS + 1, INDICES = 6 * PATCH_CELLS * PATCH_CELLS };

// Patches are drawn in runs, near to far, and are grouped by variant only within a run: a pixel
// that is already covered is not shaded again. A software renderer also fills in the pixels of one
// run while it transforms the next.
enum { RUNS = 8, SHORTEST_RUN = 24 };

// Ground whose cells are this many pixels wide needs mipmaps only where it is all but edge on.
static const double MAGNIFIED_PX = 4;

// A patch's variant of the shaders, as bits. In falling order they run roughly from near to far.
enum {
    HAS_EVERY_SAMPLE = 1, // the vertex shader computes the slopes
    IS_EXACT = 2,         // and no vertex is still morphing in
    IS_MAGNIFIED = 4,     // in a hurry, its slopes can do without their mipmaps
    ONE_GRAIN = 8,        // times the copies of fine detail that it is near enough for, 0 to 2
    VARIANTS = 3 * ONE_GRAIN
};

// The triangles in rows from near to far, for a camera that faces north, east, south or west.
static void list_triangles(int facing, GLushort *indices) {
    for (int i = 0; i < PATCH_CELLS * PATCH_CELLS; i++) {
        int deep = facing == 0 || facing == 3 ? PATCH_CELLS - 1 - i / PATCH_CELLS : i / PATCH_CELLS;
        int first = facing % 2 ? i % PATCH_CELLS * SIDE + deep : deep * SIDE + i % PATCH_CELLS;
        const int corners[6] = {0, SIDE, SIDE + 1, 0, SIDE + 1, 1};
        for (int k = 0; k < 6; k++)
            *indices++ = (GLushort)(first + corners[k]);
    }
}

static void create_grid(GroundPass *pass) {
    GLint vertices[SIDE * SIDE][2];
    GLushort indices[4][INDICES];
    for (int i = 0; i < SIDE * SIDE; i++) {
        vertices[i][0] = i % SIDE;
        vertices[i][1] = i / SIDE;
    }
    for (int facing = 0; facing < 4; facing++)
        list_triangles(facing, indices[facing]);
    pass->grid = geometry_create();
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    attribute(0, 2, GL_INT, sizeof vertices[0], 0);
    glGenBuffers(1, &pass->instances);
    glBindBuffer(GL_ARRAY_BUFFER, pass->instances);
    attribute(1, 3, GL_INT, sizeof(Patch), offsetof(Patch, col));
    attribute(2, 1, GL_FLOAT, sizeof(Patch), offsetof(Patch, morph));
    attribute(3, 4, GL_FLOAT, sizeof(Patch), offsetof(Patch, seams));
    for (GLuint location = 1; location <= 3; location++)
        glVertexAttribDivisor(location, 1);
}

static bool is_magnified(const Frame *frame, const Patch *patch) {
    const Grid *grid = &frame->scenery->drawn->grid;
    const View *view = frame->view;
    return frame->quality->is_cheap &&
           min_double(grid->cell_x, grid->cell_z) >
               MAGNIFIED_PX * camera_pixel_m(&view->camera, view->size, patch->far_m);
}

static int variant_of(const Frame *frame, const Look *look, const Patch *patch) {
    bool has_arrived = patch->morph == 1;
    for (int side = 0; side < 4; side++)
        has_arrived &= patch->seams[side] == 1 || patch->seams[side] == NO_SEAM;
    int variant =
        ONE_GRAIN * look_grains(look, patch->near_m) | (patch->stride == 1 ? HAS_EVERY_SAMPLE : 0);
    if (patch->stride == 1 && has_arrived)
        return variant | IS_EXACT;
    return variant | (is_magnified(frame, patch) ? IS_MAGNIFIED : 0);
}

// Some patches, and what drawing them takes.
typedef struct {
    GroundPass *pass;
    const Frame *frame;
    const GpuMaps *maps;
    const Look *look;
    const Patch *first, *end;
    int slice;
} Run;

static bool is_in_slice(const Run *run, const Patch *patch) {
    const Clipping *clipping = &run->frame->clipping;
    return patch->far_m >= clipping->slices[run->slice].near_m &&
           patch->near_m <= clipping->slices[run->slice].far_m;
}

// A counting sort into the batch, which keeps each variant's patches in order from near to far.
static void sort_by_variant(const Run *run, size_t starts[VARIANTS + 1]) {
    for (const Patch *patch = run->first; patch < run->end; patch++)
        starts[variant_of(run->frame, run->look, patch) + 1] += is_in_slice(run, patch);
    size_t next[VARIANTS];
    for (int variant = 0; variant < VARIANTS; variant++) {
        next[variant] = starts[variant];
        starts[variant + 1] += starts[variant];
    }
    for (const Patch *patch = run->first; patch < run->end; patch++)
        if (is_in_slice(run, patch))
            run->pass->batch[next[variant_of(run->frame, run->look, patch)]++] = *patch;
}

static void set_eye(const Frame *frame, GLuint program) {
    const Terrain *terrain = frame->scenery->drawn;
    const Grid *grid = &terrain->grid;
    Vec3 eye = frame->view->camera.eye;
    int col = frame->eye_col, row = frame->eye_row;
    uniform_int2(program, "u_eye_sample", col, row);
    uniform_vec3(program, "u_eye_offset",
                 vec3_sub(eye, (Vec3){grid_x(grid, col), terrain->floor_m, grid_z(grid, row)}));
}

static GLuint use_variant(const Frame *frame, const GpuMaps *maps, const Look *look, int variant,
                          Error *error) {
    Defines defines = look_defines(frame);
    define(&defines, "PATCH_CELLS", PATCH_CELLS);
    define(&defines, "HAS_VOIDS", frame->scenery->drawn->voids != NULL);
    define(&defines, "HAS_EVERY_SAMPLE", (variant & HAS_EVERY_SAMPLE) != 0);
    define(&defines, "IS_EXACT", (variant & IS_EXACT) != 0);
    define(&defines, "GRAINS", variant / ONE_GRAIN);
    GLuint program = frame_use(frame, "ground", defines, error);
    if (program) {
        set_eye(frame, program);
        maps_bind(maps, program, &frame->pose,
                  variant & IS_MAGNIFIED ? GL_LINEAR : mipmap_filter(frame->quality->is_cheap));
        look_bind(look, frame, program);
    }
    return program;
}

static bool draw_run(const Run *run, Error *error) {
    size_t facing = (size_t)lround(run->frame->view->camera.yaw / (PI / 2)) % 4;
    size_t starts[VARIANTS + 1] = {0};
    sort_by_variant(run, starts);
    for (int variant = VARIANTS - 1; variant >= 0; variant--) {
        size_t count = starts[variant + 1] - starts[variant];
        if (count == 0)
            continue;
        GLuint program = use_variant(run->frame, run->maps, run->look, variant, error);
        if (!program)
            return false;
        frame_set_slice(run->frame, program, run->slice);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(Patch)),
                     run->pass->batch + starts[variant], GL_STREAM_DRAW);
        glDrawElementsInstanced(GL_TRIANGLES, INDICES, GL_UNSIGNED_SHORT,
                                buffer_offset(facing * INDICES * sizeof(GLushort)), (GLsizei)count);
    }
    return true;
}

bool ground_draw(GroundPass *pass, const Frame *frame, const GpuMaps *maps, const Look *look,
                 Error *error) {
    if (!pass->instances)
        create_grid(pass);
    if (!reserve(&pass->batch, &pass->batch_capacity, frame->lod->count, sizeof(Patch), error))
        return false;
    glBindVertexArray(pass->grid.array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->instances);
    const Lod *lod = frame->lod;
    size_t length = lod->count / RUNS + SHORTEST_RUN;
    for (size_t done = 0; done < lod->count; done += length) {
        Run run = {pass, frame, maps, look, .first = lod->patches + done};
        run.end = done + length < lod->count ? run.first + length : lod->patches + lod->count;
        for (; run.slice < frame->clipping.count; run.slice++)
            if (!draw_run(&run, error))
                return false;
        if (gl_is_software())
            glFlush();
    }
    return true;
}

void ground_free(GroundPass *pass) {
    geometry_free(&pass->grid);
    glDeleteBuffers(1, &pass->instances);
    free(pass->batch);
    *pass = (GroundPass){0};
}

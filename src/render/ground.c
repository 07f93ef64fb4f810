#include "render/ground.h"

#include "base/memory.h"

enum { SIDE = PATCH_CELLS + 1, INDICES = 6 * PATCH_CELLS * PATCH_CELLS };

// A software renderer fills in the pixels of one batch while it transforms the next.
enum { SOFTWARE_BATCH = 200 };

// A patch's variant of the shaders, as bits. In falling order they run roughly from near to far.
enum {
    HAS_EVERY_SAMPLE = 1, // the vertex shader computes the slopes
    IS_EXACT = 2,         // and no vertex is still morphing in
    HAS_GRAIN = 4,        // it is near enough for fine procedural detail
    VARIANTS = 8
};

static void create_grid(GroundPass *pass) {
    GLint vertices[SIDE * SIDE][2];
    GLushort indices[INDICES], *next = indices;
    for (int i = 0; i < SIDE * SIDE; i++) {
        vertices[i][0] = i % SIDE;
        vertices[i][1] = i / SIDE;
        const int corners[6] = {0, SIDE + 1, 1, 0, SIDE, SIDE + 1};
        for (int k = 0; k < 6 && i % SIDE < PATCH_CELLS && i / SIDE < PATCH_CELLS; k++)
            *next++ = (GLushort)(i + corners[k]);
    }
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

static int variant_of(const Patch *patch, const Look *look) {
    bool has_arrived = patch->morph == 1;
    for (int side = 0; side < 4; side++)
        has_arrived &= patch->seams[side] == 1 || patch->seams[side] == NO_SEAM;
    return (patch->near_m < look->grain_reach_m ? HAS_GRAIN : 0) |
           (patch->stride > 1 ? 0 : HAS_EVERY_SAMPLE | (has_arrived ? IS_EXACT : 0));
}

static size_t collect(Patch *batch, const Frame *frame, const Look *look, int slice, int variant) {
    size_t count = 0;
    for (size_t i = 0; i < frame->lod->count; i++) {
        const Patch *patch = &frame->lod->patches[i];
        if (patch->far_m >= frame->clipping.slices[slice].near_m &&
            patch->near_m <= frame->clipping.slices[slice].far_m &&
            variant_of(patch, look) == variant)
            batch[count++] = *patch;
    }
    return count;
}

static void set_eye(const Frame *frame, GLuint program) {
    const Terrain *terrain = frame->scenery->drawn;
    const Grid *grid = &terrain->grid;
    Vec3 eye = frame->view->camera.eye;
    int col = (int)clamp(grid_col(grid, eye.x), 0, grid->cols - 1),
        row = (int)clamp(grid_row(grid, eye.z), 0, grid->rows - 1);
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
    define(&defines, "HAS_GRAIN", (variant & HAS_GRAIN) != 0);
    GLuint program = frame_use(frame, "ground", defines, error);
    if (program) {
        set_eye(frame, program);
        maps_bind(maps, program, &frame->pose, frame->view->is_hurried);
        look_bind(look, frame, program);
    }
    return program;
}

static void draw_patches(const Patch *patches, size_t count) {
    size_t most = gl_is_software() ? SOFTWARE_BATCH : count;
    for (size_t done = 0; done < count; done += most) {
        size_t now = count - done < most ? count - done : most;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(now * sizeof(Patch)), patches + done,
                     GL_STREAM_DRAW);
        glDrawElementsInstanced(GL_TRIANGLES, INDICES, GL_UNSIGNED_SHORT, NULL, (GLsizei)now);
        if (now == SOFTWARE_BATCH)
            glFlush();
    }
}

bool ground_draw(GroundPass *pass, const Frame *frame, const GpuMaps *maps, const Look *look,
                 Error *error) {
    if (!pass->instances)
        create_grid(pass);
    if (!reserve(&pass->batch, &pass->batch_capacity, frame->lod->count, sizeof(Patch), error))
        return false;
    glBindVertexArray(pass->grid.array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->instances);
    for (int slice = 0; slice < frame->clipping.count; slice++)
        for (int variant = VARIANTS - 1; variant >= 0; variant--) {
            size_t count = collect(pass->batch, frame, look, slice, variant);
            if (count == 0)
                continue;
            GLuint program = use_variant(frame, maps, look, variant, error);
            if (!program)
                return false;
            frame_set_slice(frame, program, slice);
            draw_patches(pass->batch, count);
        }
    return true;
}

void ground_free(GroundPass *pass) {
    geometry_free(&pass->grid);
    glDeleteBuffers(1, &pass->instances);
    free(pass->batch);
    *pass = (GroundPass){0};
}

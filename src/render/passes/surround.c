#include "render/look/look.h"
#include "render/passes/passes.h"

static void bind_wall_geometry(Geometry *geometry) {
    if (!geometry->array) {
        *geometry = geometry_create();
        attribute(0, 3, GL_FLOAT, sizeof(WallVertex), offsetof(WallVertex, position));
        attribute(1, 2, GL_FLOAT, sizeof(WallVertex), offsetof(WallVertex, outward));
        attribute(2, 1, GL_FLOAT, sizeof(WallVertex), offsetof(WallVertex, altitude));
    }
    glBindVertexArray(geometry->array);
}

bool walls_draw(Passes *passes, const Frame *frame, Error *error) {
    const Walls *walls = &frame->plan->walls;
    Program *program = look_use(frame, "wall", (Defines){0}, error);
    if (!program)
        return false;
    uniform_vec3(program, "u_earth", frame->land.style->walls);
    bind_wall_geometry(&passes->walls);
    buffer_stream(passes->walls.vertices, walls->vertices, walls->count * sizeof(WallVertex));
    for (int slice = 0; slice < frame->clipping.count; slice++) {
        frame_set_slice(frame, program, slice);
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)walls->count);
    }
    return true;
}

bool sea_draw(Passes *passes, const Frame *frame, Error *error) {
    Program *program = look_use(frame, "sea", (Defines){0}, error);
    if (!program)
        return false;
    passes_cover_screen(passes, frame, program, BEHIND_ALL);
    return true;
}

#include "render/overlay.h"

#include "render/slots.h"

static void create(OverlayPass *pass) {
    pass->geometry = geometry_create();
    attribute(0, 2, GL_FLOAT, sizeof(CanvasVertex), offsetof(CanvasVertex, x));
    attribute(1, 2, GL_FLOAT, sizeof(CanvasVertex), offsetof(CanvasVertex, u));
    attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(CanvasVertex), offsetof(CanvasVertex, colour));
}

bool overlay_draw(OverlayPass *pass, Programs *programs, const Canvas *canvas, Region part,
                  Error *error) {
    if (canvas->count == 0)
        return true;
    Program *program = programs_use(programs, "overlay", &(Defines){0}, error);
    if (!program)
        return false;
    if (!pass->geometry.array)
        create(pass);
    unsigned version;
    const uint8_t *atlas = font_atlas(canvas->font, &version);
    if (version != pass->atlas_version) {
        texture_free(&pass->atlas);
        pass->atlas = texture_create(FORMAT_R8, ATLAS_SIDE, ATLAS_SIDE, GL_NEAREST, atlas);
        pass->atlas_version = version;
    }
    uniform_float4(program, "u_part", part.col, part.row, part.cols, part.rows);
    slot_bind(SLOT_ATLAS, pass->atlas);
    glBindVertexArray(pass->geometry.array);
    buffer_stream(pass->geometry.vertices, canvas->vertices, canvas->count * sizeof(CanvasVertex));

    glViewport(0, 0, part.cols, part.rows);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    // An alpha of 1 stays 1: on Wayland anything less lets the desktop through.
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)canvas->count);
    glDisable(GL_BLEND);
    return true;
}

void overlay_free(OverlayPass *pass) {
    texture_free(&pass->atlas);
    geometry_free(&pass->geometry);
    *pass = (OverlayPass){0};
}

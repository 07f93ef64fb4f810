#include "render/ground.h"

#include <cglm/cglm.h>
#include <stdio.h>

#include "scene/clipping.h"

enum { PATCH_CELLS = 32, SIDE = PATCH_CELLS + 1, INDICES = 6 * PATCH_CELLS * PATCH_CELLS };

void ground_create(GroundPass *pass, const Terrain *terrain) {
    GLint vertices[SIDE * SIDE][2];
    GLushort indices[INDICES], *next = indices;
    for (int i = 0; i < SIDE * SIDE; i++) {
        vertices[i][0] = i % SIDE;
        vertices[i][1] = i / SIDE;
        const int corners[6] = {0, SIDE + 1, 1, 0, SIDE, SIDE + 1};
        for (int k = 0; k < 6 && i % SIDE < PATCH_CELLS && i / SIDE < PATCH_CELLS; k++)
            *next++ = (GLushort)(i + corners[k]);
    }
    pass->patch = geometry_create();
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    attribute(0, 2, GL_INT, sizeof vertices[0], 0);
    if (terrain->voids)
        pass->voids = texture_create(FORMAT_R8UI, terrain->grid.cols, terrain->grid.rows,
                                     GL_NEAREST, terrain->voids);
    for (int i = 0; i < terrain->map_count; i++)
        pass->heights[i] = texture_create(FORMAT_R32F, terrain->grid.cols, terrain->grid.rows,
                                          GL_NEAREST, terrain->heights[i]);
}

static void set_planes(GLuint program, const View *view, double near_m, double far_m) {
    Axes axes = camera_axes(&view->camera);
    float aspect = (float)view->size.width / (float)view->size.height,
          half = (float)view->camera.ortho_height_m / 2;
    mat4 rotation, matrix;
    glm_look(GLM_VEC3_ZERO,
             (vec3){(float)axes.forward.x, (float)axes.forward.y, (float)axes.forward.z},
             (vec3){(float)axes.up.x, (float)axes.up.y, (float)axes.up.z}, rotation);
    if (half > 0)
        glm_ortho(-half * aspect, half * aspect, -half, half, (float)near_m, (float)far_m, matrix);
    else
        glm_perspective((float)radians(view->camera.fov_deg), aspect, (float)near_m, (float)far_m,
                        matrix);
    glm_mat4_mul(matrix, rotation, matrix);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_view_projection"), 1, GL_FALSE, matrix[0]);
}

static void set_uniforms(const GroundPass *pass, GLuint program, const Terrain *terrain,
                         const View *view) {
    const Grid *grid = &terrain->grid;
    Pose pose = view_surface(view, terrain).pose;
    Vec3 eye = view->camera.eye;
    int col = (int)clamp(grid_col(grid, eye.x), 0, grid->cols - 1),
        row = (int)clamp(grid_row(grid, eye.z), 0, grid->rows - 1);
    uniform_texture(program, "u_heights_a", 0, pass->heights[pose.maps[0]]);
    uniform_texture(program, "u_heights_b", 1, pass->heights[pose.maps[1]]);
    uniform_texture(program, "u_voids", 2, pass->voids);
    uniform_float2(program, "u_weights", pose.weights[0], pose.weights[1]);
    uniform_float(program, "u_floor", terrain->floor_m);
    uniform_float(program, "u_relief",
                  fmax(terrain->top_m - terrain->floor_m, 1e-6) * view->exaggeration);
    uniform_int2(program, "u_last", grid->cols - 1, grid->rows - 1);
    uniform_float2(program, "u_cell", grid->cell_x, grid->cell_z);
    uniform_int2(program, "u_eye_sample", col, row);
    uniform_vec3(program, "u_eye_offset",
                 vec3_sub(eye, (Vec3){grid_x(grid, col), terrain->floor_m, grid_z(grid, row)}));
    uniform_vec3(program, "u_sun", view_sun(view));
    uniform_vec3(program, "u_forward", camera_axes(&view->camera).forward);
}

bool ground_draw(GroundPass *pass, const Terrain *terrain, const View *view, Error *error) {
    GLuint *program = &pass->programs[view->mode][view->wireframe];
    char defines[200];
    snprintf(defines, sizeof defines,
             "#define MODE_HILLSHADE 1\n#define MODE_NORMALS 2\n#define MODE %d\n#define WIREFRAME "
             "%d\n#define PATCH_CELLS %d\n#define HAS_VOIDS %d\n",
             view->mode, view->wireframe, PATCH_CELLS, terrain->voids != NULL);
    if (!*program)
        *program = program_create("ground", defines, error);
    if (!*program)
        return false;
    glUseProgram(*program);
    set_uniforms(pass, *program, terrain, view);
    glBindVertexArray(pass->patch.array);
    int patches = divide_up(terrain->grid.cols - 1, PATCH_CELLS) *
                  divide_up(terrain->grid.rows - 1, PATCH_CELLS);
    Clipping clipping = clipping_for(&view->camera, terrain_bounds(terrain, view->exaggeration));
    for (int i = 0; i < clipping.count; i++) {
        glDepthRange((double)i / clipping.count, (i + 1.0) / clipping.count);
        set_planes(*program, view, clipping.slices[i].near_m, clipping.slices[i].far_m);
        glDrawElementsInstanced(GL_TRIANGLES, INDICES, GL_UNSIGNED_SHORT, NULL, patches);
    }
    return true;
}

void ground_free(GroundPass *pass) {
    geometry_free(&pass->patch);
    texture_free(&pass->voids);
    glDeleteTextures(MAX_MAPS, pass->heights);
    for (int i = 0; i < 2 * MODE_COUNT; i++)
        glDeleteProgram(pass->programs[i / 2][i % 2]);
    *pass = (GroundPass){0};
}

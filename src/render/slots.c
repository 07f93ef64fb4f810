#include "render/slots.h"

static const char *const samplers[SLOT_COUNT] = {
    [SLOT_HEIGHTS] = "u_heights_a",
    "u_heights_b",
    [SLOT_SLOPES] = "u_slopes",
    [SLOT_VOIDS] = "u_voids_a",
    "u_voids_b",
    [SLOT_DRAPES] = "u_drape_a",
    "u_drape_b",
    [SLOT_LAYERS] = "u_level_layer",
    "u_steep_layer",
    "u_high_layer",
    "u_shore_layer",
    [SLOT_SPLAT] = "u_splat",
    [SLOT_CHANGE] = "u_change",
    [SLOT_EARLIER_CHANGE] = "u_earlier_change",
    [SLOT_CHANGE_VOIDS] = "u_change_voids",
    [SLOT_BORDERS] = "u_borders",
    [SLOT_LIGHT] = "u_light",
    [SLOT_SKY] = "u_sky",
    [SLOT_GRAIN] = "u_grain",
    [SLOT_RIPPLES] = "u_ripples",
    [SLOT_RAMP] = "u_ramp",
    [SLOT_SCALE] = "u_scale",
    [SLOT_FOOTPRINT] = "u_footprint",
    [SLOT_DISTANCES] = "u_distances",
    [SLOT_KEPT_SLOPES] = "u_kept_slopes",
    [SLOT_OCCLUSION] = "u_occlusion_a",
    "u_occlusion_b",
    [SLOT_NOISE] = "u_noise",
    [SLOT_SWEEP_BLOCKS] = "u_sweep_blocks",
    [SLOT_SWEEP_TOPS] = "u_sweep_tops",
    [SLOT_ATLAS] = "u_atlas",
};

void slots_connect(GLuint program) {
    glUseProgram(program);
    for (int slot = SLOT_SPARE + 1; slot < SLOT_COUNT; slot++)
        glUniform1i(glGetUniformLocation(program, samplers[slot]), slot);
}

void slot_bind(int slot, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)slot);
    glBindTexture(GL_TEXTURE_2D, texture);
}

void slot_bind_filtered(int slot, GLuint texture, GLint filter) {
    slot_bind(slot, texture);
    if (texture && gl_driver()->is_software)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
}

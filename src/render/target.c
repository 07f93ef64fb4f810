#include "render/target.h"

#include "base/memory.h"

static void add_buffer(const Target *target, GLuint buffer, GLenum attachment, GLenum format,
                       int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format,
                                     target->size.width, target->size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static bool is_complete(void) {
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool create(Target *target, Error *error) {
    int largest = gl_limit(GL_MAX_RENDERBUFFER_SIZE);
    if (max_int(target->size.width, target->size.height) > largest)
        return fail_advising(error, advice(REMEDY_SMALLER_SIZE),
                             "this OpenGL driver's limit is %d pixels a side", largest);
    glGenRenderbuffers(COUNT_OF(target->buffers), target->buffers);
    glGenFramebuffers(1, &target->drawn);
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    add_buffer(target, target->buffers[BUFFER_COLOUR], GL_COLOR_ATTACHMENT0, GL_RGBA8,
               target->samples);
    add_buffer(target, target->buffers[BUFFER_DEPTH], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24,
               target->samples);
    if (target->with_distance) {
        add_buffer(target, target->buffers[BUFFER_DISTANCE], GL_COLOR_ATTACHMENT1, GL_R32F,
                   target->samples);
        glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    }
    bool complete = is_complete();
    target->resolved = target->drawn;
    if (target->samples > 1) {
        glGenFramebuffers(1, &target->resolved);
        glBindFramebuffer(GL_FRAMEBUFFER, target->resolved);
        add_buffer(target, target->buffers[BUFFER_RESOLVED], GL_COLOR_ATTACHMENT0, GL_RGBA8, 1);
    }
    if (!gl_check(error))
        return false;
    if (complete && is_complete())
        return true;
    error_set(error, ERROR_GPU_MEMORY, "no graphics memory for a picture of %dx%d",
              target->size.width, target->size.height);
    return false;
}

bool target_begin(Target *target, Size size, int samples, bool with_distance, Error *error) {
    samples = clamp_int(samples, 1, max_int(gl_limit(GL_MAX_SAMPLES), 1));
    if (target->size.width != size.width || target->size.height != size.height ||
        target->samples != samples || target->with_distance != with_distance) {
        target_free(target);
        *target = (Target){.size = size, .samples = samples, .with_distance = with_distance};
        if (!create(target, error)) {
            target_free(target);
            return false;
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    glViewport(0, 0, size.width, size.height);
    return true;
}

void target_resolve(const Target *target) {
    int width = target->size.width, height = target->size.height;
    if (target->resolved != target->drawn) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->resolved);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->resolved);
}

// Drawing on transparent black leaves colours multiplied by their alpha, and a PNG's are not.
static void straighten_alpha(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4)
        for (int channel = 0; channel < 3 && pixel[3] > 0; channel++)
            pixel[channel] =
                (uint8_t)min_int((255 * pixel[channel] + pixel[3] / 2) / pixel[3], 255);
}

// GL gives the bottom row first.
bool target_read(const Target *target, Reading reading, uint8_t *out, int row_pixels,
                 Error *error) {
    int width = target->size.width, height = target->size.height;
    size_t pixel_size = reading_pixel_size(reading);
    uint8_t *upturned = allocate(area_of(width, height), pixel_size, error);
    if (!upturned)
        return false;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved);
    if (reading == READ_DISTANCE) {
        glReadBuffer(GL_COLOR_ATTACHMENT1);
        glReadPixels(0, 0, width, height, GL_RED, GL_FLOAT, upturned);
    } else {
        glReadBuffer(GL_COLOR_ATTACHMENT0);
        glReadPixels(0, 0, width, height, reading == READ_COLOUR ? GL_RGB : GL_RGBA,
                     GL_UNSIGNED_BYTE, upturned);
    }
    if (reading == READ_WITH_ALPHA)
        straighten_alpha(upturned, area_of(width, height));
    for (int row = 0; row < height; row++)
        memcpy(out + index_of(0, row, row_pixels) * pixel_size,
               upturned + index_of(0, height - 1 - row, width) * pixel_size,
               (size_t)width * pixel_size);
    free(upturned);
    return gl_check(error);
}

void target_free(Target *target) {
    glDeleteFramebuffers(2, (GLuint[]){target->drawn, target->resolved});
    glDeleteRenderbuffers(COUNT_OF(target->buffers), target->buffers);
    *target = (Target){0};
}

#include "render/target.h"

#include "base/memory.h"

static void add_buffer(const Target *target, GLuint buffer, GLenum attachment, GLenum format,
                       int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format,
                                     target->kind.size.width, target->kind.size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static bool is_complete(void) {
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool create(Target *target, Error *error) {
    int largest = gl_driver()->most_pixels;
    if (max_int(target->kind.size.width, target->kind.size.height) > largest)
        return fail_advising(error, advice(REMEDY_SMALLER_SIZE),
                             "this OpenGL driver's limit is %d pixels a side", largest);
    glGenRenderbuffers(COUNT_OF(target->buffers), target->buffers);
    glGenFramebuffers(1, &target->drawn);
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    add_buffer(target, target->buffers[BUFFER_COLOUR], GL_COLOR_ATTACHMENT0, GL_RGBA8,
               target->kind.samples);
    add_buffer(target, target->buffers[BUFFER_DEPTH], GL_DEPTH_STENCIL_ATTACHMENT,
               GL_DEPTH24_STENCIL8, target->kind.samples);
    if (target->kind.with_distance) {
        add_buffer(target, target->buffers[BUFFER_DISTANCE], GL_COLOR_ATTACHMENT1, GL_R32F,
                   target->kind.samples);
        glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    }
    bool complete = is_complete();
    target->resolved = target->drawn;
    if (target->kind.samples > 1) {
        glGenFramebuffers(1, &target->resolved);
        glBindFramebuffer(GL_FRAMEBUFFER, target->resolved);
        add_buffer(target, target->buffers[BUFFER_RESOLVED], GL_COLOR_ATTACHMENT0, GL_RGBA8, 1);
    }
    if (!gl_check(error))
        return false;
    if (complete && is_complete())
        return true;
    error_set(error, ERROR_GPU_MEMORY, "no graphics memory for a picture of %dx%d",
              target->kind.size.width, target->kind.size.height);
    return false;
}

static bool same_kind(TargetKind a, TargetKind b) {
    return size_same(a.size, b.size) && a.samples == b.samples &&
           a.with_distance == b.with_distance;
}

bool target_begin(Target *target, TargetKind kind, Error *error) {
    kind.samples = clamp_int(kind.samples, 1, gl_driver()->most_samples);
    if (!same_kind(kind, target->kind)) {
        target_free(target);
        target->kind = kind;
        if (!create(target, error)) {
            target_free(target);
            return false;
        }
    }
    target_bind(target);
    return true;
}

void target_bind(const Target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    glViewport(0, 0, target->kind.size.width, target->kind.size.height);
}

bool target_bind_distances(Target *target, Error *error) {
    if (!target->distances.texture) {
        Size size = target->kind.size;
        target->distances = sheet_create(FORMAT_R32F, size.width, size.height, GL_NEAREST);
        target->kept_slopes =
            texture_create(FORMAT_R32UI, size.width, size.height, GL_NEAREST, NULL);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D,
                               target->kept_slopes, 0);
        glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                  target->buffers[BUFFER_DEPTH]);
        if (!gl_check(error)) {
            sheet_free(&target->distances);
            texture_free(&target->kept_slopes);
            return false;
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->distances.framebuffer);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 0, 0, 0});
    return true;
}

void target_resolve(const Target *target) {
    int width = target->kind.size.width, height = target->kind.size.height;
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
    int width = target->kind.size.width, height = target->kind.size.height;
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
    sheet_free(&target->distances);
    texture_free(&target->kept_slopes);
    glDeleteRenderbuffers(COUNT_OF(target->buffers), target->buffers);
    *target = (Target){0};
}

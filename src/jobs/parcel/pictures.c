// The pictures of a parcel.
#include "base/memory.h"
#include "jobs/parcel/transfer.h"
#include "platform/stream.h"

enum { RGBA = 4, MOST_SIDE = 16384 };

// Returns whether there is a picture.
static bool transfer_shape(Transfer *transfer, Picture *picture) {
    transfer_int(transfer, &picture->cols, 0, MOST_SIDE);
    transfer_int(transfer, &picture->rows, picture->cols > 0, MOST_SIDE);
    picture->channels = RGBA;
    picture->white = UINT8_MAX;
    return picture->cols > 0 && !transfer->has_failed;
}

// Each value less the one before it.
static void write_channel(Transfer *transfer, const Picture *picture, size_t channel) {
    size_t count = area_of(picture->cols, picture->rows);
    uint8_t *plane = allocate(count, 1, transfer->error);
    if (!transfer_follow(transfer, plane != NULL)) {
        free(plane);
        return;
    }
    const uint8_t *values = (const uint8_t *)picture->samples + channel;
    for (size_t i = 0; i < count; i++)
        plane[i] = (uint8_t)(values[RGBA * i] - (i > 0 ? values[RGBA * (i - 1)] : 0));
    transfer_deflated(transfer, &plane, count);
    free(plane);
}

// The picture gets its samples with the first channel that proves to be there.
static void read_channel(Transfer *transfer, Picture *picture, size_t channel) {
    size_t count = area_of(picture->cols, picture->rows);
    uint8_t *plane = NULL;
    transfer_deflated(transfer, &plane, count);
    if (plane && (picture->samples || picture_allocate(picture, transfer->error))) {
        uint8_t *values = (uint8_t *)picture->samples + channel, value = 0;
        for (size_t i = 0; i < count; i++)
            values[RGBA * i] = value += plane[i];
    }
    transfer_follow(transfer, picture->samples != NULL);
    free(plane);
}

static void transfer_channel(Transfer *transfer, Picture *picture, size_t channel) {
    if (transfer_reads(transfer))
        read_channel(transfer, picture, channel);
    else
        write_channel(transfer, picture, channel);
}

void transfer_exact_picture(Transfer *transfer, Picture *picture) {
    if (!transfer_shape(transfer, picture))
        return;
    for (size_t channel = 0; channel < RGBA; channel++)
        transfer_channel(transfer, picture, channel);
}

static void write_colours(Transfer *transfer, const Picture *picture) {
    Capture jpeg;
    bool ok = capture_begin(&jpeg, transfer->error) &&
              jpeg_write(jpeg.stream, picture, transfer->error) &&
              capture_end(&jpeg, transfer->error);
    if (transfer_follow(transfer, ok))
        transfer_run(transfer, &(Bytes){.data = (uint8_t *)jpeg.data, .size = jpeg.size});
    capture_free(&jpeg);
}

// Into a picture that has its alpha. Where that is 0, so are the colours.
static void read_colours(Transfer *transfer, Picture *picture) {
    Bytes jpeg = {0};
    Picture colours;
    transfer_run(transfer, &jpeg);
    if (transfer->has_failed)
        return;
    if (!transfer_follow(transfer, picture_header_with_stb(jpeg, &colours, transfer->error)) ||
        !transfer_expect(transfer, colours.cols == picture->cols && colours.rows == picture->rows))
        return;
    colours.channels = RGBA;
    if (transfer_follow(transfer, picture_decode_with_stb(jpeg, &colours, transfer->error))) {
        uint8_t *pixels = picture->samples;
        for (size_t at = 0; at < RGBA * area_of(picture->cols, picture->rows); at += RGBA)
            if (pixels[at + 3] > 0)
                memcpy(pixels + at, (uint8_t *)colours.samples + at, 3);
    }
    picture_free(&colours);
}

void transfer_photograph(Transfer *transfer, Picture *picture) {
    if (!transfer_shape(transfer, picture))
        return;
    transfer_channel(transfer, picture, RGBA - 1);
    if (transfer_reads(transfer))
        read_colours(transfer, picture);
    else
        write_colours(transfer, picture);
}

#include "play/screenshot.h"

#include "failure.h"
#include "karst/export.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define SAMPLES 4

// Creating the file is what claims its name, so that two games never write to the same one.
static karst_result claim_name(label *name, karst_error *error) {
    for (unsigned number = 1;; number++) {
        snprintf(name->text, sizeof name->text, "karst-%04u.png", number);
        const int file = open(name->text, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (file >= 0) {
            close(file);
            return KARST_OK;
        }
        if (errno != EEXIST) {
            return karst_fail(error, KARST_ERROR_SYSTEM, "%s: %s", name->text, strerror(errno));
        }
    }
}

static karst_result write_new_file(const karst_rgba *pixels, const karst_frame *frame, notice *news,
                                   karst_error *error) {
    label name;
    TRY(claim_name(&name, error));
    const karst_result result =
        karst_png_write(name.text, pixels, frame->width, frame->height, error);
    if (result < 0) {
        unlink(name.text);
    } else {
        notice_post(news, "Saved %s", name.text);
    }
    return result;
}

static karst_result draw_and_write(karst_picture *picture, const stage *s, notice *news,
                                   karst_error *error) {
    karst_frame frame;
    const karst_rgba *pixels;
    TRY(karst_picture_begin(picture, &frame, error));
    TRY(stage_draw(s, &frame, error));
    TRY(karst_picture_end(picture, &pixels, error));
    return write_new_file(pixels, &frame, news, error);
}

karst_result screenshot_take(karst_device *device, const stage *s, uint32_t width, uint32_t height,
                             notice *news, karst_error *error) {
    // A picture is one more draw in flight than the window's frames allow for.
    (void)vkQueueWaitIdle(karst_device_get_info(device)->handles.queue);
    karst_picture *picture;
    TRY(karst_picture_create(device, width, height, SAMPLES, &picture, error));
    news->seconds_left = 0; // Or the name of one screenshot would show in the next.
    const karst_result result = draw_and_write(picture, s, news, error);
    karst_picture_destroy(picture);
    return result;
}

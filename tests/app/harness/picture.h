// Reads pictures and screenshots, and measures what they show.
#ifndef HARNESS_PICTURE_H
#define HARNESS_PICTURE_H

#include "harness/files.h"

typedef bool colour_test(karst_rgba colour);

bool is_model(karst_rgba colour); // The red of model.vox, in any light.
bool is_grass(karst_rgba colour);
bool is_sky(karst_rgba colour);

// Where a colour is in a picture. All but the size are shares of the picture, from 0 to 1.
typedef struct coverage {
    uint32_t width, height;
    double area;
    double left, right, top, bottom;
    double brightness; // Its mean.
} coverage;

coverage png_coverage(const char *path, colour_test *test);

coverage pixel_coverage(const karst_rgba *pixels, uint32_t width, uint32_t height,
                        colour_test *test);

#endif

#include "harness/picture.h"

#include <math.h>
#include <spng.h>

bool is_model(karst_rgba colour) {
    return colour.r > 30 && colour.r > 2 * colour.g && colour.r > 2 * colour.b;
}

bool is_grass(karst_rgba colour) {
    return colour.g > colour.r + 5 && colour.g > colour.b + 15;
}

bool is_sky(karst_rgba colour) {
    return colour.b > 120 && colour.b > colour.r + 10 && colour.b >= colour.g;
}

coverage pixel_coverage(const karst_rgba *pixels, uint32_t width, uint32_t height,
                        colour_test *test) {
    coverage found = {.width = width, .height = height, .left = 1, .top = 1};
    double count = 0;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++, pixels++) {
            if (test(*pixels)) {
                count++;
                found.brightness += (pixels->r + pixels->g + pixels->b) / 765.0;
                found.left = fmin(found.left, (double)x / width);
                found.right = fmax(found.right, (x + 1.0) / width);
                found.top = fmin(found.top, (double)y / height);
                found.bottom = fmax(found.bottom, (y + 1.0) / height);
            }
        }
    }
    found.area = count / width / height;
    found.brightness /= fmax(count, 1);
    return found;
}

coverage png_coverage(const char *path, colour_test *test) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    spng_ctx *reader = spng_ctx_new(0);
    struct spng_ihdr header;
    assert_int_equal(spng_set_png_file(reader, file), 0);
    assert_int_equal(spng_get_ihdr(reader, &header), 0);
    const size_t bytes = sizeof(karst_rgba) * header.width * header.height;
    karst_rgba *pixels = test_memory(bytes);
    assert_int_equal(spng_decode_image(reader, pixels, bytes, SPNG_FMT_RGBA8, 0), 0);
    const coverage found = pixel_coverage(pixels, header.width, header.height, test);
    free(pixels);
    spng_ctx_free(reader);
    fclose(file);
    return found;
}

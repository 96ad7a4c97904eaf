#include "io/support/folder.h"
#include "karst/export.h"

#include <spng.h>

enum { WIDTH = 131, HEIGHT = 77 };

static karst_rgba pixels[WIDTH * HEIGHT];

static void fill_pixels(void) {
    uint64_t seed = 1;
    for (size_t index = 0; index < COUNT_OF(pixels); index++) {
        memcpy(&pixels[index], &(uint64_t){random_bits(&seed)}, sizeof *pixels);
    }
}

TEST(pixels_come_back_as_they_were) {
    fill_pixels();
    assert_ok(karst_png_write("a.png", pixels, WIDTH, HEIGHT, NULL));
    size_t size;
    char *bytes = read_file("a.png", &size);
    spng_ctx *decoder = spng_ctx_new(0);
    struct spng_ihdr header;
    static karst_rgba decoded[WIDTH * HEIGHT];
    assert_ok(spng_set_png_buffer(decoder, bytes, size));
    assert_ok(spng_get_ihdr(decoder, &header));
    assert_true(header.width == WIDTH && header.height == HEIGHT);
    assert_ok(spng_decode_image(decoder, decoded, sizeof decoded, SPNG_FMT_RGBA8, 0));
    assert_memory_equal(decoded, pixels, sizeof pixels);
    assert_memory_equal(bytes + size - 8, "IEND", 4);
    spng_ctx_free(decoder);
    free(bytes);
}

TEST(a_failure_leaves_the_old_file_and_no_other) {
    fill_pixels();
    write_file("a.png", "old", 3);
    karst_error error;
    limit_file_size(20000);
    const karst_result result = karst_png_write("a.png", pixels, WIDTH, HEIGHT, &error);
    lift_file_size_limit();
    assert_fails(result, KARST_ERROR_SYSTEM, error, "a.png: cannot write it");
    assert_fails(karst_png_write("a.png", pixels, 0, 1, &error), KARST_ERROR_ARGUMENT, error,
                 "0x1");
    assert_fails(karst_png_write("a.png", NULL, 1, 1, &error), KARST_ERROR_ARGUMENT, error, "NULL");
    assert_fails(karst_png_write("no/a.png", pixels, 1, 1, &error), KARST_ERROR_SYSTEM, error,
                 "folder does not exist");
    assert_file_says("a.png", "old");
    assert_int_equal(count_files(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(pixels_come_back_as_they_were),
        TEST_IN_FOLDER(a_failure_leaves_the_old_file_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

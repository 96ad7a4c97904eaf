// Palettes from pictures.
#include "karst/palette.h"
#include "io/support/folder.h"
#include "io/support/png_file.h"
#include "karst/export.h"
#include "support/allocator.h"

TEST(pixels_colour_materials_in_reading_order_and_the_rest_keep_their_defaults) {
    const karst_rgba pixels[] = {{1, 2, 3, 4}, {5, 6, 7, 255}, {8, 9, 10, 0}, {11, 12, 13, 255}};
    assert_ok(karst_png_write("a.png", pixels, 2, 2, NULL));
    karst_palette palette, wanted = *karst_default_palette();
    memcpy(wanted.colours, pixels, sizeof pixels);
    assert_ok(karst_palette_load("a.png", NULL, &palette, NULL));
    assert_memory_equal(&palette, &wanted, sizeof palette);
}

static uint32_t counting(int32_t column, int32_t row) {
    return (uint32_t)(row * 32 + column);
}

static uint32_t counting_widely(int32_t column, int32_t row) {
    return counting(column, row) * 257;
}

TEST(any_kind_of_file_will_do) {
    static const png_kind kinds[] = {
        {PNG_GREY, 8, true}, {PNG_INDEXED, 8, false}, {PNG_RGB, 16, true}, {PNG_GREY, 16, false}};
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        write_grey_png("a.png", kinds[index], 32, 8,
                       kinds[index].bit_depth == 16 ? counting_widely : counting);
        karst_palette palette;
        assert_ok(karst_palette_load("a.png", NULL, &palette, NULL));
        for (int material = 0; material < KARST_MATERIAL_LIMIT; material++) {
            const uint8_t grey = (uint8_t)material;
            assert_memory_equal(&palette.colours[material], &((karst_rgba){grey, grey, grey, 255}),
                                4);
        }
    }
}

TEST(a_failure_says_why_and_leaves_the_palette_alone) {
    karst_palette palette = {0};
    karst_error error;
    write_grey_png("a.png", (png_kind){PNG_GREY, 16, false}, 257, 1, counting);
    assert_fails(karst_palette_load("a.png", NULL, &palette, &error), KARST_ERROR_LIMIT, error,
                 "a.png: a palette has one pixel for each material and at most 256, not 257x1");
    write_grey_png("a.png", (png_kind){PNG_GREY, 8, false}, 4, 4, counting);
    allocation_log log = {.failing_call = 1};
    const karst_allocator allocator = logging_allocator(&log);
    assert_int_equal(karst_palette_load("a.png", &allocator, &palette, NULL), KARST_ERROR_MEMORY);
    size_t size;
    char *bytes = read_file("a.png", &size);
    write_file("a.png", bytes, size - 1);
    free(bytes);
    assert_fails(karst_palette_load("a.png", NULL, &palette, &error), KARST_ERROR_FORMAT, error,
                 "cut off");
    assert_int_equal(karst_palette_load(NULL, NULL, &palette, NULL), KARST_ERROR_ARGUMENT);
    assert_int_equal(karst_palette_load("a.png", NULL, NULL, NULL), KARST_ERROR_ARGUMENT);
    assert_memory_equal(&palette, &(karst_palette){0}, sizeof palette);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(pixels_colour_materials_in_reading_order_and_the_rest_keep_their_defaults),
        TEST_IN_FOLDER(any_kind_of_file_will_do),
        TEST_IN_FOLDER(a_failure_says_why_and_leaves_the_palette_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

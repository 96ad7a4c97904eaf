// Block textures from pictures.
#include "karst/textures.h"
#include "io/support/folder.h"
#include "io/support/png_file.h"
#include "karst/export.h"
#include "support/allocator.h"

static uint32_t counting(int32_t column, int32_t row) {
    return (uint32_t)(row * 16 + column);
}

static uint32_t counting_widely(int32_t column, int32_t row) {
    return counting(column, row) * 257;
}

TEST(files_of_any_kind_become_layers_from_1_with_their_alpha) {
    static const png_kind kinds[] = {{PNG_GREY, 8, true},
                                     {PNG_INDEXED, 8, false},
                                     {PNG_RGB, 16, true},
                                     {PNG_RGBA, 8, true},
                                     {PNG_GREY_ALPHA, 8, false}};
    static const char *const paths[] = {"a.png", "b.png", "c.png", "d.png", "e.png"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        write_grey_png(paths[i], kinds[i], 16, 16,
                       kinds[i].bit_depth == 16 ? counting_widely : counting);
    }
    karst_textures textures;
    assert_ok(karst_textures_load(paths, COUNT_OF(paths), NULL, &textures, NULL));
    assert_int_equal(textures.size, 16);
    assert_int_equal(textures.layer_count, 6);
    for (size_t at = 256; at < 6 * 256; at++) {
        const uint8_t grey = (uint8_t)at;
        const uint8_t alpha = at < 4 * 256 ? 255 : (uint8_t)(at % 16 * 37);
        assert_memory_equal(&textures.pixels[at], &((karst_rgba){grey, grey, grey, alpha}), 4);
    }
    karst_textures_destroy(&textures, NULL);
    assert_null(textures.pixels);
    karst_textures_destroy(NULL, NULL);
}

TEST(a_palette_or_a_grey_that_is_marked_as_transparent_has_no_alpha) {
    static const char *const paths[] = {"a.png", "b.png"};
    write_keyed_png(paths[0], PNG_INDEXED);
    write_keyed_png(paths[1], PNG_GREY);
    karst_textures textures;
    assert_ok(karst_textures_load(paths, 2, NULL, &textures, NULL));
    for (size_t at = 4; at < 12; at++) {
        assert_int_equal(textures.pixels[at].a, at % 4 ? 255 : 0);
    }
    karst_textures_destroy(&textures, NULL);
}

static void assert_second_refused(int32_t width, int32_t height, karst_result code,
                                  const char *words) {
    static const char *const paths[] = {"a.png", "b.png"};
    write_grey_png(paths[0], (png_kind){PNG_GREY, 16, false}, 8, 8, counting);
    if (width) {
        write_grey_png(paths[1], (png_kind){PNG_GREY, 16, false}, width, height, counting);
    }
    karst_textures textures;
    karst_error error;
    assert_fails(karst_textures_load(paths, 2, NULL, &textures, &error), code, error, words);
    assert_null(textures.pixels);
}

TEST(a_missing_file_or_a_wrong_size_is_refused_with_the_file_named) {
    assert_second_refused(0, 0, KARST_ERROR_SYSTEM, "b.png: ");
    assert_second_refused(8, 4, KARST_ERROR_FORMAT, "b.png: a texture must be a square");
    assert_second_refused(12, 12, KARST_ERROR_FORMAT, "power of two, not 12x12");
    assert_second_refused(4, 4, KARST_ERROR_FORMAT,
                          "b.png: the texture is 4x4, but the first is 8x8");
    assert_second_refused(2048, 1, KARST_ERROR_LIMIT, "b.png: the picture is 2048x1");
}

TEST(bad_arguments_and_a_lack_of_memory_are_reported) {
    static const char *const paths[] = {"a.png", NULL};
    write_grey_png(paths[0], (png_kind){PNG_GREY, 8, false}, 4, 4, counting);
    karst_textures textures;
    assert_int_equal(karst_textures_load(paths, 2, NULL, &textures, NULL), KARST_ERROR_ARGUMENT);
    assert_int_equal(karst_textures_load(paths, 0, NULL, &textures, NULL), KARST_ERROR_ARGUMENT);
    assert_int_equal(karst_textures_load(NULL, 1, NULL, &textures, NULL), KARST_ERROR_ARGUMENT);
    assert_int_equal(karst_textures_load(paths, 1, NULL, NULL, NULL), KARST_ERROR_ARGUMENT);
    assert_int_equal(karst_textures_load(paths, UINT32_MAX, NULL, &textures, NULL),
                     KARST_ERROR_LIMIT);
    for (size_t call = 1; call <= 2; call++) {
        allocation_log log = {.failing_call = call};
        const karst_allocator allocator = logging_allocator(&log);
        assert_int_equal(karst_textures_load(paths, 1, &allocator, &textures, NULL),
                         KARST_ERROR_MEMORY);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(files_of_any_kind_become_layers_from_1_with_their_alpha),
        TEST_IN_FOLDER(a_palette_or_a_grey_that_is_marked_as_transparent_has_no_alpha),
        TEST_IN_FOLDER(a_missing_file_or_a_wrong_size_is_refused_with_the_file_named),
        TEST_IN_FOLDER(bad_arguments_and_a_lack_of_memory_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Sunlight on far ground, from sky heights and the sea.
#include "twins/far_shade.h"
#include "support/test.h"
#include "world/far/shade.h"

enum { SOLID = 127, WIDEST = 2 * KARST_CHUNK_SIZE + 3, DEEPEST = 5, TALLEST = 8 };

static void check_window(const far_window *window, int32_t sea, karst_simd simd) {
    const karst_box box = window->box, columns = with_heights(box, 0, 1);
    int32_t sky[WIDEST * DEEPEST];
    for (size_t i = 0; i < COUNT_OF(sky); i++) {
        sky[i] = INT32_MIN;
    }
    PICK_KERNEL(raise_ground_sky, simd)(sky, window, SOLID);
    FOR_EACH_IN_BOX (at, columns) {
        assert_int_equal(sky[box_index(columns, at)], twin_ground_sky(window, SOLID, at.x, at.z));
    }

    uint8_t sun[WIDEST * DEEPEST * TALLEST];
    memset(sun, KARST_FULL_SUN, sizeof sun);
    karst_box map = box;
    map.max.x -= 2;
    PICK_KERNEL(shade_ground, simd)(sky, window, sun, box);
    PICK_KERNEL(shade_sea_bed, simd)(window, map, sea, SOLID, sun, box);
    const karst_box inner = with_heights(box_grown(box, -1), box.min.y, box.max.y);
    bool has_shade = false;
    FOR_EACH_IN_BOX (at, box) {
        int32_t expected =
            box_holds(inner, at) ? twin_ground_sun(window, SOLID, at) : KARST_FULL_SUN;
        if (box_holds(inner, at) && box_holds(map, at)) {
            expected = min_i32(expected, twin_sea_bed_sun(window, SOLID, sea, at));
        }
        assert_int_equal(sun[box_index(box, at)], expected);
        has_shade |= karst_ground_density(window->ground[box_index(box, at)]) > SOLID &&
                     at.y < twin_ground_sky(window, SOLID, at.x, at.z);
    }
    assert_int_equal(PICK_KERNEL(has_shade, simd)(sky, window, SOLID), has_shade);
}

TEST(far_ground_is_shaded_as_the_twin_shades_it) {
    static karst_ground ground[WIDEST * DEEPEST * TALLEST];
    uint64_t seed = 1;
    for (int32_t round = 0; round < 40; round++) {
        const karst_int3 size = {round % 4 ? random_between(&seed, 3, WIDEST) : WIDEST,
                                 1 + round % TALLEST, 3 + round % 3};
        const far_window window = {box_moved((karst_box){.max = size}, (karst_int3){-70, -4, 9}),
                                   round % 5, ground, NULL, NULL};
        for (size_t i = 0; i < COUNT_OF(ground); i++) {
            ground[i] = (karst_ground)random_between(&seed, 90, KARST_GROUND_AIR);
        }
        const int32_t sea = random_between(&seed, -8, 4) * (1 << window.level);
        FOR_EACH_SIMD(simd) {
            check_window(&window, sea, simd);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(far_ground_is_shaded_as_the_twin_shades_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/test.h"

#include "base/places.h"

enum { SIDE = 6 };

static karst_int3 random_place(uint64_t *random) {
    return (karst_int3){random_between(random, -SIDE, SIDE), random_between(random, -SIDE, SIDE),
                        random_between(random, -SIDE, SIDE)};
}

TEST(a_search_finds_exactly_the_places_in_a_box_in_either_order) {
    uint64_t random = 1;
    size_t found = 0;
    for (int32_t round = 0; round < 2000; round++) {
        karst_int3 places[200];
        const sorted_places list = {places, (size_t)round % COUNT_OF(places), sizeof *places,
                                    round % 2 ? BY_X_Z_Y : BY_Z_X_Y};
        for (size_t i = 0; i < list.count; i++) {
            places[i] = random_place(&random);
        }
        qsort(places, list.count, sizeof *places, compare_placed);
        for (size_t i = 0; i < list.count; i++) {
            places[i] = with_z_first(places[i], list.order);
        }
        const karst_box box = box_stretched((karst_box){random_place(&random), {0, 0, 0}}, 1, 3);
        size_t next = karst_next_place_in(list, box, 0);
        for (size_t i = 0; i < list.count; i++) {
            if (box_holds(box, places[i])) {
                assert_int_equal(next, i);
                next = karst_next_place_in(list, box, i + 1);
                found++;
            }
        }
        assert_int_equal(next, list.count);
    }
    assert_true(found > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_finds_exactly_the_places_in_a_box_in_either_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

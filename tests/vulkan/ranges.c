#include "vulkan/device/ranges.h"

#include "support/allocator.h"
#include "support/test.h"

enum { SPACE = 600 };

// The plain twin: a flag for each unit. Gives the start of the best gap, or -1.
static int best_fit(const bool *used, int size) {
    int best = -1, best_length = SPACE + 1;
    for (int start = 0, end = 0; start < SPACE; start = end + 1) {
        end = start;
        while (end < SPACE && !used[end]) {
            end++;
        }
        if (end - start >= size && end - start < best_length) {
            best = start;
            best_length = end - start;
        }
    }
    return best;
}

TEST(ranges_are_taken_and_joined_as_in_a_plain_map) {
    allocation_log log = {0};
    const karst_allocator allocator = logging_allocator(&log);
    range_set set;
    assert_true(karst_ranges_create(&allocator, SPACE, &set));
    bool used[SPACE] = {0};
    range held[64] = {0};
    uint64_t seed = 3;
    int refusals = 0;
    for (int step = 0; step < 20000; step++) {
        range *slot = &held[random_between(&seed, 0, COUNT_OF(held) - 1)];
        if (slot->size > 0) {
            const size_t calls = log.calls;
            karst_ranges_give_back(&set, *slot);
            assert_int_equal(log.calls, calls);
            memset(&used[slot->offset], false, slot->size);
            *slot = (range){0};
            continue;
        }
        const int size = random_between(&seed, 1, 40);
        const int expected = best_fit(used, size);
        const karst_result result = karst_ranges_take(&allocator, &set, (uint64_t)size, slot);
        assert_int_equal(result, expected < 0 ? KARST_ERROR_LIMIT : KARST_OK);
        refusals += expected < 0;
        if (expected >= 0) {
            assert_int_equal(slot->offset, expected);
            assert_int_equal(slot->size, size);
            memset(&used[expected], true, slot->size);
        }
    }
    assert_true(refusals > 100);
    karst_ranges_destroy(&allocator, &set);
    assert_int_equal(log.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_are_taken_and_joined_as_in_a_plain_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

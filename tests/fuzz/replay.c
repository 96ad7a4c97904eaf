// Runs a harness as a test: on each of its seeds, and on a few damaged copies.
#include "fuzz/harness.h"

enum { DAMAGED_COPIES = 16 };

static size_t seed_count;

// From memory of just that size, so that a sanitizer sees any read past it.
static bool run_copy(const void *bytes, size_t size, size_t changed, uint8_t change) {
    uint8_t *copy = memcpy(test_memory(size), bytes, size);
    copy[changed] ^= change;
    const bool is_accepted = fuzz_run(copy, size);
    free(copy);
    return is_accepted;
}

void fuzz_seed(const void *bytes, size_t size) {
    uint64_t random = seed_count++;
    if (!run_copy(bytes, size, 0, 0)) {
        fail_msg("seed %llu is refused", (unsigned long long)seed_count);
    }
    for (int copy = 0; copy < DAMAGED_COPIES; copy++) {
        const size_t place = (size_t)(random_bits(&random) % size);
        run_copy(bytes, copy % 4 ? size : place + 1, place, (uint8_t)random_bits(&random));
    }
}

TEST(seeds_are_accepted_and_damage_does_no_harm) {
    fuzz_make_seeds();
    assert_true(seed_count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_are_accepted_and_damage_does_no_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// What every test includes.
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include "karst/karst.h"
#include "twins/memory.h"
#include "twins/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Defines a test, to be listed with cmocka_unit_test.
#define TEST(name) static void name(void **state __attribute__((unused)))

// Runs a statement for each instruction set that this processor has.
#define FOR_EACH_SIMD(simd)                                                                        \
    for (karst_simd simd = KARST_SIMD_BASELINE; (simd) <= karst_simd_resolve(KARST_SIMD_BEST);     \
         (simd)++)

#define assert_ok(result) assert_int_equal((result), KARST_OK)

// Checks that a call fails with `expected` and that its message has `words` in it.
#define assert_fails(result, expected, error, words)                                               \
    do {                                                                                           \
        assert_int_equal((result), (expected));                                                    \
        if (!strstr((error).message, (words))) {                                                   \
            fail_msg("\"%s\" does not say \"%s\"", (error).message, (words));                      \
        }                                                                                          \
    } while (0)

// Zeroed memory that is never NULL. Release it with free.
static inline __attribute__((returns_nonnull)) void *test_memory(size_t size) {
    return twin_zeroed(1, size);
}

// Works until a world has nothing left to do, and ignores its events.
static inline void settle_world(karst_world *world) {
    karst_event event;
    karst_result result;
    do {
        result = karst_world_wait(world, &event, NULL);
    } while (result == KARST_OK);
    assert_int_equal(result, KARST_DONE);
}

#endif

// The count of processors.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#endif

#include "support/test.h"

#include <sched.h>

TEST(only_the_processors_that_are_allowed_count) {
    cpu_set_t allowed, some = {0};
    assert_int_equal(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    for (size_t processor = 0; processor < CPU_SETSIZE; processor++) {
        if (CPU_ISSET(processor, &allowed)) {
            CPU_SET(processor, &some);
            assert_int_equal(sched_setaffinity(0, sizeof some, &some), 0);
            assert_int_equal(karst_processor_count(), CPU_COUNT(&some));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_processors_that_are_allowed_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

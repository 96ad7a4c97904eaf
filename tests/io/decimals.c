// The numbers of an .obj file, against printf's.
#include "io/export/decimals.h"
#include "support/test.h"

#include <stdio.h>

static void check_decimal(const digit_tables *tables, int64_t millionths) {
    char found[32], expected[32];
    int length = snprintf(expected, sizeof expected, " %s%lld.%06lld", millionths < 0 ? "-" : "",
                          llabs(millionths) / MILLION, llabs(millionths) % MILLION);
    while (expected[length - 1] == '0') {
        length--;
    }
    expected[length - (expected[length - 1] == '.')] = '\0';
    *put_decimal(tables, found, millionths) = '\0';
    assert_string_equal(found, expected);
}

TEST(decimals_are_spelt_as_printf_does_less_their_trailing_zeros) {
    static digit_tables tables;
    fill_digit_tables(&tables);
    const int64_t most = (int64_t)UINT32_MAX * MILLION;
    uint64_t seed = 1;
    for (int64_t power = 1; power < most; power *= 10) {
        for (int64_t near = power - 1; near <= power + 1; near++) {
            check_decimal(&tables, near);
            check_decimal(&tables, -near);
        }
        for (int round = 0; round < 1000; round++) {
            const int64_t any = (int64_t)(random_bits(&seed) % (uint64_t)most);
            check_decimal(&tables, any % power);
            check_decimal(&tables, any % power - any);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decimals_are_spelt_as_printf_does_less_their_trailing_zeros),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

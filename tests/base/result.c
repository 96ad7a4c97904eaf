// The messages that failures carry.
#include "support/test.h"

TEST(a_message_that_is_too_long_ends_with_a_whole_character) {
    karst_error error;
    const int room = (int)sizeof error.message - 1;
    for (int spare = 0; spare <= 3; spare++) {
        karst_fail(&error, KARST_ERROR_FORMAT, "%*s\xE2\x82\xAC and more", room - spare, "");
        assert_int_equal(strlen(error.message), spare == 3 ? room : room - spare);
    }
}

TEST(a_message_is_one_line) {
    karst_error error;
    karst_fail(&error, KARST_ERROR_SYSTEM, "cannot open %s", "two\r\nlines");
    assert_string_equal(error.message, "cannot open two??lines");
}

TEST(a_message_may_quote_the_one_that_it_replaces) {
    karst_error error;
    karst_fail(&error, KARST_ERROR_SYSTEM, "no such file");
    assert_int_equal(karst_fail(&error, KARST_ERROR_GENERATOR, "tile 3: %s", error.message),
                     KARST_ERROR_GENERATOR);
    assert_int_equal(error.code, KARST_ERROR_GENERATOR);
    assert_string_equal(error.message, "tile 3: no such file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_that_is_too_long_ends_with_a_whole_character),
        cmocka_unit_test(a_message_is_one_line),
        cmocka_unit_test(a_message_may_quote_the_one_that_it_replaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

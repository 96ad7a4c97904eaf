#include "support/test.h"

TEST(a_table_takes_255_types_and_refuses_the_next) {
    karst_block_table table = *karst_default_blocks();
    const karst_block_type type = karst_solid_block("clay", (karst_rgba){1, 2, 3, 255});
    karst_block block = 0;
    karst_error error;
    while (table.count < 256) {
        assert_ok(karst_block_table_add(&table, &type, &block, &error));
    }
    assert_int_equal(block, 255);
    assert_int_equal(table.types[255].colours[KARST_SIDE_POS_Z].b, 3);
    assert_fails(karst_block_table_add(&table, &type, &block, &error), KARST_ERROR_LIMIT, error,
                 "clay");
}

TEST(a_long_name_is_cut_between_characters) {
    const karst_block_type type =
        karst_solid_block("012345678901234567890123456789é", (karst_rgba){0});
    assert_string_equal(type.name, "012345678901234567890123456789");
}

TEST(a_senseless_table_is_refused_with_the_entry_named) {
    karst_block_table table = *karst_default_blocks();
    karst_error error;
    assert_ok(karst_block_table_check(&table, &error));
    table.types[KARST_RED_LAMP].glow = 1 << 12;
    assert_fails(karst_block_table_check(&table, &error), KARST_ERROR_ARGUMENT, error, "red_lamp");
    table.types[KARST_SAND].flags = 99;
    assert_fails(karst_block_table_check(&table, &error), KARST_ERROR_ARGUMENT, error, "sand");
    table.types[KARST_AIR].glow = KARST_GLOW(0, 1, 0);
    assert_fails(karst_block_table_check(&table, &error), KARST_ERROR_ARGUMENT, error, "glow");
    table.types[KARST_AIR].flags = KARST_BLOCK_SOLID;
    assert_fails(karst_block_table_check(&table, &error), KARST_ERROR_ARGUMENT, error, "air");
    table.count = 257;
    assert_fails(karst_block_table_check(&table, &error), KARST_ERROR_ARGUMENT, error, "257");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_takes_255_types_and_refuses_the_next),
        cmocka_unit_test(a_long_name_is_cut_between_characters),
        cmocka_unit_test(a_senseless_table_is_refused_with_the_entry_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

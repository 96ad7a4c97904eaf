// The survey of changed blocks that a digest is made from.
#include "support/test.h"
#include "twins/digest.h"

static void scatter(karst_block *blocks, int32_t boxes, uint64_t *seed) {
    const karst_box chunk = box_of_chunk((karst_int3){0});
    for (; boxes > 0; boxes--) {
        const karst_int3 centre = {random_between(seed, 0, 63), random_between(seed, 0, 63),
                                   random_between(seed, 0, 63)};
        const karst_box box =
            box_intersection(box_grown(box_of_voxel(centre), random_between(seed, 0, 20)), chunk);
        const int32_t highest = boxes % 2 ? 2 : KARST_BLOCK_TYPE_LIMIT - 1;
        FOR_EACH_IN_BOX (at, box) {
            blocks[karst_chunk_index(at.x, at.y, at.z)] =
                (karst_block)random_between(seed, KARST_AIR, highest);
        }
    }
}

TEST(changed_blocks_are_found_as_the_twin_finds_them) {
    static karst_block before[KARST_CHUNK_VOLUME], after[KARST_CHUNK_VOLUME];
    static layer_survey plain_survey, survey;
    uint64_t seed = 1;
    for (int32_t round = 0; round < 12; round++) {
        memset(before, KARST_AIR, sizeof before);
        scatter(before, round % 3 * 4, &seed);
        scatter(memcpy(after, before, sizeof after), round % 4, &seed);
        layer_change plain = {.before = before, .after = after, .survey = &plain_survey};
        digest_header expected = {0};
        memset(&plain_survey, 0, sizeof plain_survey);
        twin_compare_blocks(&plain, &expected);
        FOR_EACH_SIMD(simd) {
            layer_change change = {.before = before, .after = after, .survey = &survey};
            digest_header header = {0};
            PICK_KERNEL(compare_blocks, simd)(&change, &header);
            assert_memory_equal(&survey.rows, &plain_survey.rows, sizeof survey.rows);
            assert_memory_equal(&change.changed, &plain.changed, sizeof plain.changed);
            assert_int_equal(change.count, plain.count);
            assert_int_equal(header.blocks_gained, expected.blocks_gained);
            assert_int_equal(header.commonest_gained, expected.commonest_gained);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changed_blocks_are_found_as_the_twin_finds_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

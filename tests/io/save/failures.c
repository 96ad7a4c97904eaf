// Each allocation failing in turn while a world is edited in its file.
#include "io/save/support.h"
#include "karst/network.h"
#include "support/allocator.h"

#include <stdio.h>

// The beam's bounds are so large that it is applied in parts, though it crosses few chunks.
static const karst_vec3 foot = {32, 1056, 32}, head = {32 + 3 * 64, 1056 + 2 * 64, 32 + 3 * 64};
static const karst_box sky = {{0, 1024, 0}, {1024, 2048, 1024}};

static uint64_t hash_of_edits(const karst_world *world) {
    static uint8_t bytes[KARST_CHUNK_BYTES_LIMIT];
    karst_int3 chunks[32];
    size_t count, size;
    assert_ok(karst_world_list_edited(world, sky, chunks, COUNT_OF(chunks), &count, NULL));
    assert_in_range(count, 2, COUNT_OF(chunks));
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        assert_ok(karst_world_encode_chunk(world, chunks[i], bytes, &size, NULL));
        uint64_t hash = 0;
        for (size_t at = 0; at < size; at++) {
            hash = (hash + bytes[at] + 1) * 0x100000001B3;
        }
        sum += hash;
    }
    return sum;
}

static void build_beam(allocation_log *log) {
    karst_save_desc wanted = karst_save_defaults();
    wanted.access = KARST_SAVE_OPEN;
    wanted.allocator = logging_allocator(log);
    karst_world_desc desc = karst_world_defaults();
    desc.threads = 0;
    desc.allocator = wanted.allocator;
    karst_save *save;
    karst_world *world;
    const karst_edit beam = karst_edit_fill(karst_shape_capsule(foot, head, 1), KARST_BRICK);
    INSIST(karst_save_open(WORLD, &wanted, &desc, &save, NULL));
    INSIST(karst_world_create(&desc, &world, NULL));
    INSIST(karst_world_edit(world, &beam, &(karst_edit_report){0}, NULL));
    INSIST(karst_world_undo(world, NULL));
    INSIST(karst_world_redo(world, NULL));
    INSIST(karst_world_set_blob(world, "beams", "1", 1, NULL));
    INSIST(karst_world_close(world, NULL));
    karst_save_close(save);
    assert_int_equal(log->bytes, 0);
}

static uint64_t outcome_of(snapshot start, allocation_log *log) {
    FILE *copy = fopen(WORLD, "wb");
    assert_true(copy && fwrite(start.bytes, start.size, 1, copy) == 1 && fclose(copy) == 0);
    build_beam(log);
    opened file = must_open(WORLD, KARST_SAVE_READ);
    const karst_save_report report = report_of(&file);
    assert_true(report.blobs == 1 && report.set_aside == 0 && report.first_fault.code == KARST_OK);
    karst_world *world;
    assert_ok(karst_world_create(&file.desc, &world, NULL));
    const uint64_t hash = hash_of_edits(world);
    karst_world_destroy(world);
    karst_save_close(file.save);
    return hash;
}

TEST(an_edit_in_parts_reaches_the_file_whichever_allocation_fails) {
    opened file = must_open(WORLD, KARST_SAVE_CREATE);
    karst_world *world;
    assert_ok(karst_world_create(&file.desc, &world, NULL));
    assert_true(karst_world_set_block(world, (karst_int3){1, 1025, 1}, KARST_SAND, NULL) >= 0);
    assert_ok(karst_world_close(world, NULL));
    karst_save_close(file.save);

    const snapshot start = take_snapshot(WORLD);
    allocation_log sound = {0};
    const uint64_t expected = outcome_of(start, &sound);
    for (size_t call = 1; call <= sound.calls; call++) {
        assert_int_equal(outcome_of(start, &(allocation_log){.failing_call = call}), expected);
    }
    free(start.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(an_edit_in_parts_reaches_the_file_whichever_allocation_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

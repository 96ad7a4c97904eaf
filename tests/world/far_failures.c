// Each allocation failing in turn while levels are built, edited and changed.
#include "support/allocator.h"
#include "world/far_host.h"
#include "world/memory_store.h"

#include <math.h>

static void edit(far_host *game, karst_edit change) {
    INSIST(karst_world_edit(game->world, &change, NULL, NULL));
}

static uint64_t visit(far_host *game, karst_vec3 position) {
    far_host_move(game, position);
    INSIST(far_host_wait(game));
    assert_ground_is_closed(game, position, INFINITY);
    assert_blocks_are_closed(game);
    return far_host_hash(game);
}

typedef struct outcome {
    uint64_t hashes[2];
    size_t calls;
} outcome;

// A thin strip, with a ball of each layer over it where levels 0 and 1 meet. They come from a store
// that has them, or else are made.
static outcome run_script(memory_store *store, size_t failing_call) {
    static const int32_t height = 12;
    allocation_log log = {0};
    karst_world_desc desc = far_world(plain_generator(&height, KARST_LAYER_GROUND), INFINITY);
    desc.map = (karst_box){{70, 8, 8}, {330, 40, 20}};
    desc.allocator = logging_allocator(&log);
    desc.store = store ? store_of(store) : desc.store;
    const bool are_stored = store && store->count > 0;
    far_host *game = far_host_create(&desc, (karst_vec3){0});
    log.calls = 0;
    log.failing_call = failing_call;
    if (!are_stored) {
        edit(game, karst_edit_add(karst_shape_sphere((karst_vec3){128, 22, 14}, 5), 1));
        edit(game, karst_edit_fill(karst_shape_sphere((karst_vec3){128, 33, 14}, 5), KARST_BRICK));
    }
    outcome end;
    end.hashes[0] = visit(game, (karst_vec3){40, 20, 10});
    assert_true(far_host_levels(game, true) & 2);
    end.hashes[1] = visit(game, (karst_vec3){-400, 20, 10});
    end.calls = log.calls;
    assert_false(karst_world_poll_damage(game->world, &(karst_int3){0}, NULL));
    far_host_destroy(game);
    assert_int_equal(log.bytes, 0);
    return end;
}

static outcome assert_survives_each_failure(memory_store *store) {
    const outcome expected = run_script(store, 0);
    assert_true(expected.calls > 50);
    for (size_t call = 1; call <= expected.calls; call++) {
        const outcome found = run_script(store, call);
        assert_memory_equal(found.hashes, expected.hashes, sizeof found.hashes);
    }
    return expected;
}

TEST(levels_and_their_edits_survive_each_allocation_failing) {
    assert_survives_each_failure(NULL);
}

TEST(levels_that_read_a_store_survive_each_allocation_failing) {
    memory_store *store = memory_store_create();
    const outcome made = run_script(store, 0), read = assert_survives_each_failure(store);
    assert_true(store->voxel_reads > 0);
    assert_memory_equal(read.hashes, made.hashes, sizeof read.hashes);
    memory_store_destroy(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_and_their_edits_survive_each_allocation_failing),
        cmocka_unit_test(levels_that_read_a_store_survive_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

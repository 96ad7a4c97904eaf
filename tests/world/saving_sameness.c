// Whatever is made from differences is the same as what is made from whole records.
#include "karst/biomes.h"
#include "support/allocator.h"
#include "voxel/editing.h"
#include "world/far_host.h"
#include "world/saving_host.h"

#include <math.h>

enum { WHOLE, DIFFERING, WAYS };

static const karst_box map = {{-70, -9, -5}, {200, 70, 50}};

static karst_world_desc desc_over(karst_generator generator, memory_store *store, int way) {
    karst_world_desc desc = far_world(generator, INFINITY);
    desc.map = map;
    desc.store = store_of(store);
    desc.store.has_fixed_terrain = way == DIFFERING;
    return desc;
}

static void edit_at_random(karst_world *world, uint64_t *seed) {
    // Half of them are where four chunks meet.
    const karst_box corner = {{62, 10, -2}, {66, 50, 2}}, anywhere = {{-70, 0, -5}, {200, 50, 50}};
    const karst_int3 at = random_voxel_in(random_between(seed, 0, 1) ? corner : anywhere, seed);
    const karst_edit_kind kind = random_between(seed, KARST_EDIT_FILL, KARST_EDIT_PAINT);
    random_edit *made = random_edit_create(kind, at, KARST_GRAVEL, seed);
    assert_true(karst_world_edit(world, &made->edit, NULL, NULL) >= 0);
    assert_ok(karst_world_finish_edits(world, NULL));
    random_edit_destroy(made);
}

// The second session edits what the first has stored.
static memory_store *edited_store(karst_generator generator, int way, uint64_t seed) {
    memory_store *store = memory_store_create();
    const karst_world_desc desc = desc_over(generator, store, way);
    for (int session = 0; session < 2; session++) {
        karst_world *world;
        assert_ok(karst_world_create(&desc, &world, NULL));
        for (int i = 0; i < 12; i++) {
            edit_at_random(world, &seed);
        }
        assert_ok(karst_world_flush(world, NULL));
        assert_true(karst_world_undo(world, NULL) >= 0);
        assert_ok(karst_world_close(world, NULL));
    }
    return store;
}

static size_t count_differing(const memory_store *store) {
    size_t count = 0;
    for (const kept_record *next = store->records; next < store->records + store->count; next++) {
        record_parts parts;
        count += next->kind == KARST_RECORD_VOXELS &&
                 karst_record_split(next->bytes, next->size, &parts) && has_differences(&parts);
    }
    return count;
}

static void assert_same_records(memory_store *store, const memory_store *expected) {
    assert_int_equal(store->count, expected->count);
    for (size_t i = 0; i < expected->count; i++) {
        const kept_record *wanted = &expected->records[i];
        const kept_record *found = memory_store_find(store, wanted->kind, wanted->chunk);
        assert_true(found && found->size == wanted->size && found->summary == wanted->summary);
        assert_memory_equal(found->bytes, wanted->bytes, wanted->size);
    }
}

// It copies and sends a world, each of which must work at the second try if memory runs out once.
static void assert_gives_whole(const karst_world_desc *desc, const memory_store *whole) {
    static uint8_t sent[KARST_CHUNK_BYTES_LIMIT];
    karst_world *world;
    INSIST(karst_world_create(desc, &world, NULL));
    memory_store *copy = memory_store_create();
    karst_store other = store_of(copy);
    other.has_fixed_terrain = false;
    INSIST(karst_world_copy_to(world, &other, NULL));
    assert_same_records(copy, whole);
    for (const kept_record *next = whole->records; next < whole->records + whole->count; next++) {
        if (next->kind == KARST_RECORD_VOXELS) {
            size_t size = 0;
            INSIST(karst_world_encode_chunk(world, next->chunk, sent, &size, NULL));
            assert_int_equal(size, next->size);
            assert_memory_equal(sent, next->bytes, size);
        }
    }
    memory_store_destroy(copy);
    karst_world_destroy(world);
}

// Of the lit meshes of several levels, and their seams.
static uint64_t hash_of_view(karst_generator generator, memory_store *store, karst_box crop) {
    karst_world_desc desc = desc_over(generator, store, WHOLE);
    desc.store.write = NULL;
    desc.map = crop;
    far_host *game = far_host_create(&desc, (karst_vec3){10, 30, 10});
    far_host_settle(game);
    assert_false(karst_world_poll_damage(game->world, &(karst_int3){0}, NULL));
    const uint64_t hash = far_host_hash(game);
    far_host_destroy(game);
    return hash;
}

static void compare_ways(karst_generator generator, uint64_t seed) {
    memory_store *whole = edited_store(generator, WHOLE, seed);
    memory_store *differing = edited_store(generator, DIFFERING, seed);
    assert_true(count_differing(whole) == 0 && count_differing(differing) > 1);
    const karst_world_desc desc = desc_over(generator, differing, DIFFERING);
    assert_gives_whole(&desc, whole);
    const karst_box crops[] = {map, {{3, 11, 1}, {131, 45, 37}}};
    for (size_t i = 0; i < COUNT_OF(crops); i++) {
        assert_int_equal(hash_of_view(generator, differing, crops[i]),
                         hash_of_view(generator, whole, crops[i]));
    }
    memory_store_destroy(differing);
    memory_store_destroy(whole);
}

static karst_generator smooth(karst_generator (*make)(const karst_terrain_desc *),
                              karst_terrain_desc *terrain) {
    terrain->layer = KARST_LAYER_GROUND;
    return make(terrain);
}

TEST(views_crops_copies_and_sent_chunks_are_those_of_whole_records) {
    karst_terrain_desc hills = karst_hills_defaults(), caves = karst_caves_defaults();
    karst_biomes_desc biomes = karst_biomes_defaults();
    biomes.terrain.seed = 28;
    biomes.terrain.layer = KARST_LAYER_GROUND;
    const karst_generator generators[] = {smooth(karst_generator_hills, &hills),
                                          smooth(karst_generator_caves, &caves),
                                          karst_generator_biomes(&biomes)};
    for (uint64_t seed = 0; seed < COUNT_OF(generators); seed++) {
        compare_ways(generators[seed], seed);
    }
}

// Digs once in each of two sessions, so that the second loads the first's record.
static memory_store *dug_store(karst_world_desc desc, int way) {
    memory_store *store = memory_store_create();
    desc.store = store_of(store);
    desc.store.has_fixed_terrain = way == DIFFERING;
    for (int session = 0; session < 2; session++) {
        karst_world *world;
        INSIST(karst_world_create(&desc, &world, NULL));
        const karst_edit dig = karst_edit_dig(karst_shape_capsule(
            (karst_vec3){20 + 9 * session, 12, 20}, (karst_vec3){30, 50, 30}, 2));
        INSIST(karst_world_edit(world, &dig, NULL, NULL));
        INSIST(karst_world_close(world, NULL));
    }
    return store;
}

TEST(any_one_allocation_may_fail) {
    karst_terrain_desc hills = karst_hills_defaults();
    karst_world_desc desc = far_world(smooth(karst_generator_hills, &hills), 0);
    desc.map = (karst_box){{2, 2, 2}, {62, 62, 62}};
    memory_store *whole = dug_store(desc, WHOLE);
    for (size_t failing = 0, calls = 0; failing <= calls; failing++) {
        allocation_log log = {.failing_call = failing};
        karst_world_desc starved = desc;
        starved.allocator = logging_allocator(&log);
        memory_store *store = dug_store(starved, DIFFERING);
        starved.store = store_of(store);
        assert_gives_whole(&starved, whole);
        calls = failing ? calls : log.calls;
        assert_true(log.bytes == 0 && (failing || count_differing(store) == 1));
        memory_store_destroy(store);
    }
    memory_store_destroy(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_crops_copies_and_sent_chunks_are_those_of_whole_records),
        cmocka_unit_test(any_one_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

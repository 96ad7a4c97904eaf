// What a store gives a world. An input is a header, and bytes in place of a sound record or digest.
#include "fuzz/site.h"
#include "world/differences.h"
#include "world/memory_store.h"
#include "world/record.h"

typedef struct header {
    uint8_t kind;     // Of the record, in its lowest bit.
    uint8_t distance; // Picks the level at which the viewer sees the chunk.
    uint8_t outputs, smooth;
    uint32_t summary;
} header;

enum { DISTANCES = 10 };

static const karst_int3 chunk = {0};

static karst_world_desc desc_of(memory_store *store, bool is_smooth) {
    karst_world_desc desc = site_desc(is_smooth ? KARST_LAYER_GROUND : KARST_LAYER_BLOCKS);
    desc.map = (karst_box){{1, 1, 1}, {1 << 20, 63, 63}}; // Long enough for every level.
    desc.store = store_of(store);
    desc.detail_distance = 32;
    desc.coarse_first = 0;
    desc.query_distance = 0;
    desc.outputs = KARST_OUTPUT_TRIANGLES;
    return desc;
}

// A chunk with both layers edited enough to show from afar.
static memory_store *sound_store(bool is_smooth) {
    static memory_store *stores[2];
    if (!stores[is_smooth]) {
        stores[is_smooth] = memory_store_create();
        const karst_world_desc desc = desc_of(stores[is_smooth], is_smooth);
        const karst_shape box = karst_shape_voxels((karst_box){{1, 8, 1}, {56, 63, 56}});
        const karst_edit edits[] = {karst_edit_fill(box, KARST_BRICK), karst_edit_add(box, 2)};
        karst_world *world;
        assert_ok(karst_world_create(&desc, &world, NULL));
        for (size_t i = 0; i < COUNT_OF(edits); i++) {
            assert_true(karst_world_edit(world, &edits[i], NULL, NULL) >= 0);
        }
        assert_ok(karst_world_close(world, NULL));
    }
    return stores[is_smooth];
}

static void seed_with(karst_record_kind kind, uint8_t distance, bool is_smooth) {
    memory_store *store = sound_store(is_smooth);
    const kept_record *record = memory_store_find(store, kind, chunk);
    assert_non_null(record);
    const header head = {(uint8_t)kind, distance, distance, is_smooth,
                         memory_store_find(store, KARST_RECORD_VOXELS, chunk)->summary};
    uint8_t *input = memcpy(test_memory(sizeof head + record->size), &head, sizeof head);
    memcpy(input + sizeof head, record->bytes, record->size);
    fuzz_seed(input, sizeof head + record->size);
    assert_false(fuzz_run(input, sizeof head + record->size - 1)); // So the world does read it.
    free(input);
}

static void seed_with_differences(void) {
    enum { SIDE = 6, ROOM = 2048 };
    karst_ground samples[SIDE * SIDE * SIDE];
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        samples[i] = i % 50 < 9 ? (karst_ground)i : AS_GENERATED;
    }
    const karst_box box = {{2, 3, 4}, {2 + SIDE, 3 + SIDE, 4 + SIDE}};
    uint8_t encoded[ROOM], input[ROOM];
    const size_t size =
        karst_encode_cells(samples, layout_of(LAYER_GROUND, box), encoded, KARST_SIMD_BEST);
    const record_parts parts = {chunk, KARST_LAYER_GROUND, {encoded, encoded}, {0, size}, box};
    const header head = {KARST_RECORD_VOXELS, 0, 0, true, KARST_LAYER_GROUND};
    memcpy(input, &head, sizeof head);
    const size_t total = sizeof head + karst_record_join(&parts, input + sizeof head);
    fuzz_seed(input, total);
    assert_false(fuzz_run(input, total - 1));
}

void fuzz_make_seeds(void) {
    seed_with(KARST_RECORD_VOXELS, 0, false);
    seed_with(KARST_RECORD_VOXELS, 0, true);
    seed_with_differences();
    seed_with(KARST_RECORD_DIGEST, 3, false);
    seed_with(KARST_RECORD_DIGEST, 4, true);
    seed_with(KARST_RECORD_DIGEST, 8, false);
}

// Gives whether the world found no damage.
static bool view_from_afar(memory_store *store, header head) {
    allocation_log log = {0};
    karst_world_desc desc = desc_of(store, head.smooth & 1);
    desc.store.write = NULL;
    desc.outputs = head.outputs & 1 ? KARST_OUTPUT_PACKED : KARST_OUTPUT_TRIANGLES;
    desc.allocator = logging_allocator(&log);
    const karst_vec3 eye = {-(24 << head.distance % DISTANCES), 10, 10};
    desc.view_distance = 8 - eye.x; // It sees only the end of the map.
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    assert_ok(karst_world_add_viewer(world, eye, NULL, NULL));
    karst_error error;
    karst_result result;
    while ((result = karst_world_wait(world, &(karst_event){0}, &error)) == KARST_OK) {
    }
    if (result != KARST_DONE) {
        fail_msg("%s", error.message);
    }
    const bool is_sound = !karst_world_poll_damage(world, &(karst_int3){0}, NULL);
    karst_world_destroy(world);
    assert_int_equal(log.bytes, 0);
    return is_sound;
}

bool fuzz_run(const uint8_t *bytes, size_t size) {
    header head;
    if (size <= sizeof head) {
        return false;
    }
    memcpy(&head, bytes, sizeof head);
    memory_store *store = sound_store(head.smooth & 1);
    kept_record *listed = memory_store_find(store, KARST_RECORD_VOXELS, chunk);
    kept_record *record = memory_store_find(store, head.kind & 1, chunk);
    const kept_record sound = *record;
    const uint32_t sound_summary = listed->summary;
    listed->summary = head.summary;
    record->bytes = (uint8_t *)bytes + sizeof head;
    record->size = size - sizeof head;
    const bool is_accepted = view_from_afar(store, head);
    *record = sound;
    listed->summary = sound_summary;
    return is_accepted;
}

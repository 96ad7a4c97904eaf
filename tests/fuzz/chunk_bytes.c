// Chunks from a network.
#include "fuzz/site.h"

static void seed_after(karst_edit edit, karst_int3 chunk) {
    static uint8_t bytes[KARST_CHUNK_BYTES_LIMIT];
    size_t size;
    assert_ok(karst_world_edit(site_world(), &edit, NULL, NULL));
    assert_ok(karst_world_encode_chunk(site_world(), chunk, bytes, &size, NULL));
    fuzz_seed(bytes, size);
}

void fuzz_make_seeds(void) {
    const karst_shape ball = karst_shape_sphere((karst_vec3){2, 5, 5}, 2);
    seed_after(karst_edit_fill(ball, KARST_LAMP), (karst_int3){0});
    seed_after(karst_edit_dig(ball), (karst_int3){-1, 0, 0});
    seed_after(karst_edit_add(ball, 3), (karst_int3){0});
}

bool fuzz_run(const uint8_t *bytes, size_t size) {
    karst_world *world = site_world();
    karst_error error = {0};
    const site_voxels before = site_read(world);
    const karst_result result = karst_world_apply_chunk(world, bytes, size, &error);
    const site_voxels after = site_read(world);
    assert_true(result >= 0 || !memcmp(&after, &before, sizeof before));
    if (result == KARST_QUEUED) {
        assert_ok(karst_world_finish_edits(world, NULL));
    }
    return fuzz_accepted(result, &error);
}

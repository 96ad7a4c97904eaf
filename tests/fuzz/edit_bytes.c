// Edits from a network. One changes nothing outside the bounds that it shows, and can be undone.
#include "fuzz/site.h"
#include "voxel/editing.h"

static void seed_edit(const karst_edit *edit) {
    uint8_t bytes[1 << 14];
    size_t size;
    assert_ok(karst_world_encode_edit(site_world(), edit, bytes, sizeof bytes, &size, NULL));
    fuzz_seed(bytes, size);
}

void fuzz_make_seeds(void) {
    const karst_int3 middle = {0, 5, 5};
    uint64_t seed = 1;
    for (int32_t i = 0; i < 3 * KARST_EDIT_PAINT; i++) {
        random_edit *made = random_edit_create(KARST_EDIT_FILL + i / 3, middle, 9, &seed);
        seed_edit(&made->edit);
        random_edit_destroy(made);
    }
    const karst_edit one = karst_edit_fill(karst_shape_voxels(box_of_voxel(middle)), KARST_LAMP);
    seed_edit(&one);
}

static void assert_same_outside(karst_box bounds, const site_voxels *a, const site_voxels *b) {
    for (int32_t i = 0; i < SITE_VOLUME; i++) {
        if (a->blocks[i] != b->blocks[i] || a->ground[i] != b->ground[i]) {
            const int32_t x = i % SITE_SIDE, z = i / SITE_SIDE % SITE_SIDE;
            const int32_t y = i / SITE_SIDE / SITE_SIDE;
            const karst_int3 low = site_map.min;
            assert_true(box_holds(bounds, (karst_int3){low.x + x, low.y + y, low.z + z}));
        }
    }
}

bool fuzz_run(const uint8_t *bytes, size_t size) {
    karst_world *world = site_world();
    karst_edit_info info;
    karst_error error = {0};
    if (!fuzz_accepted(karst_world_inspect_edit(world, bytes, size, &info, &error), &error)) {
        assert_true(karst_world_apply_edit(world, bytes, size, INT32_MAX, NULL, NULL) < 0);
        return false;
    }
    const site_voxels before = site_read(world);
    karst_edit_report report;
    const bool is_accepted =
        fuzz_accepted(karst_world_apply_edit(world, bytes, size, 100, &report, &error), &error);
    if (is_accepted) {
        const site_voxels after = site_read(world);
        assert_same_outside(info.bounds, &before, &after);
        assert_true(karst_world_undo(world, NULL) >= 0);
    }
    const site_voxels restored = site_read(world);
    assert_true(!memcmp(&restored, &before, sizeof before));
    assert_int_equal(karst_world_get_stats(world).queued_edits, 0);
    return is_accepted;
}

// Meshes coming and going, written in place and staged.
#include "support/allocator.h"
#include "vulkan/rig.h"

enum { MIB = 1 << 20, WHOLE_CHUNK = KARST_CHUNK_AREA };

typedef struct bench {
    allocation_log log;
    karst_device *device;
    karst_renderer *renderer;
    karst_picture *picture;
} bench;

static void on_both_upload_paths(void (*check)(bench *)) {
    for (int staged = 0; staged < 2; staged++) {
        bench parts = {0};
        karst_device_desc desc = validated_desc();
        desc.flags |= staged ? KARST_DEVICE_ALWAYS_STAGE : 0;
        desc.allocator = logging_allocator(&parts.log);
        assert_ok(karst_device_create(&desc, &parts.device, NULL));
        assert_ok(karst_renderer_create(parts.device, flat_blocks(), NULL, &parts.renderer, NULL));
        parts.picture = new_picture(parts.device, 1);
        check(&parts);
        karst_picture_destroy(parts.picture);
        karst_renderer_destroy(parts.renderer);
        karst_device_destroy(parts.device);
        assert_int_equal(parts.log.bytes, 0);
    }
}

static void set_floor(bench *parts, int32_t x, uint32_t rows, karst_block block) {
    const karst_quad_mesh mesh = floor_mesh(rows, block);
    assert_ok(set_blocks(parts->renderer, (karst_chunk_id){.x = x}, &mesh, NULL));
}

// The block that shows at the start of chunk x's first row.
static karst_block seen_in(bench *parts, int32_t x) {
    karst_camera camera = camera_above(x * 64 + 32.5, 70, 0.5);
    camera.field_of_view = 5;
    return hue_of(shoot_meshes(parts->picture, parts->renderer, camera).pixels[64][64]);
}

static uint64_t device_bytes(const bench *parts) {
    return karst_renderer_get_stats(parts->renderer).device_bytes;
}

static void churn(bench *parts) {
    enum { KEPT = 150, STEP = 20 };
    uint64_t seed = 4, settled_device = 0, settled_host = 0;
    // Each frame adds chunks ahead and drops as many behind: about 370 MiB pass through in all.
    for (int32_t x = 0; x < 5000; x++) {
        set_floor(parts, x, (uint32_t)random_between(&seed, 1, 200), (karst_block)(WHITE + x % 3));
        set_floor(parts, x - KEPT, 0, KARST_AIR);
        if (x % STEP == 0 && x >= KEPT) {
            const int32_t old = x - random_between(&seed, 0, KEPT - 1);
            assert_int_equal(seen_in(parts, old), WHITE + old % 3);
        }
        if (x == 1000) {
            settled_device = device_bytes(parts);
            settled_host = parts->log.bytes;
        }
    }
    assert_int_equal(karst_renderer_get_stats(parts->renderer).chunks, KEPT);
    assert_in_range(device_bytes(parts), 0, settled_device + 4 * MIB);
    assert_in_range(parts->log.bytes, 0, settled_host + settled_host / 4);
}

TEST(memory_stays_flat_under_churn) {
    on_both_upload_paths(churn);
}

static void grow_and_shrink(bench *parts) {
    enum { COUNT = 20 };
    for (int32_t x = 0; x < COUNT; x++) {
        set_floor(parts, x, WHOLE_CHUNK, (karst_block)(WHITE + x % 4));
    }
    assert_int_equal(karst_renderer_get_stats(parts->renderer).mesh_bytes, COUNT * 3 * MIB);
    assert_int_equal(seen_in(parts, 1), RED);
    assert_int_equal(seen_in(parts, COUNT - 1), BLUE);
    assert_true(device_bytes(parts) >= COUNT * 3 * MIB);
    for (int32_t x = 0; x < COUNT; x++) {
        set_floor(parts, x, 0, KARST_AIR);
    }
    for (int frame = 0; frame < 3; frame++) {
        assert_int_equal(seen_in(parts, 1), KARST_AIR);
    }
    assert_in_range(device_bytes(parts), 0, 40 * MIB);
}

TEST(the_pool_grows_by_pages_and_gives_them_back) {
    on_both_upload_paths(grow_and_shrink);
}

static void replace_during_a_frame(bench *parts) {
    set_floor(parts, 0, 8, RED);
    const karst_camera camera = camera_above(32, 4, 4);
    karst_frame frame;
    assert_ok(karst_picture_begin(parts->picture, &frame, NULL));
    assert_ok(karst_renderer_draw(parts->renderer, &frame, &camera, NULL, NULL));
    for (int i = 0; i < 3; i++) {
        set_floor(parts, 0, 8, GREEN);
    }
    const karst_rgba *pixels;
    assert_ok(karst_picture_end(parts->picture, &pixels, NULL));
    assert_int_equal(hue_of(pixels[64 * SHOT_SIZE + 64]), RED);
    assert_int_equal(seen_in(parts, 0), GREEN);
}

TEST(a_mesh_is_not_overwritten_while_a_frame_needs_it) {
    on_both_upload_paths(replace_during_a_frame);
}

static void replace_without_frames(bench *parts) {
    const uint64_t before = device_bytes(parts);
    for (int i = 0; i < 100; i++) {
        set_floor(parts, 0, 1000, i % 2 ? BLUE : RED);
    }
    assert_int_equal(device_bytes(parts), before);
    assert_int_equal(seen_in(parts, 0), BLUE);
}

TEST(meshes_that_no_frame_used_are_reused_at_once) {
    on_both_upload_paths(replace_without_frames);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(memory_stays_flat_under_churn),
        DEVICE_TEST(the_pool_grows_by_pages_and_gives_them_back),
        DEVICE_TEST(a_mesh_is_not_overwritten_while_a_frame_needs_it),
        DEVICE_TEST(meshes_that_no_frame_used_are_reused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

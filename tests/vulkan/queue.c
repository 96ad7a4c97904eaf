// Chunks that a renderer gives to the GPU to mesh, and what may happen to them on the way.
#include "vulkan/bare.h"

enum { LEVEL_TRIANGLES = 2 * 64 * 64 };

static bool is_busy;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
__typeof__(vkWaitForFences) __real_vkWaitForFences, __wrap_vkWaitForFences;

// A busy device finishes nothing, and may be waited on for a millisecond at most.
VkResult __wrap_vkWaitForFences(VkDevice owner, uint32_t count, const VkFence *fences, VkBool32 all,
                                uint64_t nanoseconds) {
    assert_true(!is_busy || nanoseconds <= 1000000);
    return is_busy ? VK_TIMEOUT : __real_vkWaitForFences(owner, count, fences, all, nanoseconds);
}
// NOLINTEND(bugprone-reserved-identifier)

static karst_result give_ground(int32_t x, uint8_t material) {
    const karst_event event = level_ground((karst_chunk_id){.x = x}, 9, material);
    return karst_renderer_apply(renderer, &event, NULL);
}

static void remove_chunk(int32_t x) {
    assert_ok(karst_renderer_apply(renderer,
                                   &(karst_event){.kind = KARST_EVENT_REMOVE, .chunk.x = x}, NULL));
}

TEST(a_chunk_keeps_its_old_mesh_until_the_new_one_can_be_drawn) {
    open_renderer();
    assert_ok(give_ground(0, RED));
    assert_ok(karst_renderer_finish(renderer, NULL));
    assert_ok(give_ground(0, GREEN));
    for (int frame = 0; stats().pending > 0; frame++) {
        assert_in_range(frame, 0, 2);
        assert_int_equal(seen_in(0), RED);
        assert_ok(karst_renderer_update(renderer, NULL));
    }
    assert_int_equal(seen_in(0), GREEN);
    assert_int_equal(stats().triangles, LEVEL_TRIANGLES);
    assert_int_equal(stats().triangles_drawn, LEVEL_TRIANGLES);
    close_renderer();
}

TEST(updates_do_not_wait_for_a_busy_device) {
    open_renderer();
    is_busy = true;
    int32_t taken = 0;
    for (; give_ground(taken, RED) == KARST_OK; taken++) {
        assert_ok(karst_renderer_update(renderer, NULL));
    }
    assert_int_equal(give_ground(taken, RED), KARST_NOT_READY);
    assert_int_equal(stats().pending, taken);
    is_busy = false;
    assert_ok(karst_renderer_finish(renderer, NULL));
    assert_int_equal(stats().chunks, taken);
    close_renderer();
}

TEST(the_last_word_on_a_chunk_holds_at_any_stage_of_its_meshing) {
    open_renderer();
    const karst_quad_mesh floor = floor_mesh(64, BLUE);
    for (int stage = 0; stage < 3; stage++) {
        for (int32_t x = 0; x < 4; x++) {
            assert_ok(give_ground(x, RED));
        }
        for (int i = 0; i < stage; i++) {
            assert_ok(vkQueueWaitIdle(karst_device_get_info(device)->handles.queue));
            assert_ok(karst_renderer_update(renderer, NULL));
        }
        remove_chunk(0);
        assert_ok(set_blocks(renderer, (karst_chunk_id){.x = 1}, &floor, NULL));
        assert_ok(give_ground(2, GREEN));
        assert_ok(karst_renderer_finish(renderer, NULL));
        static const karst_block expected[] = {KARST_AIR, BLUE, GREEN, RED};
        for (int32_t x = 0; x < 4; x++) {
            assert_int_equal(seen_in(x), expected[x]);
        }

        assert_ok(give_ground(4, RED));
        assert_ok(karst_renderer_update(renderer, NULL));
        karst_renderer_clear(renderer);
        assert_int_equal(stats().pending, 0);
        assert_ok(karst_renderer_finish(renderer, NULL));
        assert_int_equal(stats().chunks + stats().triangles + stats().mesh_bytes, 0);
    }
    close_renderer();
}

TEST(samples_with_no_surface_remove_a_chunk) {
    open_renderer();
    assert_ok(give_ground(0, RED));
    const karst_event air = level_ground((karst_chunk_id){0}, -9, RED);
    assert_ok(karst_renderer_apply(renderer, &air, NULL));
    assert_ok(karst_renderer_finish(renderer, NULL));
    assert_int_equal(stats().chunks, 0);
    close_renderer();
}

// The 200 meshes take 40 MB, so they lie in several pages, and some batches in two.
TEST(the_pool_grows_for_meshes_and_then_stays_flat_under_churn) {
    enum { KEPT = 200 };
    open_renderer();
    uint64_t settled = 0;
    for (int32_t x = 0; x < 2 * KEPT + 50; x++) {
        remove_chunk(x - KEPT);
        assert_ok(give_ground(x, (uint8_t)(WHITE + x % 3)));
        if (x % 7 == 6) {
            assert_ok(karst_renderer_finish(renderer, NULL));
            assert_int_equal(seen_in(x - x % 5), WHITE + (x - x % 5) % 3);
        }
        settled = x == KEPT + 20 ? stats().device_bytes : settled;
    }
    assert_ok(karst_renderer_finish(renderer, NULL));
    assert_int_equal(stats().triangles, KEPT * LEVEL_TRIANGLES);
    assert_int_equal(stats().device_bytes, settled);
    close_renderer();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_chunk_keeps_its_old_mesh_until_the_new_one_can_be_drawn),
        DEVICE_TEST(updates_do_not_wait_for_a_busy_device),
        DEVICE_TEST(the_last_word_on_a_chunk_holds_at_any_stage_of_its_meshing),
        STAGED_TEST(the_last_word_on_a_chunk_holds_at_any_stage_of_its_meshing),
        DEVICE_TEST(samples_with_no_surface_remove_a_chunk),
        DEVICE_TEST(the_pool_grows_for_meshes_and_then_stays_flat_under_churn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Batches of events, which show all at once and in order.
#include "support/allocator.h"
#include "vulkan/bare.h"

typedef enum form { OF_BLOCKS, OF_SAMPLES } form;

// Chunk (x, 0, 0) in one hue, or its removal for KARST_AIR.
static karst_event event_of(int32_t x, form made, karst_block hue, bool continues) {
    const karst_chunk_id chunk = {.x = x};
    karst_event event = {.kind = hue ? KARST_EVENT_MESH : KARST_EVENT_REMOVE,
                         .chunk = chunk,
                         .origin = origin_of(chunk)};
    if (hue && made == OF_SAMPLES) {
        event = level_ground(chunk, 9, hue);
    } else if (hue) {
        event.packed = floor_mesh(40, hue);
    }
    event.batch_continues = continues;
    return event;
}

static void give(int32_t x, form made, karst_block hue, bool continues) {
    const karst_event event = event_of(x, made, hue, continues);
    karst_result result = karst_renderer_apply(renderer, &event, NULL);
    if (result == KARST_NOT_READY) {
        assert_ok(karst_renderer_finish(renderer, NULL));
        result = karst_renderer_apply(renderer, &event, NULL);
    }
    assert_ok(result);
}

static void assert_shows(karst_block first, karst_block second, karst_block third) {
    assert_int_equal(seen_in(0), first);
    assert_int_equal(seen_in(1), second);
    assert_int_equal(seen_in(2), third);
}

TEST(a_batch_spread_over_frames_shows_with_its_last_event) {
    open_renderer();
    give(0, OF_BLOCKS, RED, false);
    give(1, OF_BLOCKS, RED, false);
    give(0, OF_BLOCKS, KARST_AIR, true);
    assert_shows(RED, RED, KARST_AIR);
    give(1, OF_BLOCKS, GREEN, true);
    give(2, OF_SAMPLES, BLUE, true);
    assert_ok(karst_renderer_finish(renderer, NULL));
    assert_shows(RED, RED, KARST_AIR);
    assert_int_equal(stats().pending, 3);
    assert_ok(karst_renderer_apply(renderer, &(karst_event){.kind = 99}, NULL));
    assert_shows(KARST_AIR, GREEN, BLUE);
    assert_int_equal(stats().pending, 0);
    close_renderer();
}

TEST(blocks_and_later_events_wait_for_the_samples_before_them) {
    open_renderer();
    give(0, OF_BLOCKS, RED, true);
    give(1, OF_SAMPLES, RED, false);
    give(2, OF_BLOCKS, GREEN, false);
    give(1, OF_BLOCKS, BLUE, false);
    give(0, OF_BLOCKS, WHITE, true);
    assert_shows(KARST_AIR, KARST_AIR, KARST_AIR);
    // The first update may or may not see the count finish.
    assert_ok(karst_renderer_update(renderer, NULL));
    assert_ok(vkQueueWaitIdle(karst_device_get_info(device)->handles.queue));
    assert_ok(karst_renderer_update(renderer, NULL));
    assert_shows(RED, BLUE, GREEN);
    close_renderer();
}

TEST(a_batch_may_hold_more_samples_than_the_gpu_takes_at_once) {
    enum { COUNT = 600 };
    open_renderer();
    for (int32_t x = 0; x < COUNT; x++) {
        assert_int_equal(stats().chunks, 0);
        give(x, x % 3 == 1 ? OF_SAMPLES : OF_BLOCKS, (karst_block)(RED + x % 3), x < COUNT - 1);
    }
    assert_ok(karst_renderer_finish(renderer, NULL));
    assert_int_equal(stats().chunks, COUNT);
    assert_shows(RED, GREEN, BLUE);
    assert_int_equal(seen_in(COUNT - 2), GREEN);
    close_renderer();
}

TEST(clearing_drops_an_open_batch) {
    open_renderer();
    give(0, OF_BLOCKS, RED, true);
    give(1, OF_SAMPLES, RED, true);
    karst_renderer_clear(renderer);
    give(2, OF_SAMPLES, BLUE, false);
    assert_ok(karst_renderer_finish(renderer, NULL));
    assert_shows(KARST_AIR, KARST_AIR, BLUE);
    close_renderer();
}

TEST(a_batch_stays_whole_whichever_allocation_fails) {
    enum { COUNT = 20 };
    allocation_log log = {0};
    const karst_device_desc desc = {.allocator = logging_allocator(&log)};
    karst_device *wrapped;
    assert_ok(karst_device_wrap(&karst_device_get_info(device)->handles, &desc, &wrapped, NULL));
    bool failed = true;
    for (size_t call = 1; failed; call++) {
        log.failing_call = 0;
        assert_ok(karst_renderer_create(wrapped, NULL, NULL, &renderer, NULL));
        log.failing_call = log.calls + call;
        failed = false;
        for (int32_t x = 0; x < COUNT;) {
            assert_int_equal(stats().chunks, 0);
            const karst_event event = event_of(x, OF_BLOCKS, RED, x < COUNT - 1);
            const bool is_taken = karst_renderer_apply(renderer, &event, NULL) == KARST_OK;
            failed |= !is_taken;
            x += is_taken;
        }
        assert_int_equal(stats().chunks, COUNT);
        assert_true(failed || call > COUNT);
        karst_renderer_destroy(renderer);
    }
    karst_device_destroy(wrapped);
    assert_int_equal(log.bytes, 0);
}

static karst_ground ground_at_64(int32_t x, int32_t y, int32_t z) {
    (void)x, (void)z;
    return ground_at_distance(y - 64.0, WHITE);
}

// Its eight chunks meet at the corner that is edited, and one mesh is uploaded in each update.
TEST(a_scene_shows_an_edit_in_one_frame_however_slowly_it_uploads) {
    const karst_camera camera = camera_above(64, 90, 64);
    for (karst_mesher_choice mesher = KARST_MESHER_CPU; mesher <= KARST_MESHER_GPU; mesher++) {
        karst_scene *scene = toy_scene(device, (toy_world){.ground_at = ground_at_64,
                                                           .size = {96, 96, 96},
                                                           .mesher = mesher,
                                                           .upload_bytes_per_frame = 1});
        picture = new_picture(device, 1);
        shoot(picture, scene, camera, plain_look());
        const uint64_t before = stats_of(scene).triangles;
        const karst_edit dig = karst_edit_dig(karst_shape_sphere((karst_vec3){64, 64, 64}, 7));
        assert_true(karst_world_edit(karst_scene_get_world(scene), &dig, NULL, NULL) >= KARST_OK);
        assert_ok(karst_world_finish_edits(karst_scene_get_world(scene), NULL));
        int updates = 0;
        for (; stats_of(scene).triangles == before; updates++) {
            assert_in_range(updates, 0, 100);
            assert_ok(vkQueueWaitIdle(karst_device_get_info(device)->handles.queue));
            assert_ok(karst_scene_update(scene, &camera, NULL));
        }
        assert_true(updates >= 4);
        const uint64_t after = stats_of(scene).triangles;
        shoot(picture, scene, camera, plain_look());
        assert_int_equal(stats_of(scene).triangles, after);
        karst_picture_destroy(picture);
        karst_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_batch_spread_over_frames_shows_with_its_last_event),
        STAGED_TEST(a_batch_spread_over_frames_shows_with_its_last_event),
        STAGED_TEST(blocks_and_later_events_wait_for_the_samples_before_them),
        DEVICE_TEST(a_batch_may_hold_more_samples_than_the_gpu_takes_at_once),
        STAGED_TEST(clearing_drops_an_open_batch),
        DEVICE_TEST(a_batch_stays_whole_whichever_allocation_fails),
        DEVICE_TEST(a_scene_shows_an_edit_in_one_frame_however_slowly_it_uploads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

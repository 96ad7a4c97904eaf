// Each allocation and each Vulkan call fails in turn, and the device is lost at each point.
#include "base/result.h"
#include "support/allocator.h"
#include "vulkan/faults.h"
#include "vulkan/glass.h"

static karst_buffer_range target;
static glass pane;

// Water in two planes has to be sorted, and needs the maps of its bed and of what it mirrors.
static karst_result draw_a_pond(karst_renderer *renderer, karst_picture *picture,
                                karst_error *error) {
    karst_quad_mesh mesh = floor_mesh(65, KARST_WATER);
    mesh.clear[KARST_SIDE_POS_Y].translucent = 2 * KARST_CHUNK_SIZE;
    const karst_camera camera = camera_above(32, 4, 62);
    karst_look look = karst_look_defaults();
    look.quality = KARST_QUALITY_HIGH;
    look.fog_distance = 16;
    karst_frame frame;
    const karst_rgba *pixels;
    TRY(set_blocks(renderer, (karst_chunk_id){0}, &mesh, error));
    TRY(karst_picture_begin(picture, &frame, error));
    TRY(karst_renderer_draw(renderer, &frame, &camera, &look, error));
    return karst_picture_end(picture, &pixels, error);
}

static karst_result draw_blocks(karst_device *owner, karst_error *error) {
    karst_renderer *renderer = NULL;
    karst_picture *picture = NULL;
    karst_result result = karst_renderer_create(owner, NULL, NULL, &renderer, error);
    result = result ? result : karst_picture_create(owner, 16, 16, 4, &picture, error);
    result = result ? result : draw_a_pond(renderer, picture, error);
    karst_picture_destroy(picture);
    karst_renderer_destroy(renderer);
    return result;
}

static karst_result show_a_frame(karst_window *window, karst_overlay *overlay, uint32_t size,
                                 karst_error *error) {
    const karst_camera camera = karst_camera_defaults();
    karst_frame frame;
    TRY(karst_window_begin(window, size, size, &frame, error));
    TRY(karst_overlay_begin(overlay, &frame, &camera, NULL, error));
    karst_overlay_text(overlay, (karst_point){0}, 1, MAGENTA, "Hi");
    TRY(karst_overlay_end(overlay, error));
    return karst_window_end(window, error);
}

// The third frame waits for the first, and has a new swapchain.
static karst_result show_frames(karst_device *owner, karst_error *error) {
    karst_window *window = NULL;
    karst_overlay *overlay = NULL;
    karst_result result = karst_window_create(owner, pane.surface, 4, &window, error);
    result = result ? result
                    : karst_overlay_create(owner, KARST_WINDOW_FRAMES_IN_FLIGHT, &overlay, error);
    for (uint32_t i = 0; i < 3; i++) {
        result = result ? result : show_a_frame(window, overlay, 64 + i / 2, error);
    }
    karst_window_destroy(window);
    karst_overlay_destroy(overlay);
    return result;
}

static karst_result open_another_device(karst_device *owner, karst_error *error) {
    (void)owner;
    karst_device *opened;
    const karst_result result = karst_device_create(NULL, &opened, error);
    karst_device_destroy(opened);
    return result;
}

// A step that lacks memory is tried again, which must leave nothing missing.
static karst_result mesh_in_a_renderer(karst_device *owner, karst_error *error) {
    karst_renderer *renderer;
    karst_result result = karst_renderer_create(owner, NULL, NULL, &renderer, error);
    if (result != KARST_OK) {
        return result;
    }
    karst_event event = level_ground((karst_chunk_id){0}, 9, RED);
    event.packed = floor_mesh(1, KARST_SAND);
    result = karst_renderer_apply(renderer, &event, error);
    if (result == KARST_ERROR_MEMORY) {
        assert_ok(karst_renderer_apply(renderer, &event, NULL));
    }
    result = result ? result : karst_renderer_finish(renderer, error);
    if (result != KARST_ERROR_DEVICE) {
        assert_ok(karst_renderer_finish(renderer, NULL));
        assert_int_equal(karst_renderer_get_stats(renderer).triangles, 2 * (64 + 64 * 64));
    }
    karst_renderer_destroy(renderer);
    return result;
}

static karst_result mesh_alone(karst_device *owner, karst_error *error) {
    const karst_ground_input input = level_ground((karst_chunk_id){0}, 9, RED).ground;
    const karst_grid grid = {{.size = {2, 2, 2}, .step = 1}, (karst_ground[8]){KARST_GROUND_AIR}};
    karst_gpu_mesher *mesher = NULL;
    karst_smooth_triangles mesh;
    karst_result result = karst_gpu_mesher_create(owner, &mesher, error);
    result = result ? result : mesh_one_chunk(mesher, &input, &mesh, error);
    result = result ? result
                    : karst_gpu_mesh_grid(mesher, &grid, KARST_DEFAULT_ISO, target,
                                          &(karst_buffer_mesh){0}, error);
    karst_gpu_mesher_destroy(mesher);
    return result;
}

typedef karst_result task(karst_device *owner, karst_error *error);
static task *const tasks[] = {draw_blocks, show_frames, open_another_device, mesh_in_a_renderer,
                              mesh_alone};

static karst_result short_run(task *work, allocation_log *log) {
    const karst_device_desc desc = {.flags = KARST_DEVICE_ALWAYS_STAGE,
                                    .allocator = logging_allocator(log)};
    karst_device *wrapped = NULL;
    karst_error error = {0};
    karst_result result =
        karst_device_wrap(&karst_device_get_info(pane.device)->handles, &desc, &wrapped, &error);
    result = result ? result : work(wrapped, &error);
    karst_device_destroy(wrapped);
    assert_int_equal(log->bytes, 0);
    if (result != KARST_OK && faults.status == VK_ERROR_DEVICE_LOST) {
        assert_fails(result, KARST_ERROR_DEVICE, error, "the graphics device was lost");
    } else if (result != KARST_OK) {
        assert_fails(result, KARST_ERROR_MEMORY, error, "memory");
    }
    return result;
}

static void fail_each_allocation(task *work) {
    allocation_log log = {.failing_call = 1};
    while (short_run(work, &log) != KARST_OK) {
        log.calls = 0;
        log.failing_call++;
    }
    assert_int_equal(log.failing_call, log.calls + 1);
}

// Only a call that fails while something is being destroyed may go unreported.
static void fail_each_vulkan_call(task *work) {
    allocation_log log = {0};
    faults.failing_call = 0;
    do {
        faults.calls = 0;
        faults.failing_call++;
        faults.failed_to_wait = false;
        const bool is_reported = short_run(work, &log) != KARST_OK;
        assert_true(is_reported || faults.calls < faults.failing_call || faults.failed_to_wait);
    } while (faults.calls >= faults.failing_call);
    faults.failing_call = 0;
}

static void for_each_task(void (*check)(task *work), VkResult status) {
    faults = (fault_plan){.status = status, .skips_pixels = true};
    pane = open_glass();
    const host_buffer buffer = new_host_buffer(pane.device, 256);
    target = (karst_buffer_range){buffer.handle, 0, 256};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        check(tasks[i]);
    }
    free_host_buffer(pane.device, buffer);
    close_glass(pane);
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    for_each_task(fail_each_allocation, VK_SUCCESS);
}

TEST(each_call_that_lacks_memory_is_reported_and_leaks_nothing) {
    for_each_task(fail_each_vulkan_call, VK_ERROR_OUT_OF_DEVICE_MEMORY);
}

TEST(a_device_lost_at_any_point_is_reported_and_leaks_nothing) {
    for_each_task(fail_each_vulkan_call, VK_ERROR_DEVICE_LOST);
}

TEST(opening_a_device_survives_each_failed_allocation) {
    karst_result result = KARST_ERROR_MEMORY;
    for (size_t call = 1; result == KARST_ERROR_MEMORY; call++) {
        allocation_log log = {.failing_call = call};
        karst_device_desc desc = validated_desc();
        desc.allocator = logging_allocator(&log);
        karst_device *opened;
        result = karst_device_create(&desc, &opened, NULL);
        assert_int_equal(result, log.calls < call ? KARST_OK : KARST_ERROR_MEMORY);
        karst_device_destroy(opened);
        assert_int_equal(log.bytes, 0);
    }
}

TEST(a_scene_loses_no_mesh_to_a_failed_upload) {
    allocation_log log = {0};
    const karst_device_desc desc = {.allocator = logging_allocator(&log)};
    karst_device *wrapped;
    assert_ok(karst_device_wrap(&karst_device_get_info(device)->handles, &desc, &wrapped, NULL));
    karst_scene *scene = toy_scene(wrapped, (toy_world){rough_ground, .size = {128, 48, 128}});
    const karst_camera camera = camera_above(64, 100, 64);
    int failures = 0;
    for (karst_result result = KARST_OK; result != KARST_DONE;) {
        log.failing_call = result == KARST_OK ? log.calls + 1 : 0;
        result = karst_scene_load(scene, &camera, NULL);
        failures += result == KARST_ERROR_MEMORY;
    }
    assert_int_equal(failures, 4);
    assert_int_equal(karst_renderer_get_stats(karst_scene_get_renderer(scene)).chunks, 4);
    karst_scene_destroy(scene);
    karst_device_destroy(wrapped);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(each_failed_allocation_is_reported_and_leaks_nothing),
        DEVICE_TEST(each_call_that_lacks_memory_is_reported_and_leaks_nothing),
        DEVICE_TEST(a_device_lost_at_any_point_is_reported_and_leaks_nothing),
        DEVICE_TEST(opening_a_device_survives_each_failed_allocation),
        DEVICE_TEST(a_scene_loses_no_mesh_to_a_failed_upload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

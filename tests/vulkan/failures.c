// Failures of the host's allocator and of Vulkan. The linker sends the library's calls through
// here.
#include "support/allocator.h"
#include "vulkan/rig.h"

static size_t call_count, failing_call;
static karst_buffer_range target;

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names.
#define FAILING(name, parameters, arguments)                                                       \
    VkResult __real_##name parameters;                                                             \
    VkResult __wrap_##name parameters;                                                             \
    VkResult __wrap_##name parameters {                                                            \
        return ++call_count == failing_call ? VK_ERROR_OUT_OF_DEVICE_MEMORY                        \
                                            : __real_##name arguments;                             \
    }
#define FAILING_CREATION(name, Info, Handle)                                                       \
    FAILING(name, (VkDevice a, const Info *b, const VkAllocationCallbacks *c, Handle *d),          \
            (a, b, c, d))

FAILING_CREATION(vkAllocateMemory, VkMemoryAllocateInfo, VkDeviceMemory)
FAILING_CREATION(vkCreateBuffer, VkBufferCreateInfo, VkBuffer)
FAILING_CREATION(vkCreateImage, VkImageCreateInfo, VkImage)
FAILING_CREATION(vkCreateImageView, VkImageViewCreateInfo, VkImageView)
FAILING_CREATION(vkCreateDescriptorPool, VkDescriptorPoolCreateInfo, VkDescriptorPool)
FAILING_CREATION(vkCreateShaderModule, VkShaderModuleCreateInfo, VkShaderModule)
FAILING(vkQueueSubmit, (VkQueue a, uint32_t b, const VkSubmitInfo *c, VkFence d), (a, b, c, d))
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

static karst_result draw_a_floor(karst_renderer *renderer, karst_picture *picture,
                                 karst_error *error) {
    // Glass in two planes has to be sorted.
    karst_quad_mesh mesh = floor_mesh(65, KARST_GLASS);
    mesh.clear[KARST_SIDE_POS_Y].translucent = 2 * KARST_CHUNK_SIZE;
    const karst_camera camera = camera_above(32, 4, 4);
    karst_frame frame;
    const karst_rgba *pixels;
    karst_result result = set_blocks(renderer, (karst_chunk_id){0}, &mesh, error);
    result = result ? result : karst_picture_begin(picture, &frame, error);
    result = result ? result : karst_renderer_draw(renderer, &frame, &camera, NULL, error);
    return result ? result : karst_picture_end(picture, &pixels, error);
}

static karst_result draw_blocks(karst_device *owner, karst_error *error) {
    karst_renderer *renderer = NULL;
    karst_picture *picture = NULL;
    karst_result result = karst_renderer_create(owner, NULL, NULL, &renderer, error);
    result = result ? result : karst_picture_create(owner, 16, 16, 4, &picture, error);
    result = result ? result : draw_a_floor(renderer, picture, error);
    karst_picture_destroy(picture);
    karst_renderer_destroy(renderer);
    return result;
}

// A step that fails is tried again, which must leave nothing missing.
static karst_result mesh_in_a_renderer(karst_device *owner, karst_error *error) {
    karst_renderer *renderer;
    karst_result result = karst_renderer_create(owner, NULL, NULL, &renderer, error);
    if (result != KARST_OK) {
        return result;
    }
    karst_event event = level_ground((karst_chunk_id){0}, 9, RED);
    event.packed = floor_mesh(1, KARST_SAND);
    result = karst_renderer_apply(renderer, &event, error);
    if (result != KARST_OK) {
        assert_ok(karst_renderer_apply(renderer, &event, NULL));
    }
    result = result ? result : karst_renderer_finish(renderer, error);
    assert_ok(karst_renderer_finish(renderer, NULL));
    assert_int_equal(karst_renderer_get_stats(renderer).triangles, 2 * (64 + 64 * 64));
    karst_renderer_destroy(renderer);
    return result;
}

static karst_result mesh_alone(karst_device *owner, karst_error *error) {
    const karst_ground_input input = level_ground((karst_chunk_id){0}, 9, RED).ground;
    const karst_grid grid = {{.size = {2, 2, 2}, .step = 1}, (karst_ground[8]){KARST_GROUND_AIR}};
    karst_gpu_mesher *mesher = NULL;
    karst_smooth_triangles mesh;
    karst_result result = karst_gpu_mesher_create(owner, &mesher, error);
    result = result ? result : karst_gpu_mesh_ground(mesher, &input, &mesh, error);
    result = result ? result
                    : karst_gpu_mesh_grid(mesher, &grid, KARST_DEFAULT_ISO, target,
                                          &(karst_buffer_mesh){0}, error);
    karst_gpu_mesher_destroy(mesher);
    return result;
}

typedef karst_result task(karst_device *owner, karst_error *error);
static task *const tasks[] = {draw_blocks, mesh_in_a_renderer, mesh_alone};

// Says whether it got to the end.
static bool short_run(task *work, allocation_log *log) {
    const karst_device_desc desc = {.flags = KARST_DEVICE_ALWAYS_STAGE,
                                    .allocator = logging_allocator(log)};
    karst_device *wrapped = NULL;
    karst_error error = {0};
    karst_result result =
        karst_device_wrap(&karst_device_get_info(device)->handles, &desc, &wrapped, &error);
    result = result ? result : work(wrapped, &error);
    karst_device_destroy(wrapped);
    assert_int_equal(log->bytes, 0);
    if (result != KARST_OK) {
        assert_fails(result, KARST_ERROR_MEMORY, error, "memory");
    }
    return result == KARST_OK;
}

static void fail_each_allocation(task *work) {
    allocation_log log = {.failing_call = 1};
    while (!short_run(work, &log)) {
        log.calls = 0;
        log.failing_call++;
    }
    assert_int_equal(log.failing_call, log.calls + 1);
}

static void fail_each_vulkan_call(task *work) {
    allocation_log log = {0};
    call_count = 0;
    for (failing_call = 1; !short_run(work, &log); failing_call++) {
        call_count = 0;
    }
    assert_int_equal(failing_call, call_count + 1);
    failing_call = 0;
}

static void for_each_task(void (*check)(task *work)) {
    const host_buffer buffer = new_host_buffer(device, 256);
    target = (karst_buffer_range){buffer.handle, 0, 256};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        check(tasks[i]);
    }
    free_host_buffer(device, buffer);
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    for_each_task(fail_each_allocation);
}

TEST(each_failed_vulkan_call_is_reported_and_leaks_nothing) {
    for_each_task(fail_each_vulkan_call);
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
        DEVICE_TEST(each_failed_vulkan_call_is_reported_and_leaks_nothing),
        DEVICE_TEST(opening_a_device_survives_each_failed_allocation),
        DEVICE_TEST(a_scene_loses_no_mesh_to_a_failed_upload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

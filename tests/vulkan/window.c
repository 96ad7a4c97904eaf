// A real window. The linker sends two calls through here, to answer as other drivers may.
#include "vulkan/glass.h"

static int stale_acquisitions, stale_presentations, presentations;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
__typeof__(vkAcquireNextImageKHR) __real_vkAcquireNextImageKHR, __wrap_vkAcquireNextImageKHR;
__typeof__(vkQueuePresentKHR) __real_vkQueuePresentKHR, __wrap_vkQueuePresentKHR;

VkResult __wrap_vkAcquireNextImageKHR(VkDevice owner, VkSwapchainKHR chain, uint64_t timeout,
                                      VkSemaphore semaphore, VkFence fence, uint32_t *index) {
    if (stale_acquisitions > 0) {
        stale_acquisitions--;
        return VK_ERROR_OUT_OF_DATE_KHR;
    }
    return __real_vkAcquireNextImageKHR(owner, chain, timeout, semaphore, fence, index);
}

VkResult __wrap_vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info) {
    const VkResult status = __real_vkQueuePresentKHR(queue, info);
    return ++presentations <= stale_presentations ? VK_ERROR_OUT_OF_DATE_KHR : status;
}
// NOLINTEND(bugprone-reserved-identifier)

// Replaces the mesh too, so that uploads meet frames in flight.
static void show_frames(karst_window *window, karst_renderer *renderer, uint32_t width,
                        uint32_t height) {
    const karst_camera camera = camera_above(32, 40, 32);
    for (uint32_t i = 1; i <= 6; i++) {
        const karst_quad_mesh mesh = floor_mesh(8 * i, KARST_BRICK);
        assert_ok(set_blocks(renderer, (karst_chunk_id){0}, &mesh, NULL));
        karst_frame frame;
        assert_ok(karst_window_begin(window, width, height, &frame, NULL));
        assert_int_equal(frame.width, width);
        assert_int_equal(frame.height, height);
        assert_ok(karst_renderer_draw(renderer, &frame, &camera, NULL, NULL));
        assert_ok(karst_window_end(window, NULL));
    }
}

static void put_through_its_paces(GLFWwindow *pane, karst_window *window,
                                  karst_renderer *renderer) {
    presentations = stale_presentations = 0;
    glfwSetWindowSize(pane, 96, 64);
    show_frames(window, renderer, 96, 64);
    glfwSetWindowSize(pane, 50, 120);
    show_frames(window, renderer, 50, 120);

    karst_frame frame;
    karst_error error;
    assert_int_equal(karst_window_begin(window, 0, 0, &frame, NULL), KARST_NOT_READY);
    assert_fails(karst_window_end(window, &error), KARST_ERROR_ARGUMENT, error, "no frame");
    stale_acquisitions = 3;
    assert_int_equal(karst_window_begin(window, 50, 120, &frame, NULL), KARST_NOT_READY);
    stale_presentations = presentations + 2;
    show_frames(window, renderer, 50, 120);
    assert_int_equal(presentations, 18);
    // A host may give up in the middle of a frame.
    assert_ok(karst_window_begin(window, 50, 120, &frame, NULL));
}

TEST(a_window_follows_resizing_minimising_and_stale_swapchains) {
    const glass pane = open_glass();
    karst_renderer *renderer;
    assert_ok(karst_renderer_create(pane.device, NULL, NULL, &renderer, NULL));
    karst_window *window;
    karst_error error;
    assert_fails(karst_window_create(device, pane.surface, 1, &window, &error),
                 KARST_ERROR_ARGUMENT, error, "without extensions");
    for (uint32_t samples = 1; samples <= 4; samples *= 4) {
        assert_ok(karst_window_create(pane.device, pane.surface, samples, &window, NULL));
        put_through_its_paces(pane.window, window, renderer);
        karst_window_destroy(window);
    }
    karst_renderer_destroy(renderer);
    close_glass(pane);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_window_follows_resizing_minimising_and_stale_swapchains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

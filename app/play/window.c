#include "play/window.h"

static karst_result glfw_failure(const char *what, karst_error *error) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return karst_fail(error, KARST_ERROR_DEVICE, "%s (%s); 'karst render' draws without a window",
                      what, cause ? cause : "no cause given");
}

karst_result window_connect(window *w, karst_error *error) {
    if (!glfwInit()) {
        return glfw_failure("there is no display to open a window on", error);
    }
    karst_device_desc desc = {.can_present = glfwGetPhysicalDevicePresentationSupport};
    desc.instance_extensions = glfwGetRequiredInstanceExtensions(&desc.instance_extension_count);
    if (!desc.instance_extensions) {
        return glfw_failure("no Vulkan driver can draw in a window", error);
    }
    return karst_device_create(&desc, &w->device, error);
}

static VkInstance instance_of(const window *w) {
    return karst_device_get_info(w->device)->handles.instance;
}

karst_result window_open(window *w, uint32_t width, uint32_t height, uint32_t samples,
                         karst_error *error) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    w->glfw = glfwCreateWindow((int)width, (int)height, "Karst", NULL, NULL);
    if (!w->glfw || glfwCreateWindowSurface(instance_of(w), w->glfw, NULL, &w->surface)) {
        return glfw_failure("cannot open a window", error);
    }
    return karst_window_create(w->device, w->surface, samples, &w->target, error);
}

void window_end_frames(window *w) {
    karst_window_destroy(w->target);
    w->target = NULL;
}

void window_close(window *w) {
    if (w->surface) {
        vkDestroySurfaceKHR(instance_of(w), w->surface, NULL);
    }
    karst_device_destroy(w->device);
    glfwTerminate();
}

bool window_is_minimised(const window *w) {
    return glfwGetWindowAttrib(w->glfw, GLFW_ICONIFIED);
}

karst_result window_begin(window *w, karst_frame *frame, karst_error *error) {
    int width, height;
    glfwGetFramebufferSize(w->glfw, &width, &height);
    return karst_window_begin(w->target, (uint32_t)width, (uint32_t)height, frame, error);
}

#include "vulkan/glass.h"

static VkInstance instance_of(glass pane) {
    return karst_device_get_info(pane.device)->handles.instance;
}

glass open_glass(void) {
    assert_true(glfwInit());
    karst_device_desc desc = validated_desc();
    desc.flags |= KARST_DEVICE_ALWAYS_STAGE;
    desc.instance_extensions = glfwGetRequiredInstanceExtensions(&desc.instance_extension_count);
    desc.can_present = glfwGetPhysicalDevicePresentationSupport;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glass pane = {.window = glfwCreateWindow(64, 64, "test", NULL, NULL)};
    assert_ok(karst_device_create(&desc, &pane.device, NULL));
    assert_ok(glfwCreateWindowSurface(instance_of(pane), pane.window, NULL, &pane.surface));
    return pane;
}

void close_glass(glass pane) {
    vkDestroySurfaceKHR(instance_of(pane), pane.surface, NULL);
    karst_device_destroy(pane.device);
    glfwTerminate();
}

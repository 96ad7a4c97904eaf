// Flies over endless terrain in a window. An argument ends the flight after that many seconds.
#include <karst/vulkan.h>

#include <GLFW/glfw3.h> // After Vulkan's header, so that it declares its Vulkan functions.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static karst_error error;

static karst_result must(karst_result result) {
    if (result < 0) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    return result;
}

static void draw(karst_scene *scene, karst_window *window, GLFWwindow *glfw) {
    const double z = -20 * glfwGetTime();
    const karst_camera camera =
        karst_camera_look_at((karst_vec3){0, 140, z}, (karst_vec3){0, 100, z - 200});
    must(karst_scene_update(scene, &camera, &error));

    int width, height;
    karst_frame frame;
    glfwGetFramebufferSize(glfw, &width, &height);
    if (must(karst_window_begin(window, (uint32_t)width, (uint32_t)height, &frame, &error)) ==
        KARST_OK) {
        must(karst_scene_draw(scene, &frame, NULL, &error));
        must(karst_window_end(window, &error));
    }
}

int main(int argc, char **argv) {
    const double seconds = argc > 1 ? strtod(argv[1], NULL) : INFINITY;
    if (!glfwInit()) {
        must(karst_fail(&error, KARST_ERROR_SYSTEM, "there is no display"));
    }
    karst_device_desc desc = {.can_present = glfwGetPhysicalDevicePresentationSupport};
    desc.instance_extensions = glfwGetRequiredInstanceExtensions(&desc.instance_extension_count);
    karst_device *device;
    must(karst_device_create(&desc, &device, &error));

    VkInstance instance = karst_device_get_info(device)->handles.instance;
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow *glfw = glfwCreateWindow(960, 540, "Terrain", NULL, NULL);
    if (!glfw || glfwCreateWindowSurface(instance, glfw, NULL, &surface) != VK_SUCCESS) {
        must(karst_fail(&error, KARST_ERROR_SYSTEM, "cannot open a window"));
    }
    karst_window *window;
    karst_scene *scene;
    must(karst_window_create(device, surface, 1, &window, &error));
    must(karst_scene_create(device, NULL, NULL, &scene, &error));

    do {
        glfwPollEvents();
        draw(scene, window, glfw);
    } while (!glfwWindowShouldClose(glfw) && glfwGetTime() < seconds);

    karst_scene_destroy(scene);
    karst_window_destroy(window);
    vkDestroySurfaceKHR(instance, surface, NULL);
    karst_device_destroy(device);
    glfwTerminate();
    return 0;
}

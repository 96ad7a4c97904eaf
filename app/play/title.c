#include "play/title.h"

#include <stdio.h>

#define REWRITE_SECONDS 0.2

void title_update(title *t, GLFWwindow *glfw, double seconds, pose eye, const char *label,
                  karst_scene *scene) {
    t->frames++;
    t->seconds += seconds;
    if (t->seconds < REWRITE_SECONDS) {
        return;
    }
    const bool is_loading = karst_world_get_stats(karst_scene_get_world(scene)).pending ||
                            karst_renderer_get_stats(karst_scene_get_renderer(scene)).pending;
    char text[256];
    snprintf(text, sizeof text, "Karst | %.0f fps | at %.1f,%.1f,%.1f | yaw %.0f pitch %.0f%s%s",
             t->frames / t->seconds, eye.position.x, eye.position.y, eye.position.z,
             eye.facing.yaw / DEGREE, eye.facing.pitch / DEGREE, label,
             is_loading ? " | loading" : "");
    glfwSetWindowTitle(glfw, text);
    *t = (title){0};
}

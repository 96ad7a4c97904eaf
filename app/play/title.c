#include "play/title.h"

#include <stdio.h>

#define REWRITE_SECONDS 0.2

void title_update(title *t, GLFWwindow *glfw, double seconds, pose eye, const karst_world *world) {
    t->frames++;
    t->seconds += seconds;
    if (t->seconds < REWRITE_SECONDS) {
        return;
    }
    char text[160];
    snprintf(text, sizeof text, "Karst | %.0f fps | at %.1f,%.1f,%.1f | yaw %.0f pitch %.0f%s",
             t->frames / t->seconds, eye.position.x, eye.position.y, eye.position.z,
             eye.facing.yaw / DEGREE, eye.facing.pitch / DEGREE,
             karst_world_get_stats(world).pending ? " | loading" : "");
    glfwSetWindowTitle(glfw, text);
    *t = (title){0};
}

#include "play/input.h"

#define TURN_PER_PIXEL (0.15 * DEGREE)

static void set_looking(input *in, bool looking) {
    if (looking != in->looking) {
        in->looking = looking;
        glfwSetInputMode(in->glfw, GLFW_CURSOR,
                         looking ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        // Turns count from here, or the view would jump by the free cursor's travel.
        glfwGetCursorPos(in->glfw, &in->cursor_x, &in->cursor_y);
    }
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    (void)modifiers;
    input *in = glfwGetWindowUserPointer(glfw);
    if (action == GLFW_PRESS && key == GLFW_KEY_ESCAPE) {
        glfwSetWindowShouldClose(glfw, GLFW_TRUE);
    } else if (action == GLFW_PRESS && key == GLFW_KEY_B) {
        in->cursor_locked = !in->cursor_locked;
        set_looking(in, in->cursor_locked);
    } else if (action != GLFW_RELEASE) {
        in->change.generator += action == GLFW_PRESS && key == GLFW_KEY_G;
        in->change.seed += (key == GLFW_KEY_RIGHT) - (key == GLFW_KEY_LEFT);
        in->change.amplitude += (key == GLFW_KEY_UP) - (key == GLFW_KEY_DOWN);
    }
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers) {
    (void)modifiers;
    input *in = glfwGetWindowUserPointer(glfw);
    if (button == GLFW_MOUSE_BUTTON_RIGHT) {
        set_looking(in, in->cursor_locked || action == GLFW_PRESS);
    }
}

static void on_cursor(GLFWwindow *glfw, double x, double y) {
    input *in = glfwGetWindowUserPointer(glfw);
    if (in->looking) {
        in->turn.yaw += (x - in->cursor_x) * TURN_PER_PIXEL;
        in->turn.pitch -= (y - in->cursor_y) * TURN_PER_PIXEL;
        in->cursor_x = x;
        in->cursor_y = y;
    }
}

void input_attach(input *in, GLFWwindow *glfw) {
    *in = (input){.glfw = glfw};
    glfwSetWindowUserPointer(glfw, in);
    glfwSetKeyCallback(glfw, on_key);
    glfwSetMouseButtonCallback(glfw, on_button);
    glfwSetCursorPosCallback(glfw, on_cursor);
    glfwSetInputMode(glfw, GLFW_STICKY_KEYS, GLFW_TRUE); // A tap between two frames still counts.
    if (glfwRawMouseMotionSupported()) {
        glfwSetInputMode(glfw, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    }
}

static int held(const input *in, int key) {
    return glfwGetKey(in->glfw, key) == GLFW_PRESS;
}

steering input_read(input *in) {
    const int shift = held(in, GLFW_KEY_LEFT_SHIFT) | held(in, GLFW_KEY_RIGHT_SHIFT);
    const steering wish = {
        .ahead = held(in, GLFW_KEY_W) - held(in, GLFW_KEY_S),
        .right = held(in, GLFW_KEY_D) - held(in, GLFW_KEY_A),
        .up = held(in, GLFW_KEY_SPACE) - shift,
        .fast = held(in, GLFW_KEY_LEFT_CONTROL) | held(in, GLFW_KEY_RIGHT_CONTROL),
        .turn = in->turn,
    };
    in->turn = (heading){0};
    return wish;
}

tweak input_read_tweak(input *in) {
    const tweak change = in->change;
    in->change = (tweak){0};
    return change;
}

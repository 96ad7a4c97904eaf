#include "play/input.h"

#include "names.h"
#include "play/game/building.h"

#define TURN_PER_PIXEL (0.15 * DEGREE)
#define HOURS_PER_PRESS 0.5

static const struct {
    int key;
    motion motion;
} held_keys[] = {
    {GLFW_KEY_W, MOTION_AHEAD},
    {GLFW_KEY_S, MOTION_BACK},
    {GLFW_KEY_A, MOTION_LEFT},
    {GLFW_KEY_D, MOTION_RIGHT},
    {GLFW_KEY_SPACE, MOTION_UP},
    {GLFW_KEY_LEFT_SHIFT, MOTION_DOWN},
    {GLFW_KEY_RIGHT_SHIFT, MOTION_DOWN},
    {GLFW_KEY_LEFT_CONTROL, MOTION_FAST},
    {GLFW_KEY_RIGHT_CONTROL, MOTION_FAST},
};

static void set_looking(input *in, bool looking) {
    if (looking != in->looking) {
        in->looking = looking;
        glfwSetInputMode(in->glfw, GLFW_CURSOR,
                         looking ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        // Turns count from here, or the view would jump by the free cursor's travel.
        glfwGetCursorPos(in->glfw, &in->cursor_x, &in->cursor_y);
    }
}

static void toggle_cursor(input *in) {
    in->cursor_locked = !in->cursor_locked;
    set_looking(in, in->cursor_locked);
}

// Keys that act once for each press.
static void press(input *in, int key) {
    game *g = in->game;
    // clang-format off
    switch (key) {
    case GLFW_KEY_ESCAPE: glfwSetWindowShouldClose(in->glfw, GLFW_TRUE); break;
    case GLFW_KEY_B:      toggle_cursor(in); break;
    case GLFW_KEY_C:      g->is_frozen = !g->is_frozen; break;
    case GLFW_KEY_F:      player_toggle_flight(&g->player); break;
    case GLFW_KEY_G:      in->asked.change.generator++; break;
    case GLFW_KEY_H:      g->shows_help = !g->shows_help; break;
    case GLFW_KEY_O:      player_hover(&g->player, g->places.overview); break;
    case GLFW_KEY_R:      game_go_to_start(g); break;
    case GLFW_KEY_T:      game_toggle_torch(g); break;
    case GLFW_KEY_TAB:    g->hides_interface = !g->hides_interface; break;
    case GLFW_KEY_F1:     g->shows_debug = !g->shows_debug; break;
    case GLFW_KEY_F2:     game_toggle_person(g); break;
    case GLFW_KEY_F12:    in->asked.screenshot = true; break;
    default:              break;
    }
    // clang-format on
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) {
        hotbar_choose(&g->hotbar, key - GLFW_KEY_1); // 0 comes round to the last.
    }
}

// Keys that repeat while they are held.
static void type(input *in, int key) {
    game *g = in->game;
    // clang-format off
    switch (key) {
    case GLFW_KEY_Z:             building_undo(g); break;
    case GLFW_KEY_Y:             building_redo(g); break;
    case GLFW_KEY_Q:             hotbar_vary(&g->hotbar, -1); break;
    case GLFW_KEY_E:             hotbar_vary(&g->hotbar, 1); break;
    case GLFW_KEY_MINUS:         hotbar_resize(&g->hotbar, -1); break;
    case GLFW_KEY_EQUAL:         hotbar_resize(&g->hotbar, 1); break;
    case GLFW_KEY_LEFT_BRACKET:  game_pass_time(g, -HOURS_PER_PRESS); break;
    case GLFW_KEY_RIGHT_BRACKET: game_pass_time(g, HOURS_PER_PRESS); break;
    case GLFW_KEY_LEFT:          in->asked.change.seed--; break;
    case GLFW_KEY_RIGHT:         in->asked.change.seed++; break;
    case GLFW_KEY_DOWN:          in->asked.change.amplitude--; break;
    case GLFW_KEY_UP:            in->asked.change.amplitude++; break;
    default:                     break;
    }
    // clang-format on
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    (void)modifiers;
    input *in = glfwGetWindowUserPointer(glfw);
    in->asked.title = true;
    for (size_t i = 0; i < COUNT_OF(held_keys); i++) {
        if (key == held_keys[i].key && action != GLFW_REPEAT) {
            game_hold(in->game, held_keys[i].motion, action == GLFW_PRESS);
        }
    }
    if (action == GLFW_PRESS) {
        press(in, key);
    }
    if (action != GLFW_RELEASE) {
        type(in, key);
    }
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers) {
    (void)modifiers;
    input *in = glfwGetWindowUserPointer(glfw);
    game *g = in->game;
    in->asked.title = true;
    const hand which = button == GLFW_MOUSE_BUTTON_LEFT    ? HAND_REMOVE
                       : button == GLFW_MOUSE_BUTTON_RIGHT ? HAND_USE
                                                           : HAND_NONE;
    if (action == GLFW_RELEASE) {
        building_release(g, which);
        set_looking(in, which == HAND_USE ? in->cursor_locked : in->looking);
    } else if (which == HAND_USE && !in->cursor_locked && g->player.mode == PLAYER_FLYING) {
        set_looking(in, true);
    } else if (which != HAND_NONE) {
        building_press(g, which);
    } else if (button == GLFW_MOUSE_BUTTON_MIDDLE) {
        building_pick(g);
    }
}

static void on_cursor(GLFWwindow *glfw, double x, double y) {
    input *in = glfwGetWindowUserPointer(glfw);
    if (in->looking && !in->has_entered) {
        player_turn(&in->game->player, (heading){(x - in->cursor_x) * TURN_PER_PIXEL,
                                                 (in->cursor_y - y) * TURN_PER_PIXEL});
    }
    in->has_entered = false;
    in->cursor_x = x;
    in->cursor_y = y;
}

static void on_enter(GLFWwindow *glfw, int has_entered) {
    input *in = glfwGetWindowUserPointer(glfw);
    in->has_entered = has_entered;
}

static void on_wheel(GLFWwindow *glfw, double x, double y) {
    (void)x;
    input *in = glfwGetWindowUserPointer(glfw);
    in->asked.title = true;
    double notches;
    in->wheel = modf(in->wheel + y, &notches);
    hotbar_choose(&in->game->hotbar, in->game->hotbar.chosen - (int)notches);
}

void input_attach(input *in, GLFWwindow *glfw, game *g) {
    *in = (input){.glfw = glfw, .game = g};
    glfwSetWindowUserPointer(glfw, in);
    glfwSetKeyCallback(glfw, on_key);
    glfwSetMouseButtonCallback(glfw, on_button);
    glfwSetCursorPosCallback(glfw, on_cursor);
    glfwSetCursorEnterCallback(glfw, on_enter);
    glfwSetScrollCallback(glfw, on_wheel);
    if (glfwRawMouseMotionSupported()) {
        glfwSetInputMode(glfw, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    }
    toggle_cursor(in);
}

requests input_take_requests(input *in) {
    const requests asked = in->asked;
    in->asked = (requests){0};
    in->has_entered = false;
    return asked;
}

// Each control of karst play, and its effect in the title or on the screen.
#include "harness/window.h"
#include "play/game/player.h"

#define PLAIN "--generator hills --amplitude 0 --view-distance 64"
// In flight, 8 voxels over a plain, facing -Z and 45 degrees down.
#define HOVERING PLAIN " --camera 0.5,32,0.3 --look-at 0.5,24,-7.7"

static void open_standing(const char *arguments) {
    open_game(arguments);
    WAIT_UNTIL(title_has("standing") && !title_has("loading"));
}

static void press_for(const char *input, const char *words) {
    assert_false(title_has(words));
    xdotool("%s", input);
    WAIT_UNTIL(title_has(words));
}

static karst_vec3 level_way(double degrees_from_ahead) {
    return heading_forward((heading){(read_title().facing.yaw + degrees_from_ahead) * DEGREE, 0});
}

static void move_each_way(void) {
    move_with("w", level_way(0));
    move_with("d", level_way(90));
    move_with("s", level_way(180));
    move_with("a", level_way(270));
}

static double distance_from(karst_vec3 point) {
    return vec3_length(vec3_between(point, read_title().position));
}

// Long enough for the player to show that they are moving, at any frame rate.
static void let_steps_pass(void) {
    catch_up();
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    catch_up();
}

static karst_vec3 come_to_rest(void) {
    karst_vec3 before;
    do {
        before = read_title().position;
        let_steps_pass();
    } while (distance_from(before) > 0);
    return before;
}

TEST(the_player_starts_on_the_ground_and_walks_runs_jumps_freezes_and_flies) {
    open_standing(PLAIN);
    const karst_vec3 start = read_title().position;
    assert_float_equal(start.y, (24 + EYE_HEIGHT), 0.1);
    move_each_way();
    press_for("keydown w keydown Control_L", "running");
    xdotool("keyup Control_L");
    WAIT_UNTIL(title_has("standing"));
    xdotool("keyup w");
    move_with("space", (karst_vec3){0, 1, 0});

    press_for("key c", "frozen");
    const karst_vec3 frozen = come_to_rest();
    xdotool("keydown w keydown space");
    let_steps_pass();
    assert_true(distance_from(frozen) == 0);
    xdotool("keyup w keyup space key c");
    move_with("w", level_way(0));

    press_for("key f", "flying");
    move_with("space", (karst_vec3){0, 1, 0});
    move_with("space", (karst_vec3){0, 1, 0});
    move_each_way();
    move_with("Shift_L", (karst_vec3){0, -1, 0});
    press_for("key f", "standing");
    press_for("key o", "flying");
    press_for("key r", "standing");
    assert_true(distance_from(start) == 0);
    quit_silently();
}

static void assert_only_ctrl_flies_through_the_ground(void) {
    WAIT_UNTIL(!title_has("loading"));
    xdotool("keydown Shift_L");
    WAIT_UNTIL(read_title().position.y < 26);
    assert_float_equal(come_to_rest().y, (24 + EYE_HEIGHT), 0.1);
    xdotool("keydown Control_L");
    WAIT_UNTIL(read_title().position.y < 20);
    xdotool("keyup Control_L keyup Shift_L");
}

static heading turn_of_mouse(void) {
    catch_up();
    const heading before = read_title().facing;
    xdotool("mousemove_relative 40 20");
    catch_up();
    const heading after = read_title().facing;
    return (heading){remainder(after.yaw - before.yaw, 360), after.pitch - before.pitch};
}

static void assert_mouse_looks(void) {
    const heading turn = turn_of_mouse();
    assert_in_range(turn.yaw, 3, 15);
    assert_in_range(-turn.pitch, 1, 8);
}

static void assert_mouse_is_free(void) {
    const heading turn = turn_of_mouse();
    assert_true(turn.yaw == 0 && turn.pitch == 0);
}

static void assert_b_frees_the_mouse_and_the_right_button_then_looks(void) {
    assert_mouse_looks();
    xdotool("key b");
    catch_up();
    xdotool("mousemove --window %ld 10 10", window_id);
    assert_mouse_is_free();
    xdotool("mousedown 3");
    assert_mouse_looks();
    xdotool("mouseup 3");
    assert_mouse_is_free();
    assert_true(title_has("facing grass"));
    xdotool("key b");
    assert_mouse_looks();
}

// A slow machine may see a click as a held button, so only what any number of dabs does is checked.
TEST(clicks_place_remove_and_pick_blocks_and_keys_undo_and_redo) {
    open_game(HOVERING);
    WAIT_UNTIL(title_has("facing grass 0,23,-8"));
    press_for("click 3", "facing brick");
    press_for("key z", "facing grass 0,23,-8");
    press_for("key y", "facing brick");
    xdotool("key z click 1");
    WAIT_UNTIL(!title_has("facing brick") && !title_has("0,23,-8"));
    press_for("key z", "facing grass 0,23,-8");
    press_for("click 2", "holding grass");

    xdotool("key g");
    WAIT_UNTIL(has_said("would lose your edits"));
    assert_true(title_has("hills seed 0"));

    xdotool("key f mousemove_relative 0 900");
    WAIT_UNTIL(title_has("standing") && title_has("pitch -90"));
    xdotool("key 2 click 3");
    WAIT_UNTIL(has_said("You are in the way"));
    assert_true(title_has("facing grass 0,23,0"));
    quit_silently();
}

static void assert_keys_and_the_wheel_choose_what_is_held(void) {
    static const char *const steps[][2] = {{"key 2", "glass"},
                                           {"key 3", "planks"},
                                           {"key 4", "lamp"},
                                           {"key e", "red lamp"},
                                           {"key 5", "blue lamp"},
                                           {"key q", "green lamp"},
                                           {"key 6", "add dirt"},
                                           {"key e", "add grass"},
                                           {"key 7", "dig, radius 3"},
                                           {"key equal", "dig, radius 4"},
                                           {"key minus", "dig, radius 3"},
                                           {"key 8", "smooth"},
                                           {"key 9", "flatten"},
                                           {"key 0", "paint sand"},
                                           {"click 5", "brick"},
                                           {"click 4", "paint"},
                                           {"key 1", "brick"}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        char words[64];
        snprintf(words, sizeof words, "holding %s", steps[i][1]);
        press_for(steps[i][0], words);
    }
}

// One launch serves all three, since under sanitizers a launch is most of a short test.
TEST(in_flight_the_player_chooses_tools_looks_about_and_passes_through_the_ground) {
    open_game(HOVERING);
    assert_keys_and_the_wheel_choose_what_is_held();
    assert_b_frees_the_mouse_and_the_right_button_then_looks();
    assert_only_ctrl_flies_through_the_ground();
    quit_silently();
}

static bool faces_ground_at(double least, double most) {
    const double height = title_has("ground 0,") ? title_number("ground 0,") : NAN;
    return height >= least && height <= most;
}

static void stroke_until_ground_at(const char *input, double least, double most) {
    assert_false(faces_ground_at(least, most));
    xdotool("%s", input);
    WAIT_UNTIL(faces_ground_at(least, most));
    xdotool("mouseup 1 mouseup 3");
    catch_up();
}

TEST(brushes_shape_and_paint_smooth_ground_and_a_held_stroke_is_undone_whole) {
    open_game(PLAIN " --terrain smooth --camera 0.5,44,0.5 --look-at 0.5,0,0.5");
    WAIT_UNTIL(faces_ground_at(23, 23));
    stroke_until_ground_at("mousedown 1", -99, 19);
    stroke_until_ground_at("key z", 23, 23);
    stroke_until_ground_at("key 7 mousedown 3", -99, 21);
    stroke_until_ground_at("key z", 23, 23);
    press_for("key 0 click 3", "facing sand ground");

    // A mound, worn down again.
    stroke_until_ground_at("key 6 click 3", 25, 41);
    stroke_until_ground_at("key 8 equal equal mousedown 3", 0, title_number("ground 0,") - 1);
    stroke_until_ground_at("key z z", 23, 23);

    // A spire stops short of the player.
    xdotool("key 6 minus minus mousedown 3");
    WAIT_UNTIL(faces_ground_at(39, 41));
    let_steps_pass();
    assert_true(faces_ground_at(39, 41));
    stroke_until_ground_at("key z", 23, 23);

    // From the plain, flattening fills a pit to the plain's height.
    stroke_until_ground_at("key minus minus 7 click 3", -99, 22);
    xdotool("key equal equal equal equal equal 9 mousemove_relative -- 0 -100");
    WAIT_UNTIL(faces_ground_at(23, 23));
    xdotool("mousedown 3");
    let_steps_pass();
    press_for("mousemove_relative 0 300", "pitch -90");
    WAIT_UNTIL(faces_ground_at(23, 23));
    xdotool("mouseup 3");
    quit_silently();
}

static bool is_white(karst_rgba c) {
    return c.r > 235 && c.g > 235 && c.b > 235;
}

static bool is_panel(karst_rgba c) {
    return c.r < 90 && c.g < 100 && c.b < 110 && c.b + 20 > c.g;
}

static bool is_suit(karst_rgba c) {
    return c.r > 110 && c.r > 2 * c.g && c.g > 2 * c.b;
}

static bool is_border(karst_rgba c) {
    return c.r > 240 && c.g < 90 && c.b > 240;
}

static bool is_lit_grass(karst_rgba c) {
    return c.g > 70 && c.g >= c.r && c.g > c.b + 30;
}

static bool is_outline(karst_rgba c) {
    return c.r < 40 && c.g > 150 && c.b > 230;
}

static bool is_dark(karst_rgba c) {
    return c.r < 100 && c.g < 100;
}

static bool outlines_the_middle(double least_width, double most_width) {
    const coverage lines = on_screen(is_outline);
    const double width = lines.right - lines.left;
    return lines.left < 0.51 && lines.right > 0.49 && lines.top < 0.51 && lines.bottom > 0.49 &&
           width > least_width && width < most_width;
}

static void assert_the_target_is_highlighted(void) {
    WAIT_UNTIL(outlines_the_middle(0.01, 0.1));
    xdotool("key 7");
    WAIT_UNTIL(outlines_the_middle(0.15, 0.6));
    xdotool("key 1 mousemove_relative -- 0 -200");
    WAIT_UNTIL(title_has("facing nothing") && on_screen(is_outline).area == 0);
    xdotool("mousemove_relative 0 200");
    WAIT_UNTIL(outlines_the_middle(0.01, 0.1));
}

static void assert_screenshots_show_the_game_and_replace_no_file(void) {
    run_ok("echo mine > karst-0002.png");
    xdotool("key F12");
    WAIT_UNTIL(has_said("Saved karst-0001.png"));
    xdotool("key F12");
    WAIT_UNTIL(has_said("Saved karst-0003.png"));
    const coverage grass = png_coverage("karst-0001.png", is_grass);
    assert_true(grass.width == 400 && grass.height == 240 && grass.area > 0.3);
    run_ok("grep -qx mine karst-0002.png");
}

// The ground is smooth, since a plain of blocks has too few quads for its wireframe to show.
TEST(keys_show_and_hide_the_interface_the_body_the_help_and_the_debug_view_and_take_pictures) {
    open_standing(PLAIN " --terrain smooth --resolution 400x240");
    assert_the_target_is_highlighted();
    WAIT_UNTIL(on_screen(is_panel).area > 0.03 && on_screen(is_white).area > 0.0002);
    xdotool("key Tab");
    WAIT_UNTIL(on_screen(is_panel).area < 0.005 && on_screen(is_white).area == 0);
    assert_true(on_screen(is_outline).area == 0);

    assert_true(on_screen(is_suit).area == 0);
    xdotool("key F2");
    WAIT_UNTIL(on_screen(is_suit).area > 0.003);
    move_each_way();
    assert_true(on_screen(is_suit).area > 0.003);
    xdotool("key F2");
    WAIT_UNTIL(on_screen(is_suit).area == 0);

    xdotool("key h");
    WAIT_UNTIL(on_screen(is_panel).area > 0.4);
    xdotool("key h");
    WAIT_UNTIL(on_screen(is_panel).area < 0.005);

    xdotool("key F1");
    WAIT_UNTIL(on_screen(is_border).area > 0.002 && on_screen(is_panel).area > 0.1);
    assert_true(on_screen(is_dark).bottom > 0.95); // Only the wireframe is dark below the figures.
    xdotool("key F1");
    WAIT_UNTIL(on_screen(is_border).area == 0 && on_screen(is_dark).area == 0);

    assert_screenshots_show_the_game_and_replace_no_file();
    quit_silently();
}

TEST(night_falls_and_the_torch_and_a_lamp_light_it) {
    open_game(PLAIN " --camera 0.5,26,0.5 --look-at 0.5,24,-3.5 --time 17");
    xdotool("key Tab");
    WAIT_UNTIL(title_has("17:00") && on_screen(is_lit_grass).area > 0.3);
    press_for("key --repeat 13 bracketright", "23:30");
    press_for("key bracketleft", "23:00");
    WAIT_UNTIL(on_screen(is_lit_grass).area < 0.02);
    xdotool("key t");
    WAIT_UNTIL(on_screen(is_lit_grass).area > 0.1);
    xdotool("key t");
    WAIT_UNTIL(on_screen(is_lit_grass).area < 0.02);
    xdotool("key 4 click 3");
    WAIT_UNTIL(on_screen(is_lit_grass).area > 0.1);
    quit_silently();
}

TEST(a_player_who_walks_off_a_map_is_put_back) {
    open_standing("--generator hills --amplitude 0 --size 8x32x8 --terrain smooth");
    xdotool("keydown w");
    WAIT_UNTIL(has_said("put back"));
    xdotool("keyup w");
    come_to_rest();
    assert_true(title_has("standing"));
    quit_silently();
}

int main(int argc, char **argv) {
    move_to_own_screen(argc, argv);
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_player_starts_on_the_ground_and_walks_runs_jumps_freezes_and_flies),
        GAME_TEST(clicks_place_remove_and_pick_blocks_and_keys_undo_and_redo),
        GAME_TEST(in_flight_the_player_chooses_tools_looks_about_and_passes_through_the_ground),
        GAME_TEST(brushes_shape_and_paint_smooth_ground_and_a_held_stroke_is_undone_whole),
        GAME_TEST(
            keys_show_and_hide_the_interface_the_body_the_help_and_the_debug_view_and_take_pictures),
        GAME_TEST(night_falls_and_the_torch_and_a_lamp_light_it),
        GAME_TEST(a_player_who_walks_off_a_map_is_put_back),
    };
    return cmocka_run_group_tests(tests, start_manager, stop_manager);
}

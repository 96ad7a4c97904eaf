// karst play, in a real window on a virtual screen. The tests read its state from the title.
#include "clock.h"
#include "harness/inputs.h"
#include "harness/picture.h"
#include "play/flight.h"

#include <signal.h>
#include <unistd.h>

// Flat, so that the same is in view wherever the camera flies. It starts facing -Z.
#define PLAIN "--amplitude 0 --view-distance 96 --camera 0,40,0 --look-at 0,30,-40"

static process manager, game;
static long window_id;

static bool find_window(void) {
    const outcome found = run("xdotool search --onlyvisible --name '^Karst .* fps'");
    window_id = strtol(found.out, NULL, 10);
    return window_id != 0;
}

static void open_game(const char *arguments) {
    game = start("exec karst play --resolution 320x180 %s", arguments);
    WAIT_UNTIL(find_window());
    run_ok("xdotool windowactivate --sync %ld mousemove --window %ld 100 90", window_id, window_id);
}

static outcome quit_game(void) {
    run_ok("xdotool key Escape");
    const outcome result = finish(&game);
    assert_int_equal(result.status, 0);
    assert_string_equal(strstr(result.err, "quit\n"), "quit\n"); // The end of the controls.
    return result;
}

// The validation layer reports on standard output.
static void quit_silently(void) {
    const outcome result = quit_game();
    assert_string_equal(result.out, "");
}

static double number_after(const char *word, char **text) {
    assert_contains(*text, word);
    return strtod(strstr(*text, word) + strlen(word), text);
}

// With the heading in degrees.
static pose read_title(void) {
    outcome title = run_ok("xdotool getwindowname %ld", window_id);
    char *text = title.out;
    pose eye;
    eye.position.x = number_after("| at", &text);
    eye.position.y = number_after(",", &text);
    eye.position.z = number_after(",", &text);
    eye.facing.yaw = number_after("yaw", &text);
    eye.facing.pitch = number_after("pitch", &text);
    return eye;
}

static double travel(karst_vec3 from, karst_vec3 direction) {
    return vec3_dot(vec3_between(from, read_title().position), direction);
}

static void fly(const char *key, karst_vec3 direction) {
    const karst_vec3 from = read_title().position;
    run_ok("xdotool keydown %s", key);
    WAIT_UNTIL(travel(from, direction) > 1);
    run_ok("xdotool keyup %s", key);
}

// Once the game has answered a later key, the title shows the effect of all input before that.
static heading settled_heading(void) {
    static double side = 1;
    side = -side;
    fly(side > 0 ? "space" : "Shift_L", (karst_vec3){0, side, 0});
    return read_title().facing;
}

static coverage screenshot(colour_test *test) {
    if (run("xwd -silent -nobdrs -id %ld -out shot.xwd", window_id).status != 0) {
        return (coverage){0}; // It is being mapped or resized.
    }
    return xwd_coverage("shot.xwd", test);
}

static bool shows_landscape(uint32_t width, uint32_t height) {
    const coverage grass = screenshot(is_grass);
    return grass.width == width && grass.height == height && grass.area > 0.2 && grass.right == 1 &&
           grass.bottom == 1 && screenshot(is_sky).area > 0.1;
}

TEST(terrain_shows_and_each_key_flies_its_way) {
    open_game(PLAIN);
    WAIT_UNTIL(shows_landscape(320, 180));
    fly("w", (karst_vec3){0, 0, -1});
    fly("d", (karst_vec3){1, 0, 0});
    fly("s", (karst_vec3){0, 0, 1});
    fly("a", (karst_vec3){-1, 0, 0});
    fly("Shift_L", (karst_vec3){0, -1, 0});
    fly("space", (karst_vec3){0, 1, 0});

    // Only with Ctrl can it go further than the time allows at twice its usual speed.
    const karst_vec3 from = read_title().position;
    const double pressed = clock_seconds();
    run_ok("xdotool keydown Control_L keydown d");
    WAIT_UNTIL(travel(from, (karst_vec3){1, 0, 0}) >
               2 * flight_speed(INFINITY) * (clock_seconds() - pressed + 0.5));
    run_ok("xdotool keyup d keyup Control_L");
    quit_silently();
}

static void assert_mouse_looks(void) {
    const heading before = settled_heading();
    run_ok("xdotool mousemove_relative 40 20");
    const heading after = settled_heading();
    assert_in_range(after.yaw - before.yaw, 3, 15);
    assert_in_range(before.pitch - after.pitch, 1, 8);
}

static void assert_mouse_is_free(void) {
    const heading before = settled_heading();
    run_ok("xdotool mousemove_relative 30 10");
    const heading after = settled_heading();
    assert_true(after.yaw == before.yaw && after.pitch == before.pitch);
}

TEST(the_mouse_looks_while_the_right_button_is_held_or_b_has_locked_it) {
    open_game(PLAIN);
    assert_mouse_is_free();
    run_ok("xdotool mousedown 3");
    assert_mouse_looks();
    run_ok("xdotool mouseup 3");
    assert_mouse_is_free();
    run_ok("xdotool key b");
    assert_mouse_looks();
    run_ok("xdotool key b");
    assert_mouse_is_free();
    quit_silently();
}

static double processor_seconds(void) {
    clockid_t clock;
    struct timespec used;
    assert_int_equal(clock_getcpuclockid(game.id, &clock), 0);
    assert_int_equal(clock_gettime(clock, &used), 0);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

static bool is_idle(void) {
    const double before = processor_seconds();
    nanosleep(&(struct timespec){.tv_nsec = 250000000}, NULL);
    return processor_seconds() - before < 0.002;
}

TEST(the_window_resizes_rests_while_minimised_and_comes_back) {
    open_game(PLAIN);
    run_ok("xdotool windowsize %ld 401 333", window_id);
    WAIT_UNTIL(shows_landscape(401, 333));
    run_ok("xdotool windowminimize --sync %ld", window_id);
    WAIT_UNTIL(is_idle());
    run_ok("xdotool windowactivate --sync %ld", window_id);
    WAIT_UNTIL(shows_landscape(401, 333));
    fly("w", (karst_vec3){0, 0, -1});
    run_ok("xdotool windowsize %ld 200 120", window_id);
    WAIT_UNTIL(shows_landscape(200, 120));
    quit_silently();
}

TEST(a_model_shows_and_stats_come_at_the_end) {
    open_game("model.vox --stats --threads 0");
    WAIT_UNTIL(screenshot(is_model).area > 0.05);
    const outcome result = quit_game();
    assert_true(number_of(&result, "triangles") > 0);
}

static bool has_built(const char *words) {
    const outcome title = run_ok("xdotool getwindowname %ld", window_id);
    return strstr(title.out, words) && !strstr(title.out, "loading");
}

// Presses a key, and waits until the title names the new terrain and the picture has changed.
static void rebuild(const char *key, const char *words) {
    const double before = screenshot(is_model).area;
    run_ok("xdotool key %s", key);
    WAIT_UNTIL(has_built(words));
    WAIT_UNTIL(screenshot(is_model).area > 0.02 && screenshot(is_model).area != before);
}

TEST(keys_change_generator_seed_and_amplitude_and_keep_the_camera_and_palette) {
    write_inputs();
    open_game(
        "--terrain smooth --generator ridged --size 96x64x96 --amplitude 20 --palette red.png "
        "--stats");
    run_ok("rm red.png");
    WAIT_UNTIL(has_built("ridged seed 0 amplitude 20"));
    const pose before = read_title();
    rebuild("g", "caves seed 0 amplitude 20");
    rebuild("g", "hills seed 0 amplitude 20");
    rebuild("Left", "hills seed 4294967295 amplitude 20");
    rebuild("Right Right", "hills seed 1 amplitude 20");
    rebuild("Down", "hills seed 1 amplitude 16");
    rebuild("Up Up", "hills seed 1 amplitude 25");
    const pose after = read_title();
    assert_memory_equal(&before, &after, sizeof before);
    const outcome played = quit_game();
    const outcome exported = run_ok(
        "karst export --terrain smooth --size 96x64x96 --seed 1 --amplitude 25 --stats -o a.glb");
    assert_int_equal(number_of(&played, "triangles"), number_of(&exported, "triangles"));
}

TEST(a_volume_shows_from_the_gpu_mesher_and_the_terrain_keys_leave_it_alone) {
    write_inputs();
    open_game(BALL " --mesher gpu --palette red.png");
    run_ok("xdotool key g Right Up");
    settled_heading();
    WAIT_UNTIL(screenshot(is_model).area > 0.01);
    assert_false(has_built("seed"));
    quit_silently();
}

static void kill_if_running(process *running) {
    if (running->id) {
        kill(running->id, SIGKILL);
        const outcome result = finish(running);
        fputs(result.err, stderr);
    }
}

static int leave_game(void **state) {
    kill_if_running(&game);
    return leave_folder(state);
}

static int start_manager(void **state) {
    with_validation(state);
    manager = start("exec openbox --sm-disable --config-file /dev/null > /dev/null 2>&1");
    WAIT_UNTIL(run("xdotool get_desktop").status == 0);
    return 0;
}

static int stop_manager(void **state) {
    (void)state;
    kill_if_running(&manager);
    return 0;
}

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, enter_folder, leave_game)

int main(int argc, char **argv) {
    if (argc == 1) { // Starts again on a screen of its own, so as never to type on a person's.
        execlp("xvfb-run", "xvfb-run", "-a", "-s", "-screen 0 1024x768x24 -noreset", argv[0],
               "inside", (char *)NULL);
        perror("xvfb-run");
        return 1;
    }
    const struct CMUnitTest tests[] = {
        GAME_TEST(terrain_shows_and_each_key_flies_its_way),
        GAME_TEST(the_mouse_looks_while_the_right_button_is_held_or_b_has_locked_it),
        GAME_TEST(the_window_resizes_rests_while_minimised_and_comes_back),
        GAME_TEST(a_model_shows_and_stats_come_at_the_end),
        GAME_TEST(keys_change_generator_seed_and_amplitude_and_keep_the_camera_and_palette),
        GAME_TEST(a_volume_shows_from_the_gpu_mesher_and_the_terrain_keys_leave_it_alone),
    };
    return cmocka_run_group_tests(tests, start_manager, stop_manager);
}

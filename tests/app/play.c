// The window of karst play: its size, its sources, and the keys that change the terrain.
#include "harness/inputs.h"
#include "harness/window.h"

// Flat, so that the same is in view wherever the camera flies. It starts facing -Z.
#define PLAIN                                                                                      \
    "--generator hills --amplitude 0 --view-distance 96 --camera 0,40,0 --look-at 0,30,-40"

static bool shows_landscape(uint32_t width, uint32_t height) {
    const coverage grass = on_screen(is_grass);
    return grass.width == width && grass.height == height && grass.area > 0.2 && grass.right == 1 &&
           grass.bottom == 1 && on_screen(is_sky).area > 0.1;
}

static double processor_seconds(void) {
    clockid_t clock;
    struct timespec used;
    assert_int_equal(clock_getcpuclockid(played.id, &clock), 0);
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
    xdotool("key Tab b");
    xdotool("windowsize %ld 401 333", window_id);
    WAIT_UNTIL(shows_landscape(401, 333));
    xdotool("windowminimize --sync %ld", window_id);
    WAIT_UNTIL(is_idle());
    restore_window();
    WAIT_UNTIL(shows_landscape(401, 333));
    move_with("w", (karst_vec3){0, 0, -1});
    xdotool("windowsize %ld 200 120", window_id);
    WAIT_UNTIL(shows_landscape(200, 120));
    quit_silently();
}

TEST(a_model_is_stood_on_built_on_and_seen_whole_and_stats_come_at_the_end) {
    open_game("model.vox --stats --threads 0");
    WAIT_UNTIL(title_has("standing"));
    xdotool("key o Tab");
    WAIT_UNTIL(title_has("flying") && on_screen(is_model).area > 0.05);
    xdotool("key 4 click 3");
    WAIT_UNTIL(title_has("facing lamp"));
    const outcome result = quit_game();
    assert_true(number_of(&result, "triangles") > 0);
}

static bool has_built(const char *words) {
    const title now = read_title_text();
    return strstr(now.text, words) && !strstr(now.text, "loading");
}

// Presses a key, and waits until the title names the new terrain and the picture has changed.
static void rebuild(const char *key, const char *words) {
    const double before = on_screen(is_model).area;
    xdotool("key %s", key);
    WAIT_UNTIL(has_built(words));
    WAIT_UNTIL(on_screen(is_model).area > 0.02 && on_screen(is_model).area != before);
}

TEST(keys_change_generator_seed_and_amplitude_and_keep_the_camera_and_palette) {
    write_inputs();
    open_game(
        "--terrain smooth --generator ridged --size 96x64x96 --amplitude 20 --palette red.png "
        "--stats");
    run_ok("rm red.png");
    xdotool("key o Tab");
    WAIT_UNTIL(title_has("flying") && has_built("ridged seed 0 amplitude 20"));
    const pose before = read_title();
    rebuild("g", "caves seed 0 amplitude 20");
    rebuild("g", "biomes seed 0 amplitude 20");
    rebuild("g", "hills seed 0 amplitude 20");
    rebuild("Left", "hills seed 4294967295 amplitude 20");
    rebuild("Right Right", "hills seed 1 amplitude 20");
    rebuild("Down", "hills seed 1 amplitude 16");
    rebuild("Up Up", "hills seed 1 amplitude 25");
    const pose after = read_title();
    assert_memory_equal(&before, &after, sizeof before);
    const outcome result = quit_game();
    const outcome exported = run_ok("karst export --generator hills --terrain smooth --size "
                                    "96x64x96 --seed 1 --amplitude 25 --stats -o a.glb");
    assert_int_equal(number_of(&result, "triangles"), number_of(&exported, "triangles"));
}

TEST(a_volume_shows_from_the_gpu_mesher_and_the_terrain_keys_leave_it_alone) {
    write_inputs();
    open_game(BALL " --mesher gpu --palette red.png");
    WAIT_UNTIL(title_has("standing") && title_has("facing rock ground"));
    xdotool("key o Tab g Right Up");
    WAIT_UNTIL(has_said("no generator to change"));
    WAIT_UNTIL(on_screen(is_model).area > 0.01);
    assert_false(has_built("seed"));
    quit_silently();
}

TEST(a_heightmap_is_stood_on_and_has_room_above_its_highest_point) {
    write_inputs();
    open_game("ramp.png --camera 99.5,30,30.5 --look-at 99.5,0,30.5 --height-scale 0.01");
    WAIT_UNTIL(title_has("pitch -90") && !title_has("facing nothing"));
    xdotool("click 3 key 3 click 3 key 4 click 3");
    WAIT_UNTIL(title_has("facing lamp"));
    xdotool("key r");
    WAIT_UNTIL(title_has("standing"));
    quit_silently();
}

int main(int argc, char **argv) {
    move_to_own_screen(argc, argv);
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_window_resizes_rests_while_minimised_and_comes_back),
        GAME_TEST(a_model_is_stood_on_built_on_and_seen_whole_and_stats_come_at_the_end),
        GAME_TEST(keys_change_generator_seed_and_amplitude_and_keep_the_camera_and_palette),
        GAME_TEST(a_volume_shows_from_the_gpu_mesher_and_the_terrain_keys_leave_it_alone),
        GAME_TEST(a_heightmap_is_stood_on_and_has_room_above_its_highest_point),
    };
    return cmocka_run_group_tests(tests, start_manager, stop_manager);
}

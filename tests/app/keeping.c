// The sandbox keeps what the player did, however it ends.
#include "harness/saves.h"
#include "harness/window.h"

#include <signal.h>

#define FLOOR "--generator hills --amplitude 0 --size 64x64x64 "
#define LOOKING_DOWN "--camera 30.5,30,30.5 --look-at 30.5,0,30.5 "

enum { FLOOR_VOLUME = 64 * 64 * 24 };

// The button stays down, so the stroke is still open when the game ends.
static void start_building(void) {
    WAIT_UNTIL(title_has("facing grass"));
    xdotool("mousedown 3");
    WAIT_UNTIL(title_has("facing brick"));
}

static void build(void) {
    start_building();
    xdotool("mouseup 3");
}

static void assert_built(const char *path) {
    assert_true(solid_of(path).volume > FLOOR_VOLUME + 0.5);
}

TEST(it_saves_as_it_goes_and_resumes_with_the_players_place_and_kit) {
    open_game(FLOOR LOOKING_DOWN "--save a.karst");
    build();
    WAIT_UNTIL(edited_chunks("a.karst") == 1);
    move_with("w", (karst_vec3){0, 0, -1});
    xdotool("key f 7 equal bracketright g");
    WAIT_UNTIL(has_said("part of the save") && title_has("standing") && title_has(",25.6,"));
    const pose before = read_title();
    quit_silently();

    open_game("a.karst");
    WAIT_UNTIL(title_has("standing"));
    const pose after = read_title();
    assert_memory_equal(&before, &after, sizeof before);
    assert_true(title_has("holding dig, radius 4") && title_has("10:30"));
    quit_silently();
    assert_folder_holds("a.karst\nmodel.vox\n");
}

TEST(each_signal_saves_a_stroke_and_without_a_save_it_goes_to_a_new_file) {
    run_ok("echo precious > karst-0001.karst");
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    static const char *const paths[] = {"karst-0002.karst", "a.karst", "karst-0003.karst"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        open_game(i == 1 ? FLOOR LOOKING_DOWN "--save a.karst" : FLOOR LOOKING_DOWN);
        start_building();
        kill(played.id, signals[i]);
        const outcome result = finish(&played);
        xdotool("mouseup 3");
        assert_int_equal(result.status, 0);
        assert_contains(result.out, i == 1 ? "" : paths[i]);
        assert_built(paths[i]);
    }
    assert_string_equal(run_ok("cat karst-0001.karst").out, "precious\n");
}

TEST(losing_the_window_or_the_display_saves_too) {
    static const char *const ways[] = {"windowclose", "windowkill"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        open_game(FLOOR LOOKING_DOWN);
        build();
        xdotool("%s %ld", ways[i], window_id);
        finish(&played);
        assert_built("karst-0001.karst");
        run_ok("rm karst-0001.karst");
    }
}

TEST(a_lost_device_is_reported_and_the_edits_are_saved) {
    static const char *const paths[] = {"karst-0001.karst", "a.karst"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        open_game_with(LOST_DEVICE,
                       i == 1 ? FLOOR LOOKING_DOWN "--save a.karst" : FLOOR LOOKING_DOWN);
        start_building();
        run_ok("touch lost");
        const outcome result = finish(&played);
        xdotool("mouseup 3");
        assert_int_equal(result.status, 1);
        assert_contains(result.err, "the graphics device was lost");
        assert_built(paths[i]);
        run_ok("rm lost");
    }
}

static bool is_alarm(karst_rgba colour) {
    return colour.r > 240 && colour.g < 110 && colour.b < 100;
}

TEST(a_failing_write_shows_until_it_works_again_and_at_the_end_the_edits_are_rescued) {
    open_game(FLOOR LOOKING_DOWN "--save a.karst");
    run_ok("mv a.karst away");
    build();
    WAIT_UNTIL(has_said("NOT SAVED") && on_screen(is_alarm).area > 0);
    run_ok("mv away a.karst");
    WAIT_UNTIL(has_said("Saving works again") && on_screen(is_alarm).area == 0);
    WAIT_UNTIL(edited_chunks("a.karst") == 1);

    run_ok("rm a.karst");
    xdotool("key 4 click 3");
    WAIT_UNTIL(title_has("facing lamp"));
    xdotool("key Escape");
    const outcome result = finish(&played);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "with every edit, is in karst-0001.karst");
    open_game("karst-0001.karst");
    WAIT_UNTIL(title_has("facing lamp"));
    quit_silently();
}

TEST(with_no_room_anywhere_the_window_stays_open_for_another_try) {
    open_game(FLOOR LOOKING_DOWN);
    build();
    run_ok("prlimit --pid %d --fsize=2048:", (int)played.id);
    xdotool("key Escape");
    WAIT_UNTIL(has_said("could not be saved"));
    assert_folder_holds("model.vox\n");
    run_ok("prlimit --pid %d --fsize=unlimited:", (int)played.id);
    quit_silently();
    assert_built("karst-0001.karst");
}

TEST(the_player_starts_on_what_was_built_in_an_empty_map_and_is_told_of_damage) {
    run_ok("printf 'box 130 9 40 139 9 49 planks\\nset 70 1 1 dirt' | karst edit --generator hills "
           "--amplitude 0 --base-height -50 --size 192x64x64 --save a.karst");
    damage_chunk("a.karst", 1);
    open_game("a.karst");
    WAIT_UNTIL(title_has("standing") && has_said("Part of the save is damaged"));
    const karst_vec3 eye = read_title().position;
    assert_true(eye.x > 130 && eye.x < 140 && eye.y > 11 && eye.y < 12);
    quit_silently();
}

int main(int argc, char **argv) {
    move_to_own_screen(argc, argv);
    const struct CMUnitTest tests[] = {
        GAME_TEST(it_saves_as_it_goes_and_resumes_with_the_players_place_and_kit),
        GAME_TEST(each_signal_saves_a_stroke_and_without_a_save_it_goes_to_a_new_file),
        GAME_TEST(losing_the_window_or_the_display_saves_too),
        GAME_TEST(a_lost_device_is_reported_and_the_edits_are_saved),
        GAME_TEST(a_failing_write_shows_until_it_works_again_and_at_the_end_the_edits_are_rescued),
        GAME_TEST(with_no_room_anywhere_the_window_stays_open_for_another_try),
        GAME_TEST(the_player_starts_on_what_was_built_in_an_empty_map_and_is_told_of_damage),
    };
    return cmocka_run_group_tests(tests, start_manager, stop_manager);
}

// Plays karst play in a real window on a virtual screen, and reads its state from the title.
#ifndef HARNESS_WINDOW_H
#define HARNESS_WINDOW_H

#include "harness/picture.h"
#include "view/pose.h"

extern process played;
extern long window_id;

// Call first: starts the test again on a screen of its own, so as never to type on a person's.
void move_to_own_screen(int argc, char **argv);

// The set-up and tear-down of a group, and of each test in it.
int start_manager(void **state);
int stop_manager(void **state);
int leave_game(void **state);
#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, enter_folder, leave_game)

// The window is small, and so quick to draw, unless the arguments give a --resolution.
void open_game(const char *arguments);
void open_game_with(const char *preloaded, const char *arguments);
void restore_window(void);
outcome quit_game(void);

// Also checks that the validation layer, which reports on standard output, had nothing to say.
// The game may name the file that it has put its edits in.
void quit_silently(void);

#define xdotool(...) run_ok("xdotool " __VA_ARGS__)

typedef struct title {
    char text[512];
} title;

title read_title_text(void);
bool title_has(const char *words);
double title_number(const char *after);

// With the heading in degrees.
pose read_title(void);

// Whether the game has printed a notice with these words.
bool has_said(const char *words);

// Waits until the title shows the effect of all earlier input, by changing the time and back.
void catch_up(void);

// Holds a key until the player has gone some way in a direction.
void move_with(const char *key, karst_vec3 direction);

coverage on_screen(colour_test *test);

#endif

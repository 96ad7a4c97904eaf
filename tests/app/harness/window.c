#include "harness/window.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static process manager;
process played;
long window_id;

void move_to_own_screen(int argc, char **argv) {
    if (argc == 1) {
        // -r turns off the repeating of keys, which a busy machine would set off.
        execlp("xvfb-run", "xvfb-run", "-a", "-s", "-screen 0 1024x768x24 -noreset -r", argv[0],
               "inside", (char *)NULL);
        perror("xvfb-run");
        exit(1);
    }
}

static void kill_if_running(process *running) {
    if (running->id) {
        kill(running->id, SIGKILL);
        const outcome result = finish(running);
        fputs(result.err, stderr);
    }
}

int start_manager(void **state) {
    with_validation(state);
    manager = start("exec openbox --sm-disable --config-file /dev/null > /dev/null 2>&1");
    WAIT_UNTIL(run("xdotool get_desktop").status == 0);
    return 0;
}

int stop_manager(void **state) {
    (void)state;
    kill_if_running(&manager);
    return 0;
}

int leave_game(void **state) {
    if (played.id) {
        fputs(run("xdotool getwindowname %ld", window_id).out, stderr);
    }
    kill_if_running(&played);
    return leave_folder(state);
}

// Fails the test at once, rather than after waiting for a game that has gone.
static void assert_playing(void) {
    siginfo_t ended = {0};
    assert_int_equal(waitid(P_PID, (id_t)played.id, &ended, WEXITED | WNOHANG | WNOWAIT), 0);
    assert_int_equal(ended.si_pid, 0);
}

static bool find_window(void) {
    assert_playing();
    const outcome found = run("xdotool search --onlyvisible --name '^Karst .* fps'");
    window_id = strtol(found.out, NULL, 10);
    return window_id != 0;
}

void open_game(const char *arguments) {
    played = start("exec karst play --resolution %dx%d %s", WINDOW_WIDTH, WINDOW_HEIGHT, arguments);
    WAIT_UNTIL(find_window());
    xdotool("windowactivate --sync %ld", window_id);
}

outcome quit_game(void) {
    xdotool("key Escape");
    const outcome result = finish(&played);
    assert_int_equal(result.status, 0);
    return result;
}

void quit_silently(void) {
    const outcome result = quit_game();
    assert_string_equal(result.out, "");
}

static outcome title(void) {
    return xdotool("getwindowname %ld", window_id);
}

bool title_has(const char *words) {
    const outcome now = title();
    return strstr(now.out, words) != NULL;
}

static double number_after(const char *word, char **text) {
    assert_contains(*text, word);
    return strtod(strstr(*text, word) + strlen(word), text);
}

double title_number(const char *after) {
    outcome now = title();
    char *text = now.out;
    return number_after(after, &text);
}

pose read_title(void) {
    outcome now = title();
    char *text = now.out;
    pose eye;
    eye.position.x = number_after("| at", &text);
    eye.position.y = number_after(",", &text);
    eye.position.z = number_after(",", &text);
    eye.facing.yaw = number_after("yaw", &text);
    eye.facing.pitch = number_after("pitch", &text);
    return eye;
}

bool has_said(const char *words) {
    assert_playing();
    char said[4096] = "";
    assert_true(pread(fileno(played.err), said, sizeof said - 1, 0) >= 0);
    return strstr(said, words) != NULL;
}

void catch_up(void) {
    const double minutes = title_number(":");
    xdotool("key bracketright");
    WAIT_UNTIL(title_number(":") != minutes);
    xdotool("key bracketleft");
    WAIT_UNTIL(title_number(":") == minutes);
}

void move_with(const char *key, karst_vec3 direction) {
    const karst_vec3 from = read_title().position;
    xdotool("keydown %s", key);
    WAIT_UNTIL(vec3_dot(vec3_between(from, read_title().position), direction) > 0.5);
    xdotool("keyup %s", key);
}

coverage on_screen(colour_test *test) {
    assert_playing();
    coverage found = {0};
    // It has no size while the window is being mapped or resized.
    WAIT_UNTIL(run("xwd -silent -nobdrs -id %ld -out shot.xwd", window_id).status == 0 &&
               (found = xwd_coverage("shot.xwd", test)).width > 0);
    return found;
}

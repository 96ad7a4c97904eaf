#include "harness/window.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// The title and the pixels are polled, so they are read without starting a program each time.
static Display *display;
static process manager;
process played;
long window_id;

void move_to_own_screen(int argc, char **argv) {
    if (argc == 1) {
        // Only the game needs the driver that sanitizers preload, and it is slow to load.
        const char *preloaded = getenv("LD_PRELOAD");
        setenv("GAME_PRELOAD", preloaded ? preloaded : "", 1);
        unsetenv("LD_PRELOAD");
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

// A window may be unmapped or gone, and the call that asked about it then gives nothing.
static int ignore_error(Display *from, XErrorEvent *error) {
    (void)from, (void)error;
    return 0;
}

int start_manager(void **state) {
    display = XOpenDisplay(NULL);
    assert_non_null(display);
    XSetErrorHandler(ignore_error);
    with_validation(state);
    manager = start("exec openbox --sm-disable --config-file /dev/null > /dev/null 2>&1");
    WAIT_UNTIL(run("xdotool get_desktop").status == 0);
    return 0;
}

int stop_manager(void **state) {
    (void)state;
    kill_if_running(&manager);
    return XCloseDisplay(display);
}

title read_title_text(void) {
    title now = {""};
    char *name = NULL;
    if (window_id && XFetchName(display, (Window)window_id, &name)) {
        snprintf(now.text, sizeof now.text, "%s", name);
        XFree(name);
    }
    return now;
}

int leave_game(void **state) {
    if (played.id) {
        fprintf(stderr, "%s\n", read_title_text().text);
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

static long active_window(void) {
    const Atom property = XInternAtom(display, "_NET_ACTIVE_WINDOW", False);
    Atom type;
    int format;
    unsigned long count = 0, left;
    unsigned char *data = NULL;
    XGetWindowProperty(display, DefaultRootWindow(display), property, 0, 1, False, AnyPropertyType,
                       &type, &format, &count, &left, &data);
    long active = 0;
    if (data) {
        memcpy(&active, data, count * sizeof active);
        XFree(data);
    }
    return active;
}

// The window manager gives a new window the focus.
static bool find_window(void) {
    assert_playing();
    window_id = active_window();
    return title_has(" fps ");
}

void restore_window(void) {
    xdotool("windowactivate %ld", window_id);
    WAIT_UNTIL(active_window() == window_id);
}

void open_game_with(const char *preloaded, const char *arguments) {
    played = start("LD_PRELOAD=\"$GAME_PRELOAD %s\" exec karst play --resolution 160x96 %s",
                   preloaded, arguments);
    WAIT_UNTIL(find_window());
}

void open_game(const char *arguments) {
    open_game_with("", arguments);
}

outcome quit_game(void) {
    xdotool("key Escape");
    const outcome result = finish(&played);
    assert_int_equal(result.status, 0);
    return result;
}

void quit_silently(void) {
    const outcome result = quit_game();
    assert_string_equal(result.out, *result.out ? "Saved the world as karst-0001.karst\n" : "");
}

bool title_has(const char *words) {
    const title now = read_title_text();
    return strstr(now.text, words) != NULL;
}

static double number_after(const char *word, char **text) {
    assert_contains(*text, word);
    return strtod(strstr(*text, word) + strlen(word), text);
}

double title_number(const char *after) {
    title now = read_title_text();
    char *text = now.text;
    return number_after(after, &text);
}

pose read_title(void) {
    title now = read_title_text();
    char *text = now.text;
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

// Gives NULL while the window is being mapped or resized.
static XImage *grab_window(void) {
    assert_playing();
    XWindowAttributes shape;
    if (!XGetWindowAttributes(display, (Window)window_id, &shape)) {
        return NULL;
    }
    return XGetImage(display, (Window)window_id, 0, 0, (unsigned)shape.width,
                     (unsigned)shape.height, AllPlanes, ZPixmap);
}

coverage on_screen(colour_test *test) {
    XImage *image;
    WAIT_UNTIL((image = grab_window()) != NULL);
    const int width = image->width, height = image->height;
    karst_rgba *pixels = test_memory(sizeof *pixels * (size_t)width * (size_t)height);
    for (int i = 0; i < width * height; i++) {
        const unsigned long rgb = XGetPixel(image, i % width, i / width);
        pixels[i] = (karst_rgba){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    }
    XDestroyImage(image);
    const coverage found = pixel_coverage(pixels, (uint32_t)width, (uint32_t)height, test);
    free(pixels);
    return found;
}

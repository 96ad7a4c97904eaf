// Progress and interruption. The work here would take many seconds, and is always cut short.
#include "harness/files.h"
#include "progress.h"

#include <fcntl.h>
#include <pty.h>
#include <signal.h>
#include <unistd.h>

#define SLOW_MAP "--generator hills --size 8192x64x8192 --octaves 16 --amplitude 2 --threads 1"

typedef struct terminal {
    int master, slave;
    char text[16384];
    size_t length;
} terminal;

static terminal open_terminal(void) {
    terminal t = {0};
    assert_int_equal(openpty(&t.master, &t.slave, NULL, NULL, NULL), 0);
    fcntl(t.master, F_SETFL, O_NONBLOCK);
    return t;
}

static void close_terminal(const terminal *t) {
    close(t->master);
    close(t->slave);
}

// All that it has shown so far.
static const char *shown(terminal *t) {
    const ssize_t count = read(t->master, t->text + t->length, sizeof t->text - 1 - t->length);
    t->length += count > 0 ? (size_t)count : 0;
    return t->text;
}

static bool writing_has_begun(void) {
    const outcome found = run("find . -type f -size +4k");
    return found.out[0];
}

static void stop_with(process *running, int signal_number) {
    kill(running->id, signal_number);
    const outcome result = finish(running);
    assert_int_equal(result.status, -signal_number);
    assert_string_equal(result.err, "");
}

TEST(a_signal_leaves_the_old_file_and_nothing_else) {
    static const struct {
        int signal_number;
        const char *file;
    } cases[] = {{SIGINT, "a.glb"}, {SIGTERM, "a.ply"}, {SIGHUP, "a.obj"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_ok("echo precious > %s", cases[i].file);
        process running = start("exec karst export " SLOW_MAP " -o %s", cases[i].file);
        WAIT_UNTIL(writing_has_begun());
        stop_with(&running, cases[i].signal_number);
        run_ok("echo precious | cmp %s && rm %s", cases[i].file, cases[i].file);
        assert_folder_holds("model.vox\n");
    }
}

TEST(progress_shows_on_a_terminal_and_nowhere_else) {
    terminal t = open_terminal();
    // The one with no terminal starts first, so it has been going for longer.
    process unseen = start("exec karst export " SLOW_MAP " -o a.glb");
    WAIT_UNTIL(writing_has_begun());
    process seen = start("exec karst export " SLOW_MAP " -o b.glb 2> %s", ttyname(t.slave));
    WAIT_UNTIL(strstr(shown(&t), "%\r"));
    assert_contains(t.text, "Exporting [");
    stop_with(&unseen, SIGINT);
    stop_with(&seen, SIGINT);
    WAIT_UNTIL(shown(&t)[t.length - 1] == 'K'); // The end of the code that erases the line.
    close_terminal(&t);
}

TEST(work_that_has_just_begun_shows_nothing) {
    progress line = progress_begin();
    line.on_terminal = true;
    progress_show(&line, "Building", 0.5);
    progress_step(&line, "Writing");
    assert_false(line.visible);
}

TEST(reading_shows_once_it_has_taken_a_while_and_is_then_erased) {
    terminal t = open_terminal();
    const int standard_error = dup(STDERR_FILENO);
    dup2(t.slave, STDERR_FILENO);
    progress line = progress_begin_reading();
    WAIT_UNTIL(strstr(shown(&t), "Reading..."));
    progress_end(&line);
    dup2(standard_error, STDERR_FILENO);
    close(standard_error);
    WAIT_UNTIL(strstr(shown(&t), "Reading...\r\033[K"));
    close_terminal(&t);
}

TEST(an_interrupted_render_has_shown_progress_and_writes_nothing) {
    terminal t = open_terminal();
    process running =
        start("exec karst render --view-distance 4096 --detail-distance 4096 "
              "--generator hills --octaves 16 --amplitude 2 --threads 1 -o a.png 2> %s",
              ttyname(t.slave));
    WAIT_UNTIL(strstr(shown(&t), "Building ["));
    stop_with(&running, SIGINT);
    assert_folder_holds("model.vox\n");
    close_terminal(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(a_signal_leaves_the_old_file_and_nothing_else),
        FOLDER_TEST(progress_shows_on_a_terminal_and_nowhere_else),
        cmocka_unit_test(work_that_has_just_begun_shows_nothing),
        cmocka_unit_test(reading_shows_once_it_has_taken_a_while_and_is_then_erased),
        FOLDER_TEST(an_interrupted_render_has_shown_progress_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, without_display, NULL);
}

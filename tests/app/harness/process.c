#include "harness/process.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define PAUSE_MILLISECONDS 10
#define PATIENCE_SECONDS 120

int with_validation(void **state) {
    (void)state;
    unsetenv("KARST_SIMD");
    unsetenv("WAYLAND_DISPLAY");
    setenv("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT", 1);
    return setenv("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation", 1);
}

int without_display(void **state) {
    unsetenv("DISPLAY");
    return with_validation(state);
}

int without_gpu(void **state) {
    setenv("VK_ICD_FILENAMES", "none.json", 1);
    return without_display(state);
}

static process start_line(const char *format, va_list arguments) {
    char line[8192];
    const int prefix = snprintf(line, sizeof line, "PATH='%s':$PATH; ", KARST_COMMAND_FOLDER);
    vsnprintf(line + prefix, sizeof line - (size_t)prefix, format, arguments);
    process running = {.out = tmpfile(), .err = tmpfile()};
    assert_true(running.out && running.err);
    running.id = fork();
    assert_true(running.id >= 0);
    if (running.id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        // A test run in the background, or under nohup, inherits these as ignored.
        signal(SIGINT, SIG_DFL);
        signal(SIGHUP, SIG_DFL);
        dup2(fileno(running.out), STDOUT_FILENO);
        dup2(fileno(running.err), STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", line, (char *)NULL);
        _exit(127);
    }
    return running;
}

process start(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const process running = start_line(format, arguments);
    va_end(arguments);
    return running;
}

static void take_text(FILE *file, char *text, size_t capacity) {
    rewind(file);
    text[fread(text, 1, capacity - 1, file)] = '\0';
    fclose(file);
}

outcome finish(process *running) {
    int status;
    assert_int_equal(waitpid(running->id, &status, 0), running->id);
    outcome result = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status)};
    take_text(running->out, result.out, sizeof result.out);
    take_text(running->err, result.err, sizeof result.err);
    *running = (process){0};
    return result;
}

outcome run(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    process running = start_line(format, arguments);
    va_end(arguments);
    return finish(&running);
}

outcome run_ok(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    process running = start_line(format, arguments);
    va_end(arguments);
    const outcome result = finish(&running);
    if (result.status != 0 || result.err[0]) {
        fail_msg("\"%s\" gave status %d and said: %s", format, result.status, result.err);
    }
    return result;
}

void assert_contains(const char *text, const char *words) {
    if (!strstr(text, words)) {
        fail_msg("\"%s\" does not say \"%s\"", text, words);
    }
}

void assert_refused(const outcome *result, int status, const char *words) {
    assert_contains(result->err, words);
    assert_string_equal(result->err + strcspn(result->err, "\n"), "\n");
    assert_string_equal(result->out, "");
    assert_int_equal(result->status, status);
}

void keep_waiting(time_t since, const char *condition) {
    if (time(NULL) - since > PATIENCE_SECONDS) {
        fail_msg("gave up waiting until %s", condition);
    }
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_MILLISECONDS * 1000000L}, NULL);
}

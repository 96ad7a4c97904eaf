#include "progress.h"

#include "clock.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

#define QUIET_SECONDS 0.5
#define REDRAW_SECONDS 0.1
#define ERASE_LINE "\r\033[K"

progress progress_begin(void) {
    return (progress){.on_terminal = isatty(STDERR_FILENO),
                      .next_draw = clock_seconds() + QUIET_SECONDS};
}

void progress_show(progress *line, const char *activity, double fraction) {
    static const char bar[] = "##############################";
    const int width = (int)sizeof bar - 1;
    const double now = clock_seconds();
    if (!line->on_terminal || now < line->next_draw) {
        return;
    }
    fprintf(stderr, ERASE_LINE "%s [%-*.*s] %3d%%", activity, width, (int)(fraction * width), bar,
            (int)(fraction * 100));
    line->visible = true;
    line->next_draw = now + REDRAW_SECONDS;
}

void progress_step(progress *line, const char *activity) {
    if (line->on_terminal && (line->visible || clock_seconds() >= line->next_draw)) {
        fprintf(stderr, ERASE_LINE "%s...", activity);
        line->visible = true;
    }
}

static volatile sig_atomic_t timer_has_drawn;

static void draw_reading(int signal_number) {
    (void)signal_number;
    static const char text[] = ERASE_LINE "Reading...";
    const int saved = errno;
    timer_has_drawn = write(STDERR_FILENO, text, sizeof text - 1) > 0;
    errno = saved;
}

// 0 stops it.
static void set_timer(double seconds) {
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = (int)(seconds * 1e6)}, NULL);
}

progress progress_begin_reading(void) {
    progress line = progress_begin();
    line.on_timer = line.on_terminal;
    if (line.on_timer) {
        timer_has_drawn = false;
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = draw_reading, .sa_flags = SA_RESTART},
                  NULL);
        set_timer(QUIET_SECONDS);
    }
    return line;
}

void progress_end(progress *line) {
    if (line->on_timer) {
        set_timer(0);
        line->on_timer = false;
        line->visible |= timer_has_drawn;
    }
    if (line->visible) {
        fputs(ERASE_LINE, stderr);
        line->visible = false;
    }
}

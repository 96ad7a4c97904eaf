#include "progress.h"

#include "clock.h"

#include <stdio.h>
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

void progress_end(progress *line) {
    if (line->visible) {
        fputs(ERASE_LINE, stderr);
        line->visible = false;
    }
}

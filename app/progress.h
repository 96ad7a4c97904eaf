// A line on standard error that shows how far long work has come. It appears only on a terminal,
// and only once the work has taken long enough to wonder about.
#ifndef APP_PROGRESS_H
#define APP_PROGRESS_H

#include <stdbool.h>

typedef struct progress {
    bool on_terminal;
    bool visible;
    bool on_timer;
    double next_draw;
} progress;

progress progress_begin(void);

// `fraction` runs from 0 to 1. Cheap enough to call for every chunk.
void progress_show(progress *line, const char *activity, double fraction);

// Names a step that cannot tell how far it has come, if the work is already showing.
void progress_step(progress *line, const char *activity);

// For reading a file, which is one long call: a timer shows the line. End it like any other.
progress progress_begin_reading(void);

// Erases the line.
void progress_end(progress *line);

#endif

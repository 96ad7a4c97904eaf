// The commands. Each is given only options that it takes, and the source that they describe.
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "options.h"
#include "source/source.h"

typedef struct command {
    const char *name;
    const char *arguments; // As help shows them.
    const char *summary;
    const char *details; // What `karst NAME --help` adds below the options.
    option_set takes;
    source_use use;

    // Finds what is wrong with the options before a SOURCE is read.
    karst_result (*check)(const options *opts, karst_error *error);
    karst_result (*run)(const options *opts, const source *terrain, karst_error *error);
} command;

extern const command play_command;
extern const command render_command;
extern const command export_command;
extern const command edit_command;
extern const command info_command;
extern const command bench_command;

#endif

// The rivals of one run: those built in, and those of plug-ins.
#ifndef BENCH_ROSTER_H
#define BENCH_ROSTER_H

#include "rival.h"

enum { ROSTER_LIMIT = 64 };

typedef struct roster {
    bench_rival rivals[ROSTER_LIMIT];
    const char *inputs[ROSTER_LIMIT]; // How the names of each one's inputs start, or NULL for any.
    size_t count;
} roster;

roster roster_built_in(void);

// Adds a plug-in's rivals. It stays loaded until the program ends.
karst_result roster_load(roster *list, const char *path, karst_error *error);

#endif

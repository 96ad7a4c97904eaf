// The rivals that need nothing but the repository and packaged libraries.
#ifndef BENCH_RIVALS_H
#define BENCH_RIVALS_H

#include "bench/method.h"

extern const bench_method rival_append;
extern const bench_method rival_queue, rival_queue_alone, rival_queue_lamps;
extern const bench_method rival_stb_perlin;
extern const bench_method rival_stb_voxel;

// It runs as a server in another process, and so only if its package is installed.
extern const bench_method rival_luanti, rival_luanti_v7;
bool luanti_is_installed(void);

#endif

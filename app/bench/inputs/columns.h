// Columns of a world's chunks, generated when they are first asked for and kept as bits.
#ifndef BENCH_COLUMNS_H
#define BENCH_COLUMNS_H

#include "../method.h"

// One chunk's bits. Those that are equal are the same pointer.
typedef struct bench_layer {
    const karst_bits *filled, *hides_faces, *stops_light;
} bench_layer;

typedef struct bench_column {
    karst_sky sky;
    bench_layer layers[]; // From the range's lowest upward.
} bench_column;

typedef struct bench_columns {
    const karst_world_desc *world;
    bench_arena *arena;
    karst_int3 first, size; // The range, in chunks.
    bench_column **table;   // X fastest.
    karst_block *blocks;    // The chunk last generated.
} bench_columns;

// Covers the chunks that `area` reaches into, and one more on every side.
karst_result bench_columns_init(bench_columns *columns, const karst_world_desc *world,
                                karst_box area, bench_arena *arena, karst_error *error);

// `x` and `z` count from the start of the range.
karst_result bench_columns_get(bench_columns *columns, int32_t x, int32_t z,
                               const bench_column **column, karst_error *error);

// The lowest voxel of a chunk, counted from the start of the range.
karst_int3 bench_columns_origin(const bench_columns *columns, karst_int3 place);

// Generates the chunk at `origin` into `columns->blocks`, with air outside the map.
karst_result bench_columns_fill(bench_columns *columns, karst_int3 origin, karst_error *error);

// Clears `blocks` and has the world's generator fill them with the chunk at `origin`.
karst_result bench_generate_chunk(const karst_world_desc *world, karst_int3 origin, karst_simd simd,
                                  karst_block *blocks, karst_error *error);

#endif

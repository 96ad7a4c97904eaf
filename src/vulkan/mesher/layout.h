// What the mesher's shaders and its C agree on.
//
// A chunk's samples are taken as one flat run, and a "word" is 32 of them, a bit each. The next
// sample along any axis is then a fixed number of bits further on.
#ifndef KARST_VULKAN_MESHER_LAYOUT_H
#define KARST_VULKAN_MESHER_LAYOUT_H

#ifdef __STDC__
#include <stdint.h>

typedef struct mesh_job mesh_job;
typedef struct mesh_totals mesh_totals;
typedef struct job_range job_range;
#else
#define uint32_t uint
#endif

#define SAMPLES_ACROSS 67
#define LIGHT_ACROSS 66
#define BATCH_LIMIT 64
#define GROUP_SIZE 128 // The most that every device takes.

// Each invocation of the scan takes this many words, four at a time.
#define SCAN_WORDS 76
#define CHUNK_WORDS (GROUP_SIZE * SCAN_WORDS)

// A chunk's share of the input: its samples, its sun, then its lamps.
#define SUN_OFFSET (CHUNK_WORDS * 64)
#define LAMPS_OFFSET (SUN_OFFSET + 288000)
#define INPUT_BYTES (LAMPS_OFFSET + 576000)

#define BINDING_JOBS 0
#define BINDING_CASES 1
#define BINDING_INPUT 2
#define BINDING_SIGNS 3
#define BINDING_COUNTS 4
#define BINDING_CROSSED 5
#define BINDING_EDGES 6
#define BINDING_TOTALS 7
#define MESHER_BINDING_COUNT 8

#define CASE_TABLE_BYTES 2048
#define SUN_FROM_ARRAY 16

// One chunk of a batch. Its size is a multiple of 16, as in an array of uniforms.
struct mesh_job {
    uint32_t cells_x, cells_y, cells_z;    // 64, or fewer at the end of a grid.
    uint32_t offset_x, offset_y, offset_z; // Of the chunk in its grid, in samples.
    float level;
    float spacing;
    uint32_t sun; // A level, or SUN_FROM_ARRAY.
    uint32_t has_lamps;

    // The rest is known once the chunk is counted.
    uint32_t crossed_count, vertex_count, index_count;
    uint32_t page;       // Of the pool that takes the mesh.
    uint32_t first_word; // Of the mesh in that page, in units of four bytes.
    uint32_t index_base; // Added to each index.
};

struct mesh_totals {
    uint32_t crossed_count; // Words that the surface passes through.
    uint32_t vertex_count, index_count;
};

// The jobs that a dispatch writes meshes for: from `first` on, those in `page`.
struct job_range {
    uint32_t first, page;
};

#endif

// Turns a layer's cells into indices, without looking a vertex up.
//
// Cells and vertices come in the same order, so a counter for each of a cell's twelve edges holds
// the number of its vertex, if each cell adds 1 for each edge that it finds crossed. An edge at
// high X comes straight after the one opposite it, so it counts those crossings, starting 1 ahead.
#include "base/simd/records.h"
#include "mesh/smooth/cases.h"
#include "mesh/smooth/mesher.h"

static const _Alignas(64) uint8_t case_edges[256 << CASE_SHIFT] = SMOOTH_CASE_EDGES;
static const _Alignas(64) uint8_t case_steps[256 << CASE_SHIFT] = SMOOTH_CASE_STEPS;

enum { INDEX_COUNT = 15 }; // Where in a case's edges it stands.

static void start_counters(const smooth_progress *progress, vu32 counters[SIXTEEN_VECTORS]) {
    const vertex_run bottom_x = progress->runs_below[AXIS_X], top_x = progress->runs[AXIS_X];
    const vertex_run bottom_z = progress->runs_below[AXIS_Z], top_z = progress->runs[AXIS_Z];
    const vertex_run upright = progress->runs[AXIS_Y];
    const uint32_t starts[16] = {
        bottom_x.first - 1,
        top_x.first - 1,
        bottom_x.first + bottom_x.first_row_count - 1,
        top_x.first + top_x.first_row_count - 1,
        upright.first - 1,
        upright.first,
        upright.first + upright.first_row_count - 1,
        upright.first + upright.first_row_count,
        bottom_z.first - 1,
        bottom_z.first,
        top_z.first - 1,
        top_z.first,
    };
    memcpy(counters, starts, sizeof starts);
}

size_t KERNEL(make_indices)(const karst_smooth_mesher *mesher) {
    const uint32_t *end = mesher->cells + mesher->progress.cell_count;
    uint32_t *const first = mesher->indices + mesher->progress.index_count;
    uint32_t *indices = first;
    vu32 counters[SIXTEEN_VECTORS];
    start_counters(&mesher->progress, counters);
#pragma GCC unroll 2
    for (const uint32_t *cell = mesher->cells; cell < end; cell++) {
        const uint8_t *steps = case_steps + (*cell & UINT16_MAX);
        const uint8_t *edges = case_edges + (*cell >> 16);
#pragma GCC unroll 4
        for (int i = 0; i * LANES_32 < 12; i++) {
            counters[i] += (vu32)load_first_as_i32(steps + i * LANES_32, LANES_32);
        }
        permute_sixteen(indices, counters, edges, edges[INDEX_COUNT]);
        indices += edges[INDEX_COUNT];
    }
    return (size_t)(indices - first);
}

size_t KERNEL(count_indices)(const karst_smooth_mesher *mesher) {
    size_t count = 0;
    for (size_t i = 0; i < mesher->progress.cell_count; i++) {
        count += case_edges[(mesher->cells[i] >> 16) + INDEX_COUNT];
    }
    return count;
}

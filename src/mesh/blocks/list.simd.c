// Turns the runs that open rectangles into a list of quads, and finds how high each one grows.
#include "base/memory.h"
#include "mesh/blocks/mesher.h"

void KERNEL(queue_slab)(run_band *band, size_t y) {
    // The high half of a position carries its padded row, to save working that out for each run.
    const uint64_t next_row = KARST_CHUNK_SIZE + (UINT64_C(1) << 32);
    const vu64 rows = lane_numbers_u64();
    const vu64 positions = (rows + y * ROWS) * KARST_CHUNK_SIZE | (rows + y * PADDED_ROWS) << 32;
    const uint64_t *ends = band->ends + y % BAND_SLABS * ROWS;
    size_t count = band->row_count;
#pragma GCC unroll 16
    for (size_t row = 0; row < ROWS; row += LANES_64) {
        count = append_words(band->rows, count, positions + row * next_row,
                             nonzero_words(load_u64(ends + row)));
    }
    band->row_count = count;
}

typedef struct side_planes {
    const run_band *band;
    const uint64_t *continued; // By the row after.
    const uint64_t *front;
} side_planes;

ALWAYS_INLINE run_row row_of(const void *context, uint64_t position) {
    const side_planes *planes = context;
    const size_t row = (uint32_t)position / KARST_CHUNK_SIZE;
    return (run_row){.ends = planes->band->ends[row % BAND_ROWS],
                     .breaks = planes->band->breaks[row % BAND_ROWS],
                     .flags = planes->continued[row],
                     .around = planes->front + (position >> 32)};
}

static size_t v_step(int side) {
    return is_wall(side) ? ROWS : 1;
}

size_t KERNEL(list_band)(karst_block_mesher *mesher, int side, karst_quad *list) {
    const side_planes planes = {&mesher->band, mesher->continues + v_step(side),
                                view_of(mesher, side)->hides + HIDES_BEFORE + first_front(side)};
    const run_rows rows = {mesher->band.rows, mesher->band.row_count, row_of, &planes};
    mesher->band.row_count = 0;
    if (mesher->policy < MERGE_OCCLUSION) {
        return list_runs(rows, 0, list);
    }
    return is_wall(side) ? list_runs(rows, padded_v_step(true), list)
                         : list_runs(rows, padded_v_step(false), list);
}

// Lists the quads that are more than a row high, each as its cell with its index above.
static size_t list_tall_quads(karst_quad *quads, size_t count, uint64_t *tall) {
    memset(quads + count, 0, VECTOR_BYTES);
    size_t listed = 0;
    vu64 indices = lane_numbers_u64() << 32;
    for (size_t i = 0; i < count; i += LANES_64, indices += (uint64_t)LANES_64 << 32) {
        const vu64 runs = load_u64(quads + i);
        const uint32_t flagged = nonzero_words(runs & UINT64_C(1) << 8 * RUN_FLAG_BYTE);
        listed = append_words(tall, listed, (runs & CELL_MASK) | indices, flagged);
    }
    return listed;
}

// Grows all rectangles a row at a time, so that no branch depends on any one's height.
bool KERNEL(measure_heights)(karst_block_mesher *mesher, int side, size_t first) {
    const size_t count = mesher->quad_count - first;
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->tall_quads, count + SPARE)) {
        return false;
    }
    karst_quad *quads = mesher->quads + first;
    uint64_t *tall = mesher->tall_quads;
    size_t growing = list_tall_quads(quads, count, tall);
    for (size_t height = 2; growing > 0; height++) {
        const uint64_t *continues = mesher->continues + height * v_step(side);
        const size_t grown = growing;
        growing = 0;
        for (size_t i = 0; i < grown; i++) {
            const uint64_t quad = tall[i];
            quads[quad >> 32].shape += 1U << HEIGHT_SHIFT;
            tall[growing] = quad;
            growing += continues[(uint32_t)quad / 64] >> quad % 64 & 1;
        }
    }
    return true;
}

// Turns the runs that open rectangles into a list of quads, and finds how high each one grows.
#include "base/memory.h"
#include "mesh/blocks/mesher.h"

static bool needs_windows(const karst_block_mesher *mesher) {
    return mesher->policy != MERGE_GEOMETRY && mesher->shading;
}

// A run's flag says that the row after continues it.
bool KERNEL(list_strips)(karst_block_mesher *mesher, int side, const uint16_t *strips,
                         size_t count) {
    const size_t most = mesher->quad_count + count * LANES_64 * KARST_CHUNK_SIZE;
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->quads, most + SPARE)) {
        return false;
    }
    const ptrdiff_t step = padded_v_step(is_wall(side));
    const run_planes planes = {.ends = mesher->runs.ends,
                               .joined = mesher->runs.joined,
                               .flags = mesher->runs.continues + step,
                               .around = faces_of(mesher, side).front + HIDES_BEFORE};
    karst_quad *list = mesher->quads + mesher->quad_count;
    mesher->quad_count += !needs_windows(mesher) ? list_runs(planes, 0, strips, count, list)
                          : is_wall(side)
                              ? list_runs(planes, padded_v_step(true), strips, count, list)
                              : list_runs(planes, padded_v_step(false), strips, count, list);
    return true;
}

// What a run may still lack: a whole window, if it ends in the last two cells of its row, or a
// height.
enum { CUT_SHORT = 64 };
static const uint64_t tall = UINT64_C(1) << 8 * RUN_FLAG_BYTE;

// Adding 2 to the last two places in a row carries into the bit CUT_SHORT.
ALWAYS_INLINE uint32_t lacking(vu64 runs, uint64_t wanted) {
    return nonzero_words(((runs & (tall | 63)) + 2) & wanted);
}

// Lists the quads that lack something, each as its position and flag with its index between them.
static size_t list_unfinished(karst_quad *quads, size_t count, uint64_t wanted, uint64_t *list) {
    memset(quads + count, 0, VECTOR_BYTES);
    size_t listed = 0;
    vu64 indices = lane_numbers_u64() << 32;
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i += LANES_64, indices += (uint64_t)LANES_64 << 32) {
        const vu64 runs = load_u64(quads + i);
        listed = append_words(list, listed, (runs & (POSITION_MASK | tall)) | indices,
                              lacking(runs, wanted));
    }
    store_u64(list + listed, splat_u64(0));
    return listed;
}

ALWAYS_INLINE size_t index_of(uint64_t unfinished) {
    return (unfinished & ~tall) >> 32;
}

// Reads the windows that were cut short from the plane that reaches past the row. Leaves only tall
// quads in the list, and returns how many.
static size_t mend_windows(karst_quad *quads, uint64_t *list, size_t count, const uint64_t *front,
                           ptrdiff_t step) {
    uint64_t *cut = list + count + SPARE;
    size_t cut_count = 0;
    size_t tall_count = 0;
    for (size_t i = 0; i < count; i += LANES_64) {
        const vu64 unfinished = load_u64(list + i);
        cut_count = append_words(cut, cut_count, unfinished, lacking(unfinished, CUT_SHORT));
        tall_count = append_words(list, tall_count, unfinished, nonzero_words(unfinished & tall));
    }
    for (size_t i = 0; i < cut_count; i++) {
        const uint64_t quad = cut[i];
        read_window((uint8_t *)&quads[index_of(quad)].face,
                    front + HIDES_AFTER + (uint32_t)quad / 64, step, quad - 2);
    }
    return tall_count;
}

// Grows all rectangles a row at a time, so that no branch depends on any one's height.
static void measure_heights(karst_quad *quads, uint64_t *list, size_t growing,
                            const uint64_t *continues, ptrdiff_t step) {
    for (ptrdiff_t height = 2; growing > 0; height++) {
        const uint64_t *next = continues + height * step;
        const size_t grown = growing;
        growing = 0;
        for (size_t i = 0; i < grown; i++) {
            const uint64_t quad = list[i];
            quads[index_of(quad)].shape += 1U << RUN_HEIGHT_SHIFT;
            list[growing] = quad;
            growing += next[(uint32_t)quad / 64] >> quad % 64 & 1;
        }
    }
}

bool KERNEL(finish_quads)(karst_block_mesher *mesher, int side, size_t first) {
    const size_t count = mesher->quad_count - first;
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->unfinished, 2 * (count + SPARE))) {
        return false;
    }
    karst_quad *quads = mesher->quads + first;
    uint64_t *list = mesher->unfinished;
    const ptrdiff_t step = padded_v_step(is_wall(side));
    const bool windows = needs_windows(mesher);
    size_t listed = list_unfinished(quads, count, windows ? tall | CUT_SHORT : tall, list);
    if (windows) {
        listed = mend_windows(quads, list, listed, faces_of(mesher, side).front, step);
    }
    measure_heights(quads, list, listed, mesher->runs.continues, step);
    return true;
}

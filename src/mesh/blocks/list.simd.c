// Turns the runs that open rectangles into a list, and finds how high each one grows.
#include "base/memory.h"
#include "base/simd/lists.h"
#include "mesh/blocks/mesher.h"

static bool needs_windows(const karst_block_mesher *mesher) {
    return mesher->policy != MERGE_GEOMETRY && mesher->shading;
}

// A run's flag says that the row after continues it.
bool KERNEL(list_strips)(karst_block_mesher *mesher, int side, const uint16_t *strips,
                         size_t count) {
    const size_t most = mesher->run_count + count * LANES_64 * KARST_CHUNK_SIZE + SPARE;
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->listed.runs, most) ||
        !MEMORY_RESERVE(&mesher->allocator, mesher->listed.windows, most)) {
        return false;
    }
    const ptrdiff_t step = padded_v_step(is_wall(side));
    const run_planes planes = {.ends = mesher->runs.ends,
                               .joined = mesher->runs.joined,
                               .flags = mesher->runs.continues + step,
                               .around = faces_of(mesher, side).front + HIDES_BEFORE};
    const run_list list = runs_from(mesher->listed, mesher->run_count);
    mesher->run_count += !needs_windows(mesher) ? list_runs(planes, 0, strips, count, list)
                         : is_wall(side)
                             ? list_runs(planes, padded_v_step(true), strips, count, list)
                             : list_runs(planes, padded_v_step(false), strips, count, list);
    return true;
}

// Some of the listed runs, by their indices.
typedef struct run_choice {
    uint32_t *indices;
    size_t count;
} run_choice;

// Chooses the runs that go on into the next row, and those that were cut short: in their lengths,
// or in their windows if they end in the last two cells of a row.
ALWAYS_INLINE void choose_unfinished(uint32_t *runs, size_t count, bool windows, run_choice *tall,
                                     run_choice *cut) {
    enum { CELL_SHIFT = RUN_POSITION_SHIFT + 1, LAST_TWO = 31 << CELL_SHIFT };
    store_u32(runs + count, splat_u32(0));
    vu32 indices = lane_numbers_u32();
    for (size_t i = 0; i < count; i += LANES_32, indices += LANES_32) {
        const vu32 some = load_u32(runs + i);
        // Adding 1 to five bits that are all set carries into the sixth.
        const vu32 is_at_end = ((some & LAST_TWO) + (1 << CELL_SHIFT)) << (31 - CELL_SHIFT - 5);
        const vu32 is_long = some * (0x80000000 / RUN_LONG);
        tall->count =
            append_u32(tall->indices, tall->count, indices, (vi32)(some << (31 - RUN_FLAG_SHIFT)));
        cut->count = append_u32(cut->indices, cut->count, indices,
                                (vi32)(windows ? is_long | is_at_end : is_long));
    }
}

// None of these runs ends in the first two cells of a row, so all their windows lie in the plane
// that reaches past its end.
ALWAYS_INLINE void mend_runs(run_list listed, run_choice cut, const uint64_t *joined,
                             const uint64_t *front, ptrdiff_t step) {
    for (size_t i = 0; i < cut.count; i++) {
        const run_list run = runs_from(listed, cut.indices[i]);
        const uint32_t position = *run.runs >> RUN_POSITION_SHIFT;
        *run.runs = (*run.runs & ~(uint32_t)RUN_LENGTH_MASK) | measure_run(joined, position);
        if (front) {
            read_window(run.windows, front + HIDES_AFTER + position / 64, step, position - 2);
        }
    }
}

// Grows all rectangles a row at a time, so that no branch depends on any one's height.
static void measure_heights(uint32_t *runs, run_choice tall, const uint64_t *continues,
                            ptrdiff_t step) {
    for (const uint64_t *next = continues + 2 * step; tall.count > 0; next += step) {
        const size_t grown = tall.count;
        tall.count = 0;
        for (size_t i = 0; i < grown; i++) {
            const uint32_t index = tall.indices[i];
            const uint32_t position = runs[index] >> RUN_POSITION_SHIFT;
            const uint32_t grows = next[position / 64] >> position % 64 & 1;
            runs[index] += grows << RUN_FLAG_SHIFT;
            tall.indices[tall.count] = index;
            tall.count += grows;
        }
    }
}

bool KERNEL(finish_runs)(karst_block_mesher *mesher, int side) {
    const size_t count = mesher->run_count;
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->unfinished, 2 * (count + SPARE)) ||
        !MEMORY_RESERVE(&mesher->allocator, mesher->quads, mesher->quad_count + count + SPARE)) {
        return false;
    }
    const run_list listed = mesher->listed;
    const ptrdiff_t step = padded_v_step(is_wall(side));
    run_choice tall = {mesher->unfinished, 0}, cut = {mesher->unfinished + count + SPARE, 0};
    if (needs_windows(mesher)) {
        choose_unfinished(listed.runs, count, true, &tall, &cut);
        mend_runs(listed, cut, mesher->runs.joined, faces_of(mesher, side).front, step);
    } else {
        choose_unfinished(listed.runs, count, false, &tall, &cut);
        mend_runs(listed, cut, mesher->runs.joined, NULL, step);
    }
    measure_heights(listed.runs, tall, mesher->runs.continues, step);
    return true;
}

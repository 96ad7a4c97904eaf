// Greedy merging over bit planes. Faces join into runs along U, and a run joins the one in the row
// before if both start and end at the same place. The policy only says which faces may join.
#include "base/memory.h"
#include "mesh/blocks/corners.h"
#include "mesh/blocks/mesher.h"

enum { SLAB_VECTORS = ROWS / LANES_64 };

// The faces that may join the one before them on each axis.
typedef struct joins {
    vu64 along_u, along_v;
} joins;

// The first and the last face of each run.
typedef struct runs {
    vu64 starts, ends;
} runs;

// Where one slab of one side has its bits.
typedef struct slab_planes {
    const uint64_t *filled;
    const uint64_t *same_u, *same_v;
    const block_view *view;
    int front; // In the view's padded arrays.
    uint64_t *continues;
    uint64_t first_cell;
} slab_planes;

ALWAYS_INLINE vu64 differing(occlusion_bits a, occlusion_bits b) {
    return (a.low ^ b.low) | (a.high ^ b.high);
}

// The faces whose occlusion is constant along each axis. Neighbours share corners, so two are
// shaded alike exactly when both are constant along the axis between them.
ALWAYS_INLINE joins even_occlusion(const block_view *view, int front, int step) {
    occlusion_bits corners[4];
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        const uint64_t *beside = corner & 1 ? view->hides_after : view->hides_before;
        const int row = front + (corner & 2 ? step : -step);
        corners[corner] = corner_occlusion(load_u64(beside + front), load_u64(view->hides + row),
                                           load_u64(beside + row));
    }
    return (joins){~(differing(corners[0], corners[1]) | differing(corners[2], corners[3])),
                   ~(differing(corners[0], corners[2]) | differing(corners[1], corners[3]))};
}

// The ends of the runs that repeat a run of the row before. Adding a run's first bit sends a carry
// up through the faces that agree with that row, which reaches the end only if all of them do.
ALWAYS_INLINE vu64 repeated_runs(runs here, runs before, vu64 may_join) {
    const vu64 agree = may_join & ~((here.starts ^ before.starts) | (here.ends ^ before.ends));
    return ((agree & ~here.ends) + here.starts) & here.ends & agree;
}

// Lists the runs that open a rectangle. `earlier` holds the runs of the slab below, for walls.
ALWAYS_INLINE size_t merge_slab(slab_planes slab, merge_policy policy, bool wall,
                                runs *restrict earlier, run_list *list, size_t count) {
    vu64 cells = slab.first_cell + lane_numbers_u64() * KARST_CHUNK_SIZE;
    runs last = {0};
    for (int row = 0; row < ROWS; row += LANES_64, cells += LANES_64 * KARST_CHUNK_SIZE) {
        const vu64 visible =
            load_u64(slab.filled + row) & ~load_u64(slab.view->hides + slab.front + row);
        joins may = {visible & visible << 1, visible};
        joins even = {~splat_u64(0), ~splat_u64(0)};
        if (policy == MERGE_OCCLUSION) {
            even = even_occlusion(slab.view, slab.front + row, wall ? PADDED_ROWS : 1);
        }
        if (policy != MERGE_GEOMETRY) {
            may.along_u &= load_u64(slab.same_u + row) & even.along_u & even.along_u << 1;
            may.along_v = load_u64(slab.same_v + row) & even.along_v;
        }
        const runs here = {visible & ~may.along_u, visible & ~(may.along_u >> 1)};
        // Without its start, a run that is shaded unevenly along V agrees with none after it.
        const runs offered = {here.starts & even.along_v, here.ends};
        runs before;
        if (wall) {
            before = earlier[row / LANES_64];
            earlier[row / LANES_64] = offered;
        } else {
            before = (runs){preceding_words(last.starts, offered.starts),
                            preceding_words(last.ends, offered.ends)};
            last = offered;
        }
        const vu64 continues = repeated_runs(here, before, may.along_v);
        store_u64(slab.continues + row, continues);
        count = append_runs(list, count, here.starts, here.ends & ~continues, cells);
    }
    return count;
}

static slab_planes planes_of(karst_block_mesher *mesher, int side, int y) {
    return (slab_planes){.filled = mesher->view.filled + y * mesher->view.filled_stride,
                         .same_u = matches_along_u(&mesher->matches, side) + y * ROWS,
                         .same_v = matches_along_v(&mesher->matches, side) + y * ROWS,
                         .view = &mesher->view,
                         .front = padded_slab(y) + front_step(side),
                         .continues = mesher->continues + y * ROWS,
                         .first_cell = (uint64_t)y * KARST_CHUNK_AREA};
}

ALWAYS_INLINE bool has_faces(slab_planes slab) {
    vu64 visible = {0};
#pragma GCC unroll 8
    for (int row = 0; row < ROWS; row += LANES_64) {
        visible |= load_u64(slab.filled + row) & ~load_u64(slab.view->hides + slab.front + row);
    }
    return any_bit(visible);
}

ALWAYS_INLINE size_t merge_slabs(karst_block_mesher *mesher, int side, merge_policy policy,
                                 bool wall) {
    runs earlier[SLAB_VECTORS];
    uint64_t merged = 0;
    size_t count = 0;
    FOR_EACH_BIT(y, mesher->slabs) {
        const slab_planes slab = planes_of(mesher, side, (int)y);
        if (!has_faces(slab)) {
            continue;
        }
        if (wall && !(merged << 1 >> y & 1)) {
            memset(earlier, 0, sizeof earlier);
        }
        count = merge_slab(slab, policy, wall, earlier, &mesher->runs, count);
        merged |= UINT64_C(1) << y;
    }
    // Rectangles stop below a slab that was skipped.
    FOR_EACH_BIT(y, merged & ~(merged >> 1)) {
        memset(mesher->continues + (y + 1) * ROWS, 0, (wall ? ROWS : 1) * sizeof(uint64_t));
    }
    return count;
}

// Each policy gets a loop of its own, with the others' work left out.
ALWAYS_INLINE size_t find_openings(karst_block_mesher *mesher, int side, bool wall) {
    switch (mesher->policy) {
    case MERGE_GEOMETRY: return merge_slabs(mesher, side, MERGE_GEOMETRY, wall);
    case MERGE_OCCLUSION: return merge_slabs(mesher, side, MERGE_OCCLUSION, wall);
    default: return merge_slabs(mesher, side, MERGE_BLOCKS, wall);
    }
}

ALWAYS_INLINE size_t bit_at(const uint64_t *rows, uint32_t shape) {
    return rows[(shape & CELL_MASK) / 64] >> shape % 64 & 1;
}

// Grows all rectangles a row at a time, so that no branch depends on any one's height.
static void measure_heights(const uint64_t *continues, size_t step, uint32_t *shapes, size_t count,
                            uint32_t *growing) {
    size_t left = 0;
    continues += step;
    for (size_t i = 0; i < count; i++) {
        growing[left] = (uint32_t)i;
        left += bit_at(continues, shapes[i]);
    }
    while (left > 0) {
        count = left;
        left = 0;
        continues += step;
        for (size_t i = 0; i < count; i++) {
            const uint32_t quad = growing[i];
            const uint32_t shape = shapes[quad] + (1U << HEIGHT_SHIFT);
            shapes[quad] = shape;
            growing[left] = quad;
            left += bit_at(continues, shape);
        }
    }
}

bool KERNEL(merge_side)(karst_block_mesher *mesher, int side, size_t *count) {
    size_t words =
        is_wall(side) ? find_openings(mesher, side, true) : find_openings(mesher, side, false);
    size_t quads = 0;
    while (words > 0) {
        if (!MEMORY_RESERVE(&mesher->allocator, mesher->shapes, quads + words + SPARE)) {
            return false;
        }
        uint32_t *shapes = mesher->shapes + quads;
        quads += words;
        words = take_lowest_runs(&mesher->runs, words, shapes);
    }
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->scratch, quads + SPARE)) {
        return false;
    }
    uint32_t *shapes = mesher->shapes;
    measure_heights(mesher->continues, is_wall(side) ? ROWS : 1, shapes, quads, mesher->scratch);
    // So far a rectangle was known by the end of its first run.
    for (size_t i = 0; i < quads; i += LANES_32) {
        const vu32 shape = load_u32(shapes + i);
        store_u32(shapes + i, shape - (shape >> WIDTH_SHIFT & 63));
    }
    *count = quads;
    return true;
}

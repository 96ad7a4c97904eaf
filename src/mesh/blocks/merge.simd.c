// Greedy merging over bit planes. Faces join into runs along U, and a run joins the one in the row
// before if both start and end at the same place. The policy only says which faces may join.
#include "base/memory.h"
#include "mesh/blocks/corners.h"
#include "mesh/blocks/mesher.h"

// A bit for each face on each axis.
typedef struct joins {
    vu64 along_u, along_v;
} joins;

// The first and the last face of each run.
typedef struct runs {
    vu64 starts, ends;
} runs;

// Where one slab of one side has its bits.
typedef struct slab_planes {
    slab_faces faces;
    const uint64_t *same_u, *same_v;
    uint64_t *continues, *ends, *breaks;
} slab_planes;

#define OR_DIFFER(so_far, a, b) ((so_far) | ((a) ^ (b)))

// Where corner a differs from b, or c from d.
ALWAYS_INLINE vu64 differing(occlusion_bits a, occlusion_bits b, occlusion_bits c,
                             occlusion_bits d) {
    const vu64 first = BITWISE(OR_DIFFER, a.low ^ b.low, a.high, b.high);
    const vu64 low = BITWISE(OR_DIFFER, first, c.low, d.low);
    return BITWISE(OR_DIFFER, low, c.high, d.high);
}

// The faces whose occlusion is constant along each axis. Neighbours share corners, so two are
// shaded alike exactly when both are constant along the axis between them.
ALWAYS_INLINE joins even_occlusion(const uint64_t *front, ptrdiff_t step) {
    occlusion_bits corners[4];
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        const uint64_t *beside = front + (corner & 1 ? HIDES_AFTER : HIDES_BEFORE);
        const ptrdiff_t row = corner & 2 ? step : -step;
        corners[corner] =
            corner_occlusion(load_u64(beside), load_u64(front + row), load_u64(beside + row));
    }
    return (joins){~differing(corners[0], corners[1], corners[2], corners[3]),
                   ~differing(corners[0], corners[2], corners[1], corners[3])};
}

// The ends of the runs that repeat a run of the row before. Adding a run's first bit sends a carry
// up through the faces that agree with that row, which reaches the end only if all of them do.
ALWAYS_INLINE vu64 repeated_runs(runs here, runs before, vu64 may_join) {
    const vu64 agree = may_join & ~((here.starts ^ before.starts) | (here.ends ^ before.ends));
    return ((agree & ~here.ends) + here.starts) & here.ends & agree;
}

// Returns the runs that come before these along V, and keeps these for those that come after. On a
// wall that is the slab below; on a floor or ceiling, the lane before.
ALWAYS_INLINE runs exchange_runs(runs *kept, runs here, bool wall) {
    const runs earlier = *kept;
    *kept = here;
    return wall ? earlier
                : (runs){preceding_words(earlier.starts, here.starts),
                         preceding_words(earlier.ends, here.ends)};
}

ALWAYS_INLINE void merge_slab(slab_planes slab, merge_policy policy, bool wall,
                              runs *restrict below) {
    const vu64 all = splat_u64(UINT64_MAX);
    runs last = {0};
#pragma GCC unroll 2
    for (ptrdiff_t row = 0; row < ROWS; row += LANES_64, below++) {
        const vu64 visible = visible_faces(slab.faces, row);
        const joins even = policy == MERGE_OCCLUSION
                               ? even_occlusion(slab.faces.front + row, padded_v_step(wall))
                               : (joins){all, all};
        const joins same = policy == MERGE_GEOMETRY
                               ? (joins){all, all}
                               : (joins){load_u64(slab.same_u + row), load_u64(slab.same_v + row)};
        const vu64 joinable = visible & even.along_u;
        const vu64 joined = joinable & joinable << 1 & same.along_u;
        const vu64 breaks = ~(joined >> 1);
        const runs here = {visible & ~joined, visible & breaks};
        // Without its start, a run that is shaded unevenly along V agrees with none after it.
        const runs offered = {here.starts & even.along_v, here.ends};
        const runs before = exchange_runs(wall ? below : &last, offered, wall);
        const vu64 continues = repeated_runs(here, before, same.along_v & even.along_v);
        store_u64(slab.continues + row, continues);
        store_u64(slab.ends + row, here.ends & ~continues);
        store_u64(slab.breaks + row, breaks);
    }
}

ALWAYS_INLINE bool has_faces(slab_faces slab) {
    vu64 visible = {0};
#pragma GCC unroll 16
    for (ptrdiff_t row = 0; row < ROWS; row += LANES_64) {
        visible |= visible_faces(slab, row);
    }
    return any_bit(visible);
}

static bool list_quads(karst_block_mesher *mesher, int side) {
    const size_t most = mesher->quad_count + mesher->band.row_count * KARST_CHUNK_SIZE;
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->quads, most + SPARE)) {
        return false;
    }
    mesher->quad_count += KERNEL(list_band)(mesher, side, mesher->quads + mesher->quad_count);
    return true;
}

// A packed mesh is shaded after all sides are merged, so its blocks and light have time to arrive.
// Each side asks for a sixth of a slab, since processors drop requests that come too fast.
ALWAYS_INLINE void prefetch_share(const uint8_t *slab, int side) {
    enum { LINE = 64, LINES = (LIGHT_SLAB / LINE + KARST_SIDE_COUNT) / KARST_SIDE_COUNT };
#pragma GCC unroll 12
    for (int line = 0; line < LINES; line++) {
        prefetch_beyond(slab, (size_t)(side * LINES + line) * LINE);
    }
}

ALWAYS_INLINE void prefetch_for_shading(const karst_block_mesher *mesher, int side, size_t y) {
    prefetch_share(mesher->input.blocks + y * KARST_CHUNK_AREA, side);
    if (mesher->light.sun) {
        prefetch_share(mesher->light.sun + (y + 1) * LIGHT_SLAB, side);
    }
}

ALWAYS_INLINE slab_planes planes_of(karst_block_mesher *mesher, int side, size_t y) {
    const size_t row = y * ROWS;
    return (slab_planes){.faces = faces_of(view_of(mesher, side), side, (ptrdiff_t)y),
                         .same_u = matches_along_u(&mesher->matches, side) + row,
                         .same_v = matches_along_v(&mesher->matches, side) + row,
                         .continues = mesher->continues + row,
                         .ends = mesher->band.ends + row % BAND_ROWS,
                         .breaks = mesher->band.breaks + row % BAND_ROWS};
}

// A slab is queued after the one above it is merged, when it is known which of its runs go on.
ALWAYS_INLINE bool merge_slabs(karst_block_mesher *mesher, int side, merge_policy policy,
                               bool wall) {
    const size_t bottom = (size_t)__builtin_ctzll(mesher->slabs);
    const size_t top = KARST_CHUNK_SIZE - (size_t)__builtin_clzll(mesher->slabs);
    runs below[ROWS / LANES_64];
    bool merged_below = false;
    for (size_t y = bottom, oldest = bottom; y <= top; y++) {
        const slab_planes slab = planes_of(mesher, side, y);
        const bool exposed = y < top && mesher->slabs >> y & 1;
        if (policy == MERGE_GEOMETRY && exposed) {
            prefetch_for_shading(mesher, side, y);
        }
        const bool merged = exposed && has_faces(slab.faces);
        if (merged) {
            if (wall && !merged_below) {
                memset(below, 0, sizeof below);
            }
            merge_slab(slab, policy, wall, below);
        } else if (merged_below) {
            memset(slab.continues, 0, (wall ? ROWS : 1) * sizeof *slab.continues);
        }
        if (merged_below) {
            KERNEL(queue_slab)(&mesher->band, y - 1);
        }
        if (y == top || y == oldest + BAND_SLABS - 1) {
            if (!list_quads(mesher, side)) {
                return false;
            }
            oldest = y;
        }
        merged_below = merged;
    }
    return true;
}

// Each policy gets a loop of its own, with the others' work left out.
ALWAYS_INLINE bool merge_by_policy(karst_block_mesher *mesher, int side, bool wall) {
    switch (mesher->policy) {
    case MERGE_GEOMETRY: return merge_slabs(mesher, side, MERGE_GEOMETRY, wall);
    case MERGE_OCCLUSION: return merge_slabs(mesher, side, MERGE_OCCLUSION, wall);
    default: return merge_slabs(mesher, side, MERGE_BLOCKS, wall);
    }
}

bool KERNEL(merge_side)(karst_block_mesher *mesher, int side) {
    const size_t first = mesher->quad_count;
    return (is_wall(side) ? merge_by_policy(mesher, side, true)
                          : merge_by_policy(mesher, side, false)) &&
           KERNEL(measure_heights)(mesher, side, first);
}

// Greedy merging over bit planes. Faces join into runs along U, and a run joins the one in the row
// before if both start and end at the same place. The policy only says which faces may join.
#include "mesh/blocks/fetch.h"
#include "mesh/blocks/joins.h"

// The first and the last face of each run.
typedef struct runs {
    vu64 starts, ends;
} runs;

// What a strip leaves for the one after it along V.
typedef struct handover {
    runs offered;
    size_t taker; // That strip, which is skipped if it has no faces.
} handover;

#define AND_SAME(so_far, a, b) ((so_far) & ~((a) ^ (b)))

// The ends of the runs that repeat a run of the row before. Adding a run's first bit sends a carry
// up through the faces that agree with that row, which reaches the end only if all of them do.
ALWAYS_INLINE vu64 repeated_runs(runs here, runs before, vu64 may_join) {
    const vu64 same_starts = BITWISE(AND_SAME, may_join, here.starts, before.starts);
    const vu64 agree = BITWISE(AND_SAME, same_starts, here.ends, before.ends);
    return ((agree & ~here.ends) + here.starts) & here.ends & agree;
}

// Returns the runs that come before these along V, and keeps these for those that come after. On a
// wall that is the slab below; on a floor or ceiling, the lane before.
ALWAYS_INLINE runs exchange_runs(handover *kept, size_t strip, runs here, bool wall) {
    const runs earlier = {kept->offered.starts & -(uint64_t)(kept->taker == strip),
                          kept->offered.ends};
    *kept = (handover){here, strip + (wall ? PADDED_ROWS : LANES_64)};
    return wall ? earlier
                : (runs){preceding_words(earlier.starts, here.starts),
                         preceding_words(earlier.ends, here.ends)};
}

ALWAYS_INLINE void merge_strip(side_runs *planes, size_t strip, strip_joins faces, bool wall,
                               handover *kept) {
    const runs here = {faces.visible & ~faces.joined, faces.visible & ~(faces.joined >> 1)};
    // Without its start, a run that is shaded unevenly along V agrees with none after it.
    const runs offered = {here.starts & ~faces.uneven_v, here.ends};
    const runs before = exchange_runs(kept, strip, offered, wall);
    const vu64 continues = repeated_runs(here, before, faces.same_v & ~faces.uneven_v);
    store_u64(planes->ends + strip, here.ends & ~continues);
    store_u64(planes->joined + strip, faces.joined);
    store_u64(planes->continues + strip, continues);
    // The next strip along V may have no faces, and so never say that it continues nothing.
    if (wall) {
        store_u64(planes->continues + strip + PADDED_ROWS, splat_u64(0));
    } else {
        planes->continues[strip + LANES_64] = 0;
    }
}

// Strips are listed in batches that stay in the first cache. Listing keeps a slab's worth behind,
// since it must know which runs go on.
ALWAYS_INLINE bool merge_strips(karst_block_mesher *mesher, int side, side_matches same,
                                merge_policy policy, bool wall) {
    enum { SLAB_STRIPS = ROWS / LANES_64 };
    const side_faces faces = faces_of(mesher, side);
    const uint16_t *strips = mesher->set->strips[side].words;
    const size_t count = mesher->set->strips[side].count;
    handover below[SLAB_STRIPS] = {0};
    handover last = {0};
    prefetcher ahead = prefetcher_at(mesher, lowest_cell(mesher));
    for (size_t listed = 0, merged = 0; listed < count;) {
        const size_t end = count - listed < LISTED_VECTORS ? count : listed + LISTED_VECTORS;
        for (; merged < end; merged++) {
            const uint32_t strip = strips[merged];
            if (policy == MERGE_GEOMETRY) {
                prefetch_step(&ahead);
            }
            merge_strip(&mesher->runs, strip, joins_of(faces, same, strip, policy, wall), wall,
                        wall ? &below[strip % PADDED_ROWS / LANES_64] : &last);
        }
        const size_t ready = end == count ? count : end - SLAB_STRIPS;
        if (!KERNEL(list_strips)(mesher, side, strips + listed, ready - listed)) {
            return false;
        }
        listed = ready;
    }
    mesher->asked = ahead.next;
    return true;
}

// Each policy gets a loop of its own, with the others' work left out.
ALWAYS_INLINE bool merge_by_policy(karst_block_mesher *mesher, int side, side_matches same,
                                   bool wall) {
    switch (mesher->policy) {
    case MERGE_GEOMETRY: return merge_strips(mesher, side, same, MERGE_GEOMETRY, wall);
    case MERGE_OCCLUSION: return merge_strips(mesher, side, same, MERGE_OCCLUSION, wall);
    default: return merge_strips(mesher, side, same, MERGE_BLOCKS, wall);
    }
}

bool KERNEL(merge_side)(karst_block_mesher *mesher, int side, side_matches same) {
    mesher->run_count = 0;
    return (is_wall(side) ? merge_by_policy(mesher, side, same, true)
                          : merge_by_policy(mesher, side, same, false)) &&
           KERNEL(finish_runs)(mesher, side);
}

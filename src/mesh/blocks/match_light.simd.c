// Finds the faces that are lit like the ones before them, for a plain mesh that bakes light.
#include "base/simd/pairs.h"
#include "mesh/blocks/joins.h"

// Makes a run of its own of each face that only light could keep from joining a neighbour.
static void mark_candidates(karst_block_mesher *mesher, int side, const uint16_t *strips,
                            size_t count) {
    const side_faces faces = faces_of(mesher, side);
    const side_matches same = same_blocks(mesher, side);
    const ptrdiff_t step = padded_v_step(is_wall(side));
    const side_faces before = {faces.filled - step, faces.front - step};
    const side_faces after = {faces.filled + step, faces.front + step};
    const merge_policy policy = mesher->policy;
    for (size_t i = 0; i < count; i++) {
        const size_t strip = strips[i];
        const strip_joins here = joins_of(faces, same, strip, policy, is_wall(side));
        const vu64 paired = (visible_faces(before, strip) & here.same_v) |
                            (visible_faces(after, strip) & load_u64(same.along_v + strip + step));
        store_u64(mesher->runs.ends + strip,
                  here.joined | here.joined >> 1 | (here.visible & ~here.uneven_v & paired));
        store_u64(mesher->runs.joined + strip, splat_u64(0));
        store_u64(mesher->runs.continues + strip + step, splat_u64(0));
    }
}

// Appends the candidates as quads, each with its cell and its record.
static bool shade_candidates(karst_block_mesher *mesher, int side) {
    const size_t first = mesher->quad_count;
    const strip_list *strips = &mesher->set->strips[side];
    mesher->run_count = 0;
    for (size_t done = 0; done < strips->count; done += LISTED_VECTORS) {
        const size_t count =
            strips->count - done < LISTED_VECTORS ? strips->count - done : LISTED_VECTORS;
        mark_candidates(mesher, side, strips->words + done, count);
        if (!KERNEL(list_strips)(mesher, side, strips->words + done, count)) {
            return false;
        }
    }
    if (!KERNEL(finish_runs)(mesher, side) || !KERNEL(shade_quads)(mesher, side)) {
        return false;
    }
    for (size_t i = first; is_x_side(side) && i < mesher->quad_count; i += LANES_32) {
        const pairs_u32 shaded = load_pairs_u32(mesher->quads + i);
        store_pairs_u32(mesher->quads + i, transposed_for(side, shaded.first), shaded.second);
    }
    return true;
}

// Faces come in order, so the ones before each are in `records` already. Where no candidate is,
// what lies there does no harm: something else keeps the two apart.
ALWAYS_INLINE void compare_records(karst_block_mesher *mesher, size_t first, bool wall,
                                   bool has_lamps) {
    record_matches *lit = &mesher->lit;
    const karst_quad *faces = mesher->quads;
    const karst_face_lamps *lamps = mesher->lamps;
    const uint32_t v_stride = wall ? KARST_CHUNK_AREA : KARST_CHUNK_SIZE;
    karst_face previous = 0;
    karst_face_lamps previous_lamps = 0;
    uint64_t same_u = 0;
    uint64_t same_v = 0;
    for (size_t i = first, end = mesher->quad_count; i < end; i++) {
        const uint32_t cell = faces[i].shape;
        const karst_face face = faces[i].face;
        const uint32_t before = (cell - v_stride) % RING_CELLS;
        bool alike_u = face == previous;
        bool alike_v = face == lit->records[before];
        if (has_lamps) {
            alike_u &= lamps[i] == previous_lamps;
            alike_v &= lamps[i] == lit->lamps[before];
            lit->lamps[cell % RING_CELLS] = previous_lamps = lamps[i];
        }
        const uint64_t others = ~(UINT64_C(1) << cell % 64);
        same_u = (same_u & others) | (uint64_t)alike_u << cell % 64;
        same_v = (same_v & others) | (uint64_t)alike_v << cell % 64;
        lit->along_u[PADDED_ROW(cell)] = same_u;
        lit->along_v[PADDED_ROW(cell)] = same_v;
        lit->records[cell % RING_CELLS] = previous = face;
    }
}

bool KERNEL(match_records)(karst_block_mesher *mesher, int side) {
    const size_t first = mesher->quad_count;
    if (!shade_candidates(mesher, side)) {
        return false;
    }
    if (mesher->has_lamplight) {
        compare_records(mesher, first, is_wall(side), true);
    } else {
        compare_records(mesher, first, is_wall(side), false);
    }
    record_matches *lit = &mesher->lit;
    mesher->quad_count = first;
    const side_matches same = same_blocks(mesher, side);
    for (size_t i = 0; i < mesher->set->strips[side].count; i++) {
        const size_t strip = mesher->set->strips[side].words[i];
        store_u64(lit->along_u + strip,
                  load_u64(lit->along_u + strip) & load_u64(same.along_u + strip));
        store_u64(lit->along_v + strip,
                  load_u64(lit->along_v + strip) & load_u64(same.along_v + strip));
    }
    return true;
}

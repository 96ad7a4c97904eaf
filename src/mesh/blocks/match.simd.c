// Finds the faces that look like the ones before them, which alone may merge in a plain mesh.
#include "base/simd/byte_rows.h"
#include "base/simd/pairs.h"
#include "base/simd/transpose.h"
#include "mesh/blocks/mesher.h"

enum { SLABS_AHEAD = 2 };

// Returns the other slabs.
ALWAYS_INLINE uint64_t prefetch_lowest_slab(const karst_block_mesher *mesher, uint64_t slabs) {
    if (slabs) {
        const size_t y = (size_t)__builtin_ctzll(slabs);
        FOR_EACH_BIT(z, mesher->rows[y]) {
            __builtin_prefetch(mesher->input.blocks + (y * ROWS + z) * ROW_BYTES);
        }
    }
    return slabs & (slabs - 1);
}

static void match_slab(face_matches *matches, const karst_block *blocks, size_t y, uint64_t rows) {
    const karst_block *slab = blocks + y * KARST_CHUNK_AREA;
    // No face looks for a match outside the chunk, so there a row is compared with itself.
    const karst_block *below = y > 0 ? slab - KARST_CHUNK_AREA : slab;
    FOR_EACH_BIT(z, rows) {
        const karst_block *row = slab + z * ROW_BYTES;
        const uint64_t along_x = repeats_in_row(row);
        const uint64_t along_y = equal_in_rows(row, below + z * ROW_BYTES);
        const uint64_t along_z = equal_in_rows(row, z > 0 ? row - ROW_BYTES : row);
        matches->along_x[y * ROWS + z] = along_x;
        matches->along_y[y * ROWS + z] = along_y;
        matches->along_z[y * ROWS + z] = along_z;
    }
}

void KERNEL(match_blocks)(karst_block_mesher *mesher) {
    face_matches *matches = &mesher->matches;
    const karst_block *blocks = mesher->input.blocks;
    uint64_t unfetched = mesher->slabs;
    for (int i = 0; i < SLABS_AHEAD; i++) {
        unfetched = prefetch_lowest_slab(mesher, unfetched);
    }
    FOR_EACH_BIT(y, mesher->slabs) {
        unfetched = prefetch_lowest_slab(mesher, unfetched);
        match_slab(matches, blocks, y, mesher->rows[y]);
        transpose_bits(matches->transposed_along_y + y * ROWS, matches->along_y + y * ROWS);
        transpose_bits(matches->transposed_along_z + y * ROWS, matches->along_z + y * ROWS);
    }
}

// Lists a slab's faces as quads of their own, each with its cell and its record.
static size_t shade_slab(karst_block_mesher *mesher, int side, size_t y) {
    const slab_faces slab = faces_of(view_of(mesher, side), side, (ptrdiff_t)y);
    run_band *band = &mesher->band;
    const size_t first = y % BAND_SLABS * ROWS;
    for (ptrdiff_t row = 0; row < ROWS; row += LANES_64) {
        store_u64(band->ends + first + row, visible_faces(slab, row));
        store_u64(band->breaks + first + row, splat_u64(UINT64_MAX));
    }
    KERNEL(queue_slab)(band, y);
    karst_quad *faces = mesher->slab_faces;
    const size_t count = KERNEL(list_band)(mesher, side, faces);
    KERNEL(shade_quads)(mesher, side, faces, count);
    for (size_t i = 0; is_x_side(side) && i < count; i += LANES_32) {
        const pairs_u32 shaded = load_pairs_u32(faces + i);
        store_pairs_u32(faces + i, transposed_for(side, shaded.first), shaded.second);
    }
    return count;
}

// Faces come in order, so the ones before each are in `records` already. Where there is none, what
// lies there does no harm: only faces can merge.
void KERNEL(match_records)(karst_block_mesher *mesher, int side) {
    enum { RING = 2 * KARST_CHUNK_AREA };
    karst_face *records = mesher->records;
    uint64_t *along_u = matches_along_u(&mesher->matches, side);
    uint64_t *along_v = matches_along_v(&mesher->matches, side);
    const uint32_t v_stride = is_wall(side) ? KARST_CHUNK_AREA : KARST_CHUNK_SIZE;
    karst_face previous = 0;
    uint64_t same_u = 0;
    uint64_t same_v = 0;
    FOR_EACH_BIT(y, mesher->slabs) {
        const size_t count = shade_slab(mesher, side, y);
        for (size_t i = 0; i < count; i++) {
            const uint32_t cell = mesher->slab_faces[i].shape;
            const karst_face face = mesher->slab_faces[i].face;
            const uint64_t others = ~(UINT64_C(1) << cell % 64);
            same_u = (same_u & others) | (uint64_t)(face == previous) << cell % 64;
            same_v = (same_v & others) | (uint64_t)(face == records[(cell - v_stride) % RING])
                                             << cell % 64;
            along_u[cell / 64] = same_u;
            along_v[cell / 64] = same_v;
            records[cell % RING] = previous = face;
        }
    }
}

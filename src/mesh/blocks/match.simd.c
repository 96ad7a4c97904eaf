// Compares blocks with their neighbours, on the rows that may have faces.
#include "base/simd/byte_rows.h"
#include "base/simd/transpose.h"
#include "mesh/blocks/mesher.h"

static void match_slab(face_matches *matches, const karst_block *blocks, size_t y, uint64_t rows) {
    // No face looks for a match outside the chunk, so there a row may be compared with any other.
    const size_t to_slab_below = y > 0 ? KARST_CHUNK_AREA : 0;
    FOR_EACH_BIT(z, rows) {
        const size_t row = y * ROWS + z;
        const karst_block *here = blocks + row * ROW_BYTES;
        matches->along_x[row] =
            row > 0 ? equal_in_rows(here, here - 1) : equal_in_rows(here, here + 1) << 1;
        matches->along_y[row] = equal_in_rows(here, here - to_slab_below);
        matches->along_z[row] = equal_in_rows(here, row > 0 ? here - ROW_BYTES : here);
    }
}

void KERNEL(match_blocks)(karst_block_mesher *mesher) {
    face_matches *matches = &mesher->matches;
    uint64_t rows[KARST_CHUNK_SIZE];
    FOR_EACH_BIT(y, mesher->slabs) {
        rows[y] = KERNEL(exposed_rows)(&mesher->input, (int)y);
    }
    FOR_EACH_BIT(y, mesher->slabs) {
        match_slab(matches, mesher->input.blocks, y, rows[y]);
    }
    FOR_EACH_BIT(y, mesher->slabs) {
        transpose_bits(matches->transposed_along_y + y * ROWS, matches->along_y + y * ROWS);
        transpose_bits(matches->transposed_along_z + y * ROWS, matches->along_z + y * ROWS);
    }
}

static size_t list_slab_faces(karst_block_mesher *mesher, int side, int y) {
    size_t words = 0;
    for (int row = 0; row < ROWS; row += LANES_64) {
        const vu64 visible = visible_faces(&mesher->view, side, y, row);
        const vu64 cells = (lane_numbers_u64() + (uint64_t)(y * ROWS + row)) * KARST_CHUNK_SIZE;
        words = append_runs(&mesher->runs, words, visible, visible, cells);
    }
    size_t count = 0;
    while (words > 0) {
        uint32_t *cells = mesher->slab_cells + count;
        count += words;
        words = take_lowest_runs(&mesher->runs, words, cells);
    }
    return count;
}

void KERNEL(match_records)(karst_block_mesher *mesher, int side) {
    enum { RING = 2 * KARST_CHUNK_AREA };
    uint64_t *along_u = matches_along_u(&mesher->matches, side);
    uint64_t *along_v = matches_along_v(&mesher->matches, side);
    const uint32_t v_stride = is_wall(side) ? KARST_CHUNK_AREA : KARST_CHUNK_SIZE;
    FOR_EACH_BIT(y, mesher->slabs) {
        const size_t count = list_slab_faces(mesher, side, (int)y);
        KERNEL(shade_faces)(mesher, side, mesher->slab_cells, count, mesher->slab_faces);
        memset(along_u + y * ROWS, 0, ROWS * sizeof *along_u);
        memset(along_v + y * ROWS, 0, ROWS * sizeof *along_v);
        for (size_t i = 0; i < count; i++) {
            mesher->records[mesher->slab_cells[i] % RING] = mesher->slab_faces[i];
        }
        for (size_t i = 0; i < count; i++) {
            const uint32_t cell = mesher->slab_cells[i];
            const karst_face face = mesher->slab_faces[i];
            along_u[cell / 64] |= (uint64_t)(face == mesher->records[(cell - 1) % RING])
                                  << cell % 64;
            along_v[cell / 64] |= (uint64_t)(face == mesher->records[(cell - v_stride) % RING])
                                  << cell % 64;
        }
    }
}

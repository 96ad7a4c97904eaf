// The records of a list of faces. Each depends on the 3 by 3 cells in front of it: scalar loops
// fetch those as three lines along U, and vector loops work out the corners.
#include "base/simd/byte_rows.h"
#include "mesh/blocks/corners.h"
#include "mesh/blocks/mesher.h"

enum { BATCH = 256, OCCLUSION_SHIFT = 8, SUN_SHIFT = 16 };

typedef struct face_batch {
    _Alignas(64) uint32_t cells[BATCH];
    uint32_t offsets[BATCH];
    uint32_t lines[3][BATCH]; // At V - 1, V and V + 1.
    karst_face faces[BATCH];
    size_t count;
} face_batch;

ALWAYS_INLINE uint32_t four_bytes(const uint8_t *from) {
    return (uint32_t)from[0] | (uint32_t)from[1] << 8 | (uint32_t)from[2] << 16 |
           (uint32_t)from[3] << 24;
}

ALWAYS_INLINE void fetch_blocks(face_batch *batch, const karst_block *blocks, int side) {
    for (size_t i = 0; i < batch->count; i += LANES_32) {
        store_u32(batch->offsets + i, block_indices(load_u32(batch->cells + i), side));
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < batch->count; i++) {
        batch->faces[i] = blocks[batch->offsets[i]];
    }
}

// A line starts at bit u of hides_before, unless it would run off that word: then at bit u - 2 of
// hides_after.
ALWAYS_INLINE vu32 line_bit(vu32 cells) {
    return (cells & 63) - (cells >> 4 & 2);
}

ALWAYS_INLINE void fetch_hiding_cells(face_batch *batch, const block_view *view, int side,
                                      ptrdiff_t step) {
    for (size_t i = 0; i < batch->count; i += LANES_32) {
        const vu32 cells = load_u32(batch->cells + i);
        const vu32 word = (cells >> 6) + (cells >> 12) * (PADDED_ROWS - ROWS) +
                          ((vu32)((cells & 32) != 0) & PADDED_WORDS);
        store_u32(batch->offsets + i, word * 8 + (line_bit(cells) >> 3));
    }
    const uint8_t *front = (const uint8_t *)view + offsetof(block_view, hides_before) +
                           (size_t)(padded_slab(0) + front_step(side)) * sizeof(uint64_t);
#pragma GCC unroll 4
    for (size_t i = 0; i < batch->count; i++) {
        const uint8_t *line = front + batch->offsets[i];
        batch->lines[0][i] = four_bytes(line - step);
        batch->lines[1][i] = four_bytes(line);
        batch->lines[2][i] = four_bytes(line + step);
    }
}

// A line's outer cells are two bits apart, as are the corners that they shade.
ALWAYS_INLINE void add_occlusion(face_batch *batch) {
    for (size_t i = 0; i < batch->count; i += LANES_32) {
        const vu32 shift = line_bit(load_u32(batch->cells + i)) & 7;
        const vu32 middle = load_u32(batch->lines[1] + i) >> shift & 5;
        const vu32 outer = (load_u32(batch->lines[0] + i) >> shift & 7) |
                           (load_u32(batch->lines[2] + i) >> shift & 7) << 4;
        const vu32 side_u = middle | middle << 4;
        const vu32 side_v = (outer & 0x22) >> 1 | (outer & 0x22) << 1;
        const occlusion_bits bits =
            corner_occlusion((vu64)side_u, (vu64)side_v, (vu64)(outer & 0x55));
        const vu32 occlusion = (vu32)(bits.low | bits.high << 1);
        store_u32(batch->faces + i, load_u32(batch->faces + i) | occlusion << OCCLUSION_SHIFT);
    }
}

enum { LIGHT_ROW = KARST_LIGHT_SIZE, LIGHT_SLAB = KARST_LIGHT_SIZE * KARST_LIGHT_SIZE };

ALWAYS_INLINE uint32_t line_along_z(const uint8_t *middle) {
    return (uint32_t)middle[-LIGHT_ROW] | (uint32_t)middle[0] << 8 |
           (uint32_t)middle[LIGHT_ROW] << 16;
}

ALWAYS_INLINE void fetch_light(face_batch *batch, const uint8_t *sun, int side) {
    for (size_t i = 0; i < batch->count; i += LANES_32) {
        const vu32 index = block_indices(load_u32(batch->cells + i), side);
        store_u32(batch->offsets + i, index + (index >> 6) * (LIGHT_ROW - 64) +
                                          (index >> 12) * (LIGHT_SLAB - 64 * LIGHT_ROW));
    }
    const int front_stride = is_x_side(side) ? 1 : is_wall(side) ? LIGHT_ROW : LIGHT_SLAB;
    const uint8_t *front =
        sun + karst_light_index(0, 0, 0) + (side & 1 ? front_stride : -front_stride);
    const ptrdiff_t step = is_wall(side) ? LIGHT_SLAB : LIGHT_ROW;
    if (is_x_side(side)) {
        for (size_t i = 0; i < batch->count; i++) {
            const uint8_t *cell = front + batch->offsets[i];
            batch->lines[0][i] = line_along_z(cell - LIGHT_SLAB);
            batch->lines[1][i] = line_along_z(cell);
            batch->lines[2][i] = line_along_z(cell + LIGHT_SLAB);
        }
        return;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < batch->count; i++) {
        const uint8_t *cell = front + batch->offsets[i];
        batch->lines[0][i] = four_bytes(cell - step - 1);
        batch->lines[1][i] = four_bytes(cell - 1);
        // Its spare byte comes first, since this line may be the very end of the array.
        batch->lines[2][i] = four_bytes(cell + step - 2) >> 8;
    }
}

ALWAYS_INLINE vu32 brighter(vu32 a, vu32 b) {
    return (vu32)max_u8((vu8)a, (vu8)b);
}

// Works on a byte for each corner, in the order 0, 2, 1, 3, which is how the lines' cells fall.
ALWAYS_INLINE vu32 corner_light(vu32 low, vu32 middle, vu32 high, vu32 faces) {
    const uint32_t outer = 0x000F000F;
    const vu32 front = (middle >> 8 | middle >> 12) & 15;
    const vu32 side_u = brighter(middle & outer, front | front << 16);
    const vu32 side_v = (low >> 8 & 15) | (high & 0xF00);
    const vu32 sides = brighter(side_u | side_u << 8, side_v | side_v << 16);

    const vu32 occlusion = (faces & 0xFF00) | (faces >> OCCLUSION_SHIFT & 0xFF);
    const uint32_t own_bits = 0xC00C3003;
    const vu32 unset = ~(occlusion | occlusion << 16) & own_bits;
    const vu32 walled = (vu32)((vu8)unset == 0);
    const vu32 corners = brighter(sides, ((low & outer) | (high & outer) << 8) & ~walled);
    return corners | corners >> 12;
}

ALWAYS_INLINE void add_light(face_batch *batch) {
    for (size_t i = 0; i < batch->count; i += LANES_32) {
        const vu32 faces = load_u32(batch->faces + i);
        const vu32 sun = corner_light(load_u32(batch->lines[0] + i), load_u32(batch->lines[1] + i),
                                      load_u32(batch->lines[2] + i), faces);
        store_u32(batch->faces + i, faces | sun << SUN_SHIFT);
    }
}

ALWAYS_INLINE void shade_batch(face_batch *batch, const karst_block_mesher *mesher, int side) {
    fetch_blocks(batch, mesher->input.blocks, side);
    if (mesher->shading) {
        fetch_hiding_cells(batch, &mesher->view, side, v_step(side) * (ptrdiff_t)sizeof(uint64_t));
        add_occlusion(batch);
    }
    if (mesher->light.sun) {
        fetch_light(batch, mesher->light.sun, side);
        add_light(batch);
    }
}

void KERNEL(shade_faces)(const karst_block_mesher *mesher, int side, const uint32_t *cells,
                         size_t count, karst_face *faces) {
    const uint32_t kept = mesher->shading & KARST_SHADE_OCCLUSION ? UINT32_MAX : 0xFFFF00FF;
    const uint32_t uniform = mesher->light.sun ? 0 : mesher->light.uniform_sun * 0x11110000;
    face_batch batch;
    for (size_t first = 0; first < count; first += BATCH) {
        batch.count = count - first < BATCH ? count - first : BATCH;
        for (size_t i = 0; i < batch.count; i += LANES_32) {
            store_u32(batch.cells + i, load_u32(cells + first + i) & CELL_MASK);
        }
        shade_batch(&batch, mesher, side);
        for (size_t i = 0; i < batch.count; i += LANES_32) {
            store_u32(faces + first + i, (load_u32(batch.faces + i) & kept) | uniform);
        }
    }
}

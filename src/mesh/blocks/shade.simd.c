// The records of faces, a batch at a time: scalar loops fetch what lies at and in front of each
// face, and vector loops work out its corners.
#include "base/memory.h"
#include "base/simd/pairs.h"
#include "mesh/blocks/corners.h"
#include "mesh/blocks/fetch.h"

enum { SLABS_AHEAD = 9 };

typedef struct face_batch {
    _Alignas(64) uint32_t indices[BATCH]; // Of the faces' blocks.
    uint32_t offsets[BATCH];              // Of the lines being fetched.
    // The cells in front of each face, as lines at V - 1, V and V + 1.
    uint32_t hiding[3][BATCH];
    uint32_t light[3][BATCH];
} face_batch;

ALWAYS_INLINE uint32_t four_bytes(const uint8_t *from) {
    uint32_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

// Sets the lowest byte of records that are `stride` bytes apart.
ALWAYS_INLINE void fetch_blocks(karst_face *records, size_t stride, const uint32_t *indices,
                                size_t count, const karst_block *blocks) {
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++) {
        ((uint8_t *)records)[i * stride] = blocks[indices[i]];
    }
}

// The last line may be the very end of its array, so it can be read from `back` bytes earlier.
ALWAYS_INLINE void fetch_lines(uint32_t lines[3][BATCH], const uint32_t *offsets, size_t count,
                               const uint8_t *middle, ptrdiff_t step, int back) {
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        const uint8_t *line = middle + offsets[i];
        lines[0][i] = four_bytes(line - step);
        lines[1][i] = four_bytes(line);
        lines[2][i] = four_bytes(line + step - back);
    }
}

ALWAYS_INLINE uint32_t line_along_z(const uint8_t *middle) {
    return middle[-LIGHT_ROW] | (uint32_t)middle[0] << 8 | (uint32_t)middle[LIGHT_ROW] << 16;
}

// X sides come first, so they also ask for the slabs above, which all sides will need.
ALWAYS_INLINE void fetch_light_along_z(face_batch *batch, size_t count, const uint8_t *front,
                                       const karst_block *blocks) {
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i++) {
        const uint8_t *cell = front + batch->offsets[i];
        batch->light[0][i] = line_along_z(cell - LIGHT_SLAB);
        batch->light[1][i] = line_along_z(cell);
        batch->light[2][i] = line_along_z(cell + LIGHT_SLAB) << 8;
        prefetch_beyond(cell, SLABS_AHEAD * LIGHT_SLAB);
        prefetch_beyond(blocks + batch->indices[i], SLABS_AHEAD * KARST_CHUNK_AREA);
    }
}

// Leaves the last line a byte higher than the others.
ALWAYS_INLINE void fetch_light(face_batch *batch, size_t count, const karst_block_mesher *mesher,
                               int side) {
    find_light_offsets(batch->offsets, batch->indices, count);
    const uint8_t *front = mesher->light.sun + first_light_in_front(side);
    if (is_x_side(side)) {
        fetch_light_along_z(batch, count, front, mesher->input.blocks);
    } else if (is_wall(side)) {
        fetch_lines(batch->light, batch->offsets, count, front - 1, LIGHT_SLAB, 1);
    } else {
        fetch_lines(batch->light, batch->offsets, count, front - 1, LIGHT_ROW, 1);
    }
}

ALWAYS_INLINE vu32 uniform_light(karst_light light) {
    return splat_u32(light.sun ? 0 : light.uniform_sun * 0x11110000);
}

ALWAYS_INLINE vu32 fetched_light(const face_batch *batch, size_t i, vu32 occlusion) {
    return face_light(load_u32(batch->light[0] + i), load_u32(batch->light[1] + i),
                      load_u32(batch->light[2] + i) >> 8, occlusion);
}

// Gives a vector of quads their shapes, and records with occlusion and this sun.
ALWAYS_INLINE void shape_quads(karst_quad *quads, uint32_t *indices, run_list listed, int side,
                               bool has_windows, vu32 sun) {
    const vu32 runs = load_u32(listed.runs);
    const vu32 blocks = transposed_for(side, last_cells(runs));
    store_u32(indices, blocks);
    store_pairs_u32(quads, shapes_of(side, runs, blocks),
                    has_windows ? face_occlusion(load_u32(listed.windows)) | sun : sun);
}

// Makes quads that lack only the light that varies. Their blocks are fetched a little behind, so
// that the scalar work overlaps with the vectors'.
ALWAYS_INLINE void open_quads(face_batch *batch, const karst_block_mesher *mesher, int side,
                              run_list listed, size_t count) {
    enum { LAG = 32 };
    karst_quad *quads = mesher->quads + mesher->quad_count;
    const karst_block *blocks = mesher->input.blocks;
    const vu32 sun = uniform_light(mesher->light);
    const bool has_windows = mesher->shading;
    size_t fetched = 0;
    for (size_t i = 0; i < count; i += LANES_32) {
        shape_quads(quads + i, batch->indices + i, runs_from(listed, i), side, has_windows, sun);
        if (i >= LAG) {
            fetch_blocks(&quads[fetched].face, sizeof *quads, batch->indices + fetched, LANES_32,
                         blocks);
            fetched += LANES_32;
        }
    }
    fetch_blocks(&quads[fetched].face, sizeof *quads, batch->indices + fetched, count - fetched,
                 blocks);
}

// Light needs occlusion, to know what is walled off. Afterwards it stays only if it is baked.
static void light_quads(face_batch *batch, karst_block_mesher *mesher, int side, size_t first,
                        size_t count) {
    karst_quad *quads = mesher->quads + first;
    const uint32_t kept = mesher->shading & KARST_SHADE_OCCLUSION ? UINT32_MAX : 0xFFFF00FF;
    const bool has_sun = mesher->light.sun;
    _Alignas(64) karst_face occluded[BATCH];
    if (has_sun) {
        fetch_light(batch, count, mesher, side);
    }
    for (size_t i = 0; i < count; i += LANES_32) {
        const pairs_u32 shaded = load_pairs_u32(quads + i);
        const vu32 sun = has_sun ? fetched_light(batch, i, shaded.second & 0xFF00) : splat_u32(0);
        store_u32(occluded + i, shaded.second);
        store_pairs_u32(quads + i, shaded.first, (shaded.second & kept) | sun);
    }
    if (mesher->light.lamps) {
        KERNEL(shade_lamps)(mesher, side, batch->indices, occluded, first, count);
    }
}

// A quad is shaded by the face at the end of its first run, whose window was listed with it.
static void shade_quad_batch(karst_block_mesher *mesher, int side, run_list listed, size_t count) {
    face_batch batch;
    if (is_x_side(side)) {
        open_quads(&batch, mesher, KARST_SIDE_POS_X, listed, count);
    } else {
        open_quads(&batch, mesher, KARST_SIDE_POS_Y, listed, count);
    }
    if (mesher->shading & KARST_SHADE_LIGHT) {
        light_quads(&batch, mesher, side, mesher->quad_count, count);
    }
    mesher->quad_count += count;
}

static bool reserve_lamps(karst_block_mesher *mesher, size_t count) {
    return !mesher->light.lamps || MEMORY_RESERVE(&mesher->allocator, mesher->lamps, count);
}

bool KERNEL(shade_quads)(karst_block_mesher *mesher, int side) {
    const size_t count = mesher->run_count;
    if (!reserve_lamps(mesher, mesher->quad_count + count)) {
        return false;
    }
    for (size_t done = 0; done < count; done += BATCH) {
        shade_quad_batch(mesher, side, runs_from(mesher->listed, done),
                         count - done < BATCH ? count - done : BATCH);
    }
    return true;
}

// A window starts at bit u of HIDES_BEFORE, which is bit u - 2 of HIDES_AFTER. Each serves the half
// of the row where it has all three cells.
ALWAYS_INLINE vu32 window_bits(vu32 cells) {
    const vu32 in_high_half = (vu32)((cells & 32) != 0);
    return PADDED_ROW(cells) * 64 + (cells & 63) + (in_high_half & (PADDED_WORDS * 64 - 2));
}

ALWAYS_INLINE void fetch_hiding(face_batch *batch, size_t count, const block_view *view, int side) {
    const uint8_t *front = (const uint8_t *)(view->hides + HIDES_BEFORE + first_front(side));
    if (is_wall(side)) {
        fetch_lines(batch->hiding, batch->offsets, count, front, sizeof(uint64_t[PADDED_ROWS]), 0);
    } else {
        fetch_lines(batch->hiding, batch->offsets, count, front, sizeof(uint64_t), 0);
    }
}

ALWAYS_INLINE vu32 windows_of(const face_batch *batch, size_t i, vu32 shift) {
    return (load_u32(batch->hiding[0] + i) >> shift & 7) |
           (load_u32(batch->hiding[1] + i) >> shift & 7) << 8 |
           load_u32(batch->hiding[2] + i) >> shift << 16;
}

static void shade_face_batch(karst_block_mesher *mesher, int side, size_t first, size_t count) {
    karst_face *faces = mesher->faces + first;
    const karst_light light = mesher->light;
    face_batch batch;
    _Alignas(64) uint32_t shifts[BATCH];
    prefetcher ahead = prefetcher_at(mesher, faces[0] & CELL_MASK);
    for (size_t i = 0; i < count; i += LANES_32) {
        const vu32 cells = load_u32(faces + i) & CELL_MASK;
        const vu32 bits = window_bits(cells);
        prefetch_step(&ahead);
        store_u32(shifts + i, bits % 8);
        store_u32(batch.offsets + i, bits / 8);
        store_u32(batch.indices + i, transposed_for(side, cells));
    }
    fetch_hiding(&batch, count, view_of(mesher, side), side);
    if (light.sun) {
        fetch_light(&batch, count, mesher, side);
    }
    // The last vector of a side must not reach into the next one's cells.
    karst_face *records = count == BATCH ? faces : batch.offsets;
    for (size_t i = 0; i < count; i += LANES_32) {
        prefetch_step(&ahead);
        const vu32 occlusion = face_occlusion(windows_of(&batch, i, load_u32(shifts + i)));
        store_u32(records + i, occlusion | (light.sun ? fetched_light(&batch, i, occlusion)
                                                      : uniform_light(light)));
    }
    mesher->asked = ahead.next;
    if (light.lamps) {
        KERNEL(shade_lamps)(mesher, side, batch.indices, records, first, count);
    }
    if (records != faces) {
        memcpy(faces, records, count * sizeof *faces);
    }
    fetch_blocks(faces, sizeof *faces, batch.indices, count, mesher->input.blocks);
}

// The sides climb the chunk together, so that its blocks and light arrive while they all work.
bool KERNEL(shade_faces)(karst_block_mesher *mesher, const uint32_t *side_starts) {
    enum { CLIMB = 8 * KARST_CHUNK_AREA };
    if (!reserve_lamps(mesher, side_starts[KARST_SIDE_COUNT])) {
        return false;
    }
    const karst_face *faces = mesher->faces;
    uint32_t next[KARST_SIDE_COUNT];
    memcpy(next, side_starts, sizeof next);
    for (uint32_t top = CLIMB; top <= KARST_CHUNK_VOLUME; top += CLIMB) {
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            const uint32_t end = side_starts[side + 1];
            while (next[side] < end && (faces[next[side]] & CELL_MASK) < top) {
                const uint32_t count = end - next[side] < BATCH ? end - next[side] : BATCH;
                shade_face_batch(mesher, side, next[side], count);
                next[side] += count;
            }
        }
    }
    return true;
}

// Runs the stages for each side, and lays their results out as a packed or a plain mesh.
#include "base/memory.h"
#include "mesh/blocks/mesher.h"

// Quads of up to this many faces are listed by copying one pattern.
enum { SMALL = 16 };

// For each width less one, the cells of a quad's first faces, counted from its corner.
typedef struct face_patterns {
    _Alignas(64) uint32_t by_width[SMALL][SMALL];
} face_patterns;

static void make_patterns(face_patterns *patterns, uint32_t v_stride) {
#pragma GCC unroll 16
    for (uint32_t width = 1; width <= SMALL; width++) {
#pragma GCC unroll 16
        for (uint32_t face = 0; face < SMALL; face++) {
            patterns->by_width[width - 1][face] = face / width * v_stride + face % width;
        }
    }
}

ALWAYS_INLINE void store_pattern(uint32_t *cells, const uint32_t *pattern, uint32_t corner) {
    for (int i = 0; i < SMALL; i += LANES_32) {
        store_u32(cells + i, load_u32(pattern + i) + corner);
    }
}

// Lists the faces of each quad from index `first` on, and writes where each quad's faces start.
// A store always writes a whole pattern, and the next one overwrites what was too much.
ALWAYS_INLINE void list_faces(const uint32_t *shapes, size_t count, uint32_t v_stride,
                              uint32_t *cells, uint32_t first, uint32_t *firsts) {
    face_patterns patterns;
    make_patterns(&patterns, v_stride);
    for (size_t i = 0; i < count; i++) {
        const karst_quad quad = {.shape = shapes[i]};
        const uint32_t width = karst_quad_width(quad);
        const uint32_t area = firsts[i];
        firsts[i] = first;
        if (__builtin_expect(area <= SMALL, true)) {
            store_pattern(cells + first, patterns.by_width[width - 1], quad.shape);
        } else {
            uint32_t corner = quad.shape;
            for (uint32_t line = first; line < first + area; line += width, corner += v_stride) {
                for (uint32_t u = 0; u < width; u += SMALL) {
                    store_pattern(cells + line + u, patterns.by_width[SMALL - 1], corner + u);
                }
            }
        }
        first += area;
    }
}

static uint32_t measure_areas(const uint32_t *shapes, size_t count, uint32_t *restrict areas) {
    uint32_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const karst_quad quad = {.shape = shapes[i]};
        areas[i] = karst_quad_width(quad) * karst_quad_height(quad);
        total += areas[i];
    }
    return total;
}

// Appends the records of a side's faces, and leaves the index of each quad's first in `scratch`.
static bool pack_faces(karst_block_mesher *mesher, int side, size_t count, uint32_t *face_count) {
    const uint32_t first = *face_count;
    const uint32_t added = measure_areas(mesher->shapes, count, mesher->scratch);
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->faces, first + added + SPARE)) {
        return false;
    }
    if (is_wall(side)) {
        list_faces(mesher->shapes, count, KARST_CHUNK_AREA, mesher->faces, first, mesher->scratch);
    } else {
        list_faces(mesher->shapes, count, KARST_CHUNK_SIZE, mesher->faces, first, mesher->scratch);
    }
    KERNEL(shade_faces)(mesher, side, mesher->faces + first, added, mesher->faces + first);
    *face_count += added;
    return true;
}

static void write_quads(uint32_t *shapes, const uint32_t *faces, size_t count, int side,
                        karst_quad *restrict quads) {
    for (size_t i = 0; is_x_side(side) && i < count; i += LANES_32) {
        store_u32(shapes + i, block_indices(load_u32(shapes + i), side));
    }
    for (size_t i = 0; i < count; i++) {
        quads[i].shape = shapes[i];
        quads[i].face = faces[i];
    }
}

static bool add_side(karst_block_mesher *mesher, int side, karst_quad_mesh *mesh) {
    size_t count = 0;
    if (mesher->policy == MERGE_RECORDS) {
        KERNEL(match_records)(mesher, side);
    }
    if (!KERNEL(merge_side)(mesher, side, &count) ||
        !MEMORY_RESERVE(&mesher->allocator, mesher->quads, mesh->quad_count + count)) {
        return false;
    }
    if (mesher->policy != MERGE_GEOMETRY) {
        KERNEL(shade_faces)(mesher, side, mesher->shapes, count, mesher->scratch);
    } else if (!pack_faces(mesher, side, count, &mesh->face_count)) {
        return false;
    }
    write_quads(mesher->shapes, mesher->scratch, count, side, mesher->quads + mesh->quad_count);
    mesh->quad_count += (uint32_t)count;
    mesh->side_starts[side + 1] = mesh->quad_count;
    return true;
}

bool KERNEL(make_quads)(karst_block_mesher *mesher, karst_quad_mesh *mesh) {
    mesher->slabs = KERNEL(exposed_slabs)(&mesher->input);
    if (!mesher->slabs) {
        return true;
    }
    if (mesher->policy == MERGE_BLOCKS || mesher->policy == MERGE_OCCLUSION) {
        KERNEL(match_blocks)(mesher);
    }
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        if (side == KARST_SIDE_NEG_X || side == KARST_SIDE_NEG_Y) {
            KERNEL(view_blocks)(mesher, is_x_side(side));
        }
        if (!add_side(mesher, side, mesh)) {
            return false;
        }
    }
    mesh->quads = mesher->quads;
    mesh->faces = mesher->policy == MERGE_GEOMETRY ? mesher->faces : NULL;
    return true;
}

// Runs the stages for each side, and lays their results out as a packed or a plain mesh.
#include "base/memory.h"
#include "base/simd/pairs.h"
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

// Lists the cells of each quad from index `first` on, and swaps its area for where they start.
// A store always writes a whole pattern, and the next one overwrites what was too much.
ALWAYS_INLINE void list_faces(karst_quad *quads, size_t count, uint32_t v_stride, uint32_t *cells,
                              uint32_t first) {
    face_patterns patterns;
    make_patterns(&patterns, v_stride);
    for (size_t i = 0; i < count; i++) {
        const karst_quad quad = quads[i];
        const uint32_t width = karst_quad_width(quad);
        const uint32_t area = quad.face;
        quads[i].face = first;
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

// Turns runs into quads with cells for blocks and areas in place of faces. Returns the sum.
static uint32_t measure_areas(karst_quad *quads, const uint32_t *listed, size_t count) {
    vu32 totals = {0};
    for (size_t i = 0; i < count; i += LANES_32) {
        const vu32 runs = load_u32(listed + i);
        const vu32 shapes = shapes_of(KARST_SIDE_POS_Y, runs, last_cells(runs));
        const vu32 areas =
            (vu32)((vu16)((runs & RUN_LENGTH_MASK) + 1) * (vu16)((shapes >> HEIGHT_SHIFT) + 1));
        store_pairs_u32(quads + i, shapes, areas);
        totals += areas;
    }
    uint32_t total = 0;
    for (int lane = 0; lane < LANES_32; lane++) {
        total += totals[lane];
    }
    return total - (uint32_t)(-count % LANES_32); // The zeros past the end count as one face each.
}

// Appends the listed runs as packed quads, and the cells of their faces.
static bool pack_quads(karst_block_mesher *mesher, int side, karst_quad_mesh *mesh) {
    karst_quad *quads = mesher->quads + mesher->quad_count;
    const size_t count = mesher->run_count;
    const uint32_t first = mesh->face_count;
    mesher->quad_count += count;
    mesh->face_count += measure_areas(quads, mesher->listed.runs, count);
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->faces, mesh->face_count + SPARE)) {
        return false;
    }
    if (is_wall(side)) {
        list_faces(quads, count, KARST_CHUNK_AREA, mesher->faces, first);
    } else {
        list_faces(quads, count, KARST_CHUNK_SIZE, mesher->faces, first);
    }
    for (size_t i = 0; is_x_side(side) && i < count; i += LANES_32) {
        const pairs_u32 packed = load_pairs_u32(quads + i);
        store_pairs_u32(quads + i, transposed_for(side, packed.first), packed.second);
    }
    return true;
}

// Appends the quads that one kind of cube has on a side.
static bool add_cubes(karst_block_mesher *mesher, int side, cube_kind kind, karst_quad_mesh *mesh) {
    mesher->set = &mesher->sets[kind];
    if (mesher->set->strips[side].count == 0) {
        return true;
    }
    if (mesher->policy == MERGE_GEOMETRY) {
        return KERNEL(merge_side)(mesher, side, (side_matches){0}) &&
               pack_quads(mesher, side, mesh);
    }
    const bool lit = mesher->shading & KARST_SHADE_LIGHT;
    const side_matches same =
        lit ? (side_matches){mesher->lit.along_u, mesher->lit.along_v} : same_blocks(mesher, side);
    return (!lit || KERNEL(match_records)(mesher, side)) &&
           KERNEL(merge_side)(mesher, side, same) && KERNEL(shade_quads)(mesher, side);
}

// Appends a side's quads in the order of their passes, and says which are plants.
static bool add_side(karst_block_mesher *mesher, int side, karst_quad_mesh *mesh,
                     karst_range *plants) {
    uint32_t starts[KINDS];
    for (cube_kind kind = 0; kind < KINDS; kind++) {
        if (kind == KIND_TRANSLUCENT) {
            plants->first = (uint32_t)mesher->quad_count;
            if (!KERNEL(list_plants)(mesher, side)) {
                return false;
            }
            plants->count = (uint32_t)mesher->quad_count - plants->first;
        }
        starts[kind] = (uint32_t)mesher->quad_count;
        if (!add_cubes(mesher, side, kind, mesh)) {
            return false;
        }
    }
    const uint32_t end = mesh->side_starts[side + 1] = (uint32_t)mesher->quad_count;
    mesh->clear[side] = (karst_clear_counts){starts[KIND_TRANSLUCENT] - starts[KIND_CUT_OUT],
                                             end - starts[KIND_TRANSLUCENT]};
    return true;
}

// Where a liquid's surface reaches into bare ground, its faces have fetched air as their block.
static void name_shore(karst_block_mesher *mesher, const karst_quad_mesh *mesh) {
    const karst_range tops = karst_quad_range(mesh, KARST_SIDE_POS_Y, KARST_PASS_TRANSLUCENT);
    const bool is_packed = mesher->policy == MERGE_GEOMETRY;
    for (uint32_t i = tops.first; i < tops.first + tops.count; i++) {
        karst_quad *quad = &mesher->quads[i];
        karst_face *faces = is_packed ? mesher->faces + quad->face : &quad->face;
        const uint32_t count = is_packed ? karst_quad_width(*quad) * karst_quad_height(*quad) : 1;
        for (uint32_t face = 0; face < count; face++) {
            faces[face] |= karst_face_block(faces[face]) ? 0 : mesher->input.clear->shore;
        }
    }
}

static bool add_sides(karst_block_mesher *mesher, karst_quad_mesh *mesh) {
    uint32_t face_starts[KARST_SIDE_COUNT + 1] = {0};
    karst_range plants[KARST_SIDE_COUNT];
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        if (!add_side(mesher, side, mesh, &plants[side])) {
            return false;
        }
        face_starts[side + 1] = mesh->face_count;
    }
    if (mesh->face_count > 0 && !KERNEL(shade_faces)(mesher, face_starts)) {
        return false;
    }
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        if (plants[side].count > 0 && !KERNEL(shade_plants)(mesher, plants[side], mesh)) {
            return false;
        }
    }
    if (mesher->has_shore) {
        name_shore(mesher, mesh);
    }
    return true;
}

bool KERNEL(make_quads)(karst_block_mesher *mesher, karst_quad_mesh *mesh) {
    KERNEL(cull_blocks)(mesher);
    if (!mesher->slabs) {
        return true;
    }
    mesher->quad_count = 0;
    mesher->lamps_asked = 0;
    mesher->has_lamplight = false;
    mesher->asked = lowest_cell(mesher);
    if (!add_sides(mesher, mesh)) {
        return false;
    }
    mesh->quads = mesher->quads;
    mesh->faces = mesher->policy == MERGE_GEOMETRY ? mesher->faces : NULL;
    mesh->lamps = mesher->has_lamplight ? mesher->lamps : NULL;
    mesh->quad_count = (uint32_t)mesher->quad_count;
    return true;
}

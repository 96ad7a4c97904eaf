// Finds the cells of a layer that have a surface, and the edges that it crosses.
#include "base/simd/byte_pairs.h"
#include "base/simd/byte_rows.h"
#include "base/simd/lanes.h"
#include "mesh/smooth/mesher.h"

// Corner (x, y, z) of a cell is bit x + 2y + 4z of its case.
enum { LOW_X_CORNERS = 0x55, LOW_Y_CORNERS = 0x33, LOW_Z_CORNERS = 0x0F, OWN_CORNER = 2 };

static size_t cells_in_layer(const smooth_field *field) {
    return (size_t)((field->size.z - 1) * field->row + field->size.x);
}

// The last vector reads past the slab, where a stray sample can only make it seem mixed.
static slab_content mark_solids(const smooth_field *field, const karst_ground *slab,
                                uint8_t *solids) {
    const size_t count = cells_in_layer(field) + (size_t)field->row + 1;
    const size_t slab_bytes = (size_t)field->slab * sizeof *slab;
    const vu8 last_solid = splat_u8(field->last_solid);
    vu8 any = splat_u8(0);
    vu8 all = ~any;
    for (size_t at = 0; at < count; at += LANES_8) {
        for (size_t line = 0; line < 2 * VECTOR_BYTES; line += CACHE_LINE) {
            prefetch_beyond(slab + at, slab_bytes + line);
        }
        const vu8 solid = (vu8)(load_pairs_u8(slab + at).first <= last_solid);
        store_u8(solids + at, solid);
        any |= solid;
        all &= solid;
    }
    return !any_bit((vu64)any) ? SLAB_OPEN : !any_bit((vu64)~all) ? SLAB_SOLID : SLAB_MIXED;
}

// The top corners of the layer below become the bottom ones of this.
ALWAYS_INLINE vu8 raised_cases(vu8 below, const uint8_t *solids, ptrdiff_t row) {
    return ((vu8)((vu16)below >> 2) & LOW_Y_CORNERS) | (load_u8(solids) & 0x04) |
           (load_u8(solids + 1) & 0x08) | (load_u8(solids + row) & 0x40) |
           (load_u8(solids + row + 1) & 0x80);
}

static void raise_layer(karst_smooth_mesher *mesher, int32_t y) {
    const uint8_t *sun = mesher->field.light.sun;
    const size_t count = cells_in_layer(&mesher->field);
    const ptrdiff_t row = mesher->field.row;
    const uint8_t *solids = mesher->solids;
    uint8_t *cases = mesher->cases;
    byte_group *group = mesher->groups;
    size_t cell_count = 0;
    for (size_t first = 0; first < count; first += 64) {
        if (sun) { // A slab of light is about as long as a layer, and the next will be needed soon.
            prefetch_for_later(sun, (size_t)karst_light_index(-1, y + 1, -1) + first);
        }
        vi8 has_surface[ROW_VECTORS];
#pragma GCC unroll 4
        for (size_t lane = 0; lane < 64; lane += LANES_8) {
            const size_t at = first + lane;
            const vu8 raised = raised_cases(load_u8(cases + at), solids + at, row);
            store_u8(cases + at, raised);
            // Adding 129 makes the empty cases, 255 and 0, the two lowest signed bytes.
            has_surface[lane / LANES_8] = (vi8)(raised + 129) > -127;
        }
        uint64_t with_surface = top_bits_of_row(has_surface);
        if (count - first < 64) {
            with_surface &= (UINT64_C(1) << (count - first)) - 1;
        }
        *group = (byte_group){with_surface, (uint32_t)first};
        group += with_surface != 0;
        cell_count += count_bits(with_surface);
    }
    mesher->progress.group_count = (size_t)(group - mesher->groups);
    mesher->progress.cell_count = cell_count;
}

void KERNEL(find_cells)(karst_smooth_mesher *mesher, const karst_ground *top, int32_t y) {
    smooth_progress *progress = &mesher->progress;
    const slab_content below = progress->content;
    progress->content = mark_solids(&mesher->field, top, mesher->solids);
    progress->cell_count = 0;
    if (y == 0) {
        raise_layer(mesher, y); // The flat layer has this slab as its bottom too.
    }
    if (progress->content == SLAB_MIXED || progress->content != below) {
        raise_layer(mesher, y);
    }
}

// Gives a flat cell the case of its low face twice over.
ALWAYS_INLINE vi32 flattened(vi32 cases, vi32 is_flat, int axis, int32_t low_corners) {
    const vi32 low = cases & low_corners;
    const int to_high = 1 << axis;
    return select_i32(is_flat, low | low << to_high, cases);
}

// An edge is crossed where its two corners differ, which the shifts and XOR put in the top bit.
ALWAYS_INLINE size_t append_edges(uint32_t *edges, size_t count, vi32 offsets, vi32 cases,
                                  int axis) {
    const int low = OWN_CORNER & ~(1 << axis);
    const int high = OWN_CORNER | 1 << axis;
    const vu32 corners = (vu32)cases;
    return append_u32(edges, count, (vu32)offsets << 1 | (corners >> high & 1),
                      (vi32)(corners << (31 - low) ^ corners << (31 - high)));
}

static uint32_t count_first_row(const uint32_t *edges, size_t count, ptrdiff_t row) {
    uint32_t found = 0;
    while (found < count && edges[found] / 2 < row) {
        found++;
    }
    return found;
}

void KERNEL(list_cells)(karst_smooth_mesher *mesher) {
    const smooth_field field = mesher->field;
    const size_t cell_count = mesher->progress.cell_count;
    uint32_t *const edges[3] = {mesher->edges[0], mesher->edges[1], mesher->edges[2]};
    uint32_t *cells = mesher->cells;
    const uint32_t *offset_list = mesher->offsets;
    list_bytes(mesher->cases, mesher->groups, mesher->progress.group_count, mesher->offsets, cells);
    store_u32(mesher->offsets + cell_count, splat_u32(0));
    store_u32(cells + cell_count, splat_u32(0));
    size_t counts[3] = {0};
    for (size_t at = 0; at < cell_count; at += LANES_32) {
        const vi32 offsets = load_i32(offset_list + at);
        const vi32 z = quotient_i32(offsets, 1.0 / (double)field.row, field.slab);
        const vi32 x = offsets - z * (int32_t)field.row;
        const vi32 flat_in_x = x == field.size.x - 1;
        const vi32 flat_in_z = z == field.size.z - 1;
        vi32 cases = load_i32(cells + at) & (x < field.size.x);
        cases = flattened(cases, flat_in_x, AXIS_X, LOW_X_CORNERS);
        cases = flattened(cases, flat_in_z, AXIS_Z, LOW_Z_CORNERS);
        const vi32 drawn = cases & ~(flat_in_x | flat_in_z);
        store_i32(cells + at, cases << CASE_SHIFT | drawn << DRAWN_CASE_SHIFT);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            counts[axis] = append_edges(edges[axis], counts[axis], offsets, cases, axis);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        // The lanes past the end repeat the last edge, and so cost no more than it does.
        const uint32_t last = counts[axis] ? edges[axis][counts[axis] - 1] : 0;
        store_u32(edges[axis] + counts[axis], splat_u32(last));
        mesher->progress.runs[axis] =
            (vertex_run){.count = (uint32_t)counts[axis],
                         .first_row_count = count_first_row(edges[axis], counts[axis], field.row)};
    }
}

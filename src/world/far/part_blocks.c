// Meshing the blocks and the sea of a far part.
#include "base/memory.h"
#include "mesh/far/sunlight.h"
#include "world/far/part.h"

static void crop(void *to, karst_box box, void *from, karst_box whole) {
    karst_cells_copy(&(cell_array){to, box, LAYER_BLOCKS, 0},
                     &(cell_array){from, whole, LAYER_BLOCKS, 0}, box);
}

// A box of heights, as one of their bytes.
static karst_box bytes_of_sky(karst_box box) {
    return (karst_box){{box.min.x * 4, 0, box.min.z}, {box.max.x * 4, 1, box.max.z}};
}

// Points into the window, or to a copy where the part is narrower.
static karst_result read_blocks(const far_job *far, const far_part *part, int32_t which,
                                karst_far_cells *cells) {
    const far_stack *stack = &far->scratch->stacks[which];
    const karst_box box = karst_part_cells(far, part, which, LAYER_BLOCKS);
    const far_window slices = window_slices(&stack->window, box.min.y, box.max.y);
    *cells = (karst_far_cells){slices.blocks, slices.tops, stack->sky, part->y * size_in(which)};
    if (box_encloses(box, slices.box)) {
        return KARST_OK;
    }
    const size_t sky_bytes = box_area(box) * sizeof *stack->sky, count = box_volume(box);
    if (!MEMORY_RESERVE(far->allocator, far->scratch->cropped[which], sky_bytes + 2 * count)) {
        return out_of_memory(&far->work->error);
    }
    uint8_t *sky = far->scratch->cropped[which], *blocks = sky + sky_bytes, *tops = blocks + count;
    const karst_box local = box_moved(box, (karst_int3){-slices.box.min.x, 0, 0});
    const karst_box whole = box_moved(slices.box, (karst_int3){-slices.box.min.x, 0, 0});
    crop(sky, bytes_of_sky(local), stack->sky, bytes_of_sky(whole));
    crop(blocks, local, slices.blocks, whole);
    crop(tops, local, slices.tops, whole);
    *cells = (karst_far_cells){blocks, tops, (const void *)sky, cells->chunk_y};
    return KARST_OK;
}

// What faces out from under the map is lit, as at full detail.
static void light_underside(const far_job *far, const far_part *part, const karst_far_mesh *mesh) {
    const int32_t floor = karst_far_map(far->desc, mesh->level, LAYER_BLOCKS).min.y;
    const int64_t cells = floor - (int64_t)part->y * size_in(first_stack(part));
    if (cells >= 0) {
        karst_far_light_below(far->scratch->mesher, mesh, cells * KARST_CELL_NOTCHES);
    }
}

static void dim_sea_bed(const far_job *far, const far_part *part, const karst_far_mesh *mesh) {
    const karst_int3 chunk = chunk_of_part(far, part);
    const int32_t size = size_in(first_stack(part));
    const int64_t height = sea_height(far->desc) - (int64_t)chunk.y * size * (1 << mesh->level);
    if (sea_casts_shadow(far->desc) && height > 0) {
        const karst_box map = karst_far_map(far->desc, mesh->level, LAYER_BLOCKS);
        karst_far_dim_under_sea(far->scratch->mesher, mesh, height,
                                box_moved(map, (karst_int3){-chunk.x * size, 0, -chunk.z * size}));
    }
}

static karst_result mesh_cells(const far_job *far, const far_part *part, karst_far_mesh *quads) {
    karst_error *error = &far->work->error;
    karst_far_seam input = {.level = far->work->level, .side = part->part - FIRST_SEAM};
    TRY(read_blocks(far, part, KARST_SEAM_COARSE, &input.coarse));
    if (part->part == BODY) {
        TRY(karst_mesh_far(far->scratch->mesher, &input.coarse, input.level, quads, error));
    } else {
        TRY(read_blocks(far, part, KARST_SEAM_FINE, &input.fine));
        TRY(karst_mesh_far_seam(far->scratch->mesher, &input, quads, error));
    }
    dim_sea_bed(far, part, quads);
    light_underside(far, part, quads);
    return KARST_OK;
}

karst_result karst_part_mesh_blocks(const far_job *far, const far_part *part, karst_event *event) {
    karst_error *error = &far->work->error;
    if (!far->scratch->mesher) {
        TRY(karst_far_mesher_create(far->allocator, far->desc->simd, &far->scratch->mesher, error));
    }
    karst_far_mesher *mesher = far->scratch->mesher;
    karst_far_mesh quads = {.level = far->work->level};
    if (karst_part_may_show(far, part, LAYER_BLOCKS)) {
        TRY(mesh_cells(far, part, &quads));
    }
    if (shows_sea(far, part)) {
        TRY(karst_mesh_sea(far, chunk_of_part(far, part), &quads));
    }
    if (far->desc->outputs & KARST_OUTPUT_PACKED) {
        event->far_blocks = quads;
    }
    return far->desc->outputs & KARST_OUTPUT_TRIANGLES
               ? karst_mesh_far_triangles(mesher, &quads, far->desc->blocks, &event->triangles,
                                          error)
               : KARST_OK;
}

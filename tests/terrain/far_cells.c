#include "far_cells.h"

#include "support/test.h"

far_source endless_source(const karst_generator *generator) {
    return (far_source){generator, all_coordinates(), KARST_SIMD_BEST, NULL};
}

karst_terrain_desc tall_mountains(void) {
    karst_terrain_desc desc = karst_ridged_defaults();
    desc.amplitude = 1000;
    desc.frequency = 0.0004F;
    return desc;
}

sampled_cells sample_cells(const far_source *source, int32_t level, karst_box box) {
    const size_t count = box_volume(box);
    const sampled_cells cells = {box, memset(test_memory(count), 7, count),
                                 memset(test_memory(count), 7, count)};
    assert_ok(karst_sample_far(source, level, box, cells.blocks, cells.tops, NULL));
    return cells;
}

void free_cells(sampled_cells cells) {
    free(cells.blocks);
    free(cells.tops);
}

int32_t notches_at(const sampled_cells *cells, karst_int3 cell) {
    const int32_t top = cells->tops[box_index(cells->box, cell)];
    return block_at(cells, cell) == KARST_AIR ? 0 : top == 0 ? KARST_CELL_NOTCHES : top;
}

karst_int3 highest_cell(const sampled_cells *cells, int32_t x, int32_t z) {
    karst_int3 cell = {x, cells->box.max.y - 1, z};
    while (cell.y >= cells->box.min.y && block_at(cells, cell) == KARST_AIR) {
        cell.y--;
    }
    return cell;
}

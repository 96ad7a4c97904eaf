// A model from afar. Each of its cells at the step's level goes to the request's column that holds
// its middle, so the work follows the number of cells, and they need not be in line.
#include "base/coordinates.h"
#include "voxel/model_bricks.h"

static int32_t level_for(int32_t step) {
    return min_i32(level_of_step(step), KARST_LEVEL_LIMIT);
}

// Rounds down.
static int64_t whole_steps(int64_t voxels, int32_t step) {
    if ((step & (step - 1)) == 0) {
        return voxels >> level_of_step(step);
    }
    return floor_divide(voxels, step);
}

// `top` is in voxels from the cell's floor.
static void place_cell(const karst_fill *fill, int32_t level, karst_int3 at, karst_block block,
                       int32_t top) {
    const karst_int3 origin = fill->region.origin, size = fill->region.size;
    const int32_t step = fill->region.step;
    const int64_t side = 1 << level, to_column = side / 2 + (step - 1) / 2;
    const int64_t i = whole_steps(at.x * side + to_column - origin.x, step);
    const int64_t k = whole_steps(at.z * side + to_column - origin.z, step);
    if (i < 0 || i >= size.x || k < 0 || k >= size.z) {
        return;
    }
    const int64_t floor = at.y * side - origin.y;
    for (int64_t j = floor > 0 ? whole_steps(floor, step) : 0; j < size.y && j * step < floor + top;
         j++) {
        const int64_t index = (j * size.z + k) * size.x + i, height = floor + top - j * step;
        const uint8_t notches =
            height < step ? karst_cell_top((int32_t)height, step) : KARST_CELL_NOTCHES;
        if (!fill->tops) {
            fill->blocks[index] = block;
        } else if (notches >= fill->tops[index]) {
            fill->blocks[index] = block;
            fill->tops[index] = notches;
        }
    }
}

static void place_brick(const karst_fill *fill, int32_t level, karst_int3 at,
                        const brick_cells *cells) {
    const int32_t side = KARST_BRICK_SIZE >> level;
    const karst_box box = box_moved((karst_box){.max = {side, side, side}},
                                    (karst_int3){at.x * side, at.y * side, at.z * side});
    int32_t index = first_brick_cell(level);
    FOR_EACH_IN_BOX (cell, box) {
        if (cells->blocks[index] != KARST_AIR) {
            place_cell(fill, level, cell, cells->blocks[index], cells->tops[index]);
        }
        index++;
    }
}

static int32_t cell_near(int64_t coordinate, int32_t level) {
    const int64_t limit = KARST_COORDINATE_LIMIT;
    return (int32_t)((coordinate < -limit  ? -limit
                      : coordinate < limit ? coordinate
                                           : limit) >>
                     level);
}

// The cells of a level that may show in a region.
static karst_box cells_near(const karst_region *region, int32_t level) {
    const karst_int3 origin = region->origin, size = region->size;
    const int64_t step = region->step, half = step / 2;
    return (karst_box){{cell_near(origin.x - half, level), cell_near(origin.y, level),
                        cell_near(origin.z - half, level)},
                       {cell_near(origin.x - half + size.x * step, level) + 1,
                        cell_near(origin.y + size.y * step, level) + 1,
                        cell_near(origin.z - half + size.z * step, level) + 1}};
}

void karst_model_fill_far(const karst_model *model, const karst_fill *fill) {
    const int32_t level = level_for(fill->region.step), listed = max_i32(level, BRICK_LEVEL);
    const model_levels *far = karst_model_levels(model);
    const model_level *list = &far->levels[listed];
    const karst_box range = cells_near(&fill->region, listed);
    for (size_t index = karst_model_next_cell(list, range, 0); index < list->count;
         index = karst_model_next_cell(list, range, index + 1)) {
        const model_cell *cell = &list->cells[index];
        if (level < BRICK_LEVEL) {
            place_brick(fill, level, cell->at, &far->fine_cells[index]);
        } else {
            place_cell(fill, level, cell->at, cell->block, cell->top);
        }
    }
}

karst_span karst_model_bound_far(const karst_model *model, const karst_region *region) {
    const int32_t level = max_i32(level_for(region->step), BRICK_LEVEL);
    const model_level *list = &karst_model_levels(model)->levels[level];
    karst_box range = cells_near(region, level);
    range.min.y = -(KARST_COORDINATE_LIMIT >> level);
    range.max.y = KARST_COORDINATE_LIMIT >> level;
    int32_t bottom = INT32_MAX, top = model->info.bounds.min.y;
    for (size_t index = karst_model_next_cell(list, range, 0); index < list->count;
         index = karst_model_next_cell(list, range, index + 1)) {
        const int32_t floor = list->cells[index].at.y * (1 << level);
        bottom = min_i32(bottom, floor);
        top = max_i32(top, floor + list->cells[index].top);
    }
    // A cell stands on its sample, which may lie nearly a step under its lowest voxel.
    const int32_t under = min_i32(region->step - 1, KARST_COORDINATE_LIMIT);
    return (karst_span){bottom < top ? bottom - under : top, top, 0};
}

// A cell is filled if the voxel at the middle of its floor is. A generator that gives no tops is
// asked only about voxels in the map, and each of its surfaces is found by bisection.
#include "terrain/far.h"

#include "base/callback.h"
#include "base/coordinates.h"
#include "voxel/bits.h"

#include <string.h>

enum { RUN_LIMIT = 128 }; // Cells that are probed together.

typedef struct sampling {
    const far_source *source;
    int32_t level, step;
    karst_box box;  // Of the arrays.
    karst_box part; // Of it that is in the map.
    karst_block *blocks;
    uint8_t *tops;
    karst_error *error;
} sampling;

static karst_int3 middle_of_floor(karst_int3 cell, int32_t step) {
    return (karst_int3){cell.x * step + step / 2, cell.y * step, cell.z * step + step / 2};
}

static karst_int3 nearest_in(karst_box box, karst_int3 voxel) {
    return (karst_int3){clamp_i32(voxel.x, box.min.x, box.max.x - 1),
                        clamp_i32(voxel.y, box.min.y, box.max.y - 1),
                        clamp_i32(voxel.z, box.min.z, box.max.z - 1)};
}

// How many of `count` samples from `first` on can share a request. One that must move in to lie
// from `low` up to `high` falls out of step, and goes alone.
static int32_t run_within(int32_t first, int32_t count, int32_t step, int32_t low, int32_t high) {
    return first < low ? 1 : max_i32(1, samples_before(high, first, count, step));
}

void karst_erase_unseen(const far_source *source, karst_block *blocks, size_t count) {
    block_set unseen = {0};
    for (uint32_t type = 1; source->blocks && type < source->blocks->count; type++) {
        if (source->blocks->types[type].flags & KARST_BLOCK_PLANT ||
            type == source->generator->sea.block) {
            block_set_add(&unseen, type);
        }
    }
    if (unseen.count > 0) {
        PICK_KERNEL(erase_blocks, source->simd)(blocks, count, &unseen);
    }
}

static karst_result ask(const sampling *job, karst_fill fill) {
    const karst_generator *generator = job->source->generator;
    fill.simd = job->source->simd;
    TRY_CALLBACK("the generator", &fill.region, job->error, generator->fill, generator->context,
                 &fill);
    if (!fill.tops) {
        karst_erase_unseen(job->source, fill.blocks, region_volume(&fill.region));
    }
    return KARST_OK;
}

// Samples `count` cells along X at one height in voxels. A sample that would miss the map moves in.
static karst_result probe(const sampling *job, karst_int3 cell, int32_t count, int32_t height,
                          karst_block *blocks) {
    const karst_box map = job->source->map;
    memset(blocks, KARST_AIR, (size_t)count);
    for (int32_t length; count > 0; count -= length, cell.x += length, blocks += length) {
        karst_int3 origin = middle_of_floor(cell, job->step);
        origin.y = height;
        length = run_within(origin.x, count, job->step, map.min.x, map.max.x);
        TRY(ask(job, (karst_fill){.region = {nearest_in(map, origin), {length, 1, 1}, job->step},
                                  .blocks = blocks}));
    }
    return KARST_OK;
}

// Cells along X, each filled at height `low` and, as far as is known, air at `high`.
typedef struct bracket {
    karst_int3 cell;
    int32_t count, low, high;
} bracket;

// Goes on down to one voxel, not one notch, since only the highest voxel has the surface's block.
// Neighbours share a request for as long as their answers agree.
// NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than the level.
static karst_result bisect(const sampling *job, bracket run) {
    const size_t first = box_index(job->box, run.cell);
    if (run.high - run.low == 1) {
        memset(job->tops + first, karst_cell_top(run.high - run.cell.y * job->step, job->step),
               (size_t)run.count);
        return KARST_OK;
    }
    const int32_t middle = run.low + (run.high - run.low) / 2;
    karst_block found[RUN_LIMIT];
    TRY(probe(job, run.cell, run.count, middle, found));
    for (int32_t start = 0, end = 1; start < run.count; start = end++) {
        const bool is_filled = found[start] != KARST_AIR;
        while (end < run.count && (found[end] != KARST_AIR) == is_filled) {
            end++;
        }
        if (is_filled) {
            memcpy(job->blocks + first + start, found + start, (size_t)(end - start));
        }
        TRY(bisect(job, (bracket){{run.cell.x + start, run.cell.y, run.cell.z},
                                  end - start,
                                  is_filled ? middle : run.low,
                                  is_filled ? run.high : middle}));
    }
    return KARST_OK;
}

// Finds the tops of those of `count` cells along X that are filled and have air over them.
static karst_result find_tops(const sampling *job, karst_int3 cell, int32_t count) {
    const karst_box map = job->source->map;
    const int32_t floor = cell.y * job->step, ceiling = floor + job->step;
    const karst_block *here = job->blocks + box_index(job->box, cell);
    karst_block over[RUN_LIMIT] = {KARST_AIR};
    const karst_block *above = over;
    if (memcmp(here, over, (size_t)count) == 0) {
        return KARST_OK;
    }
    if (cell.y + 1 < job->part.max.y) {
        above = job->blocks + box_index(job->box, (karst_int3){cell.x, cell.y + 1, cell.z});
    } else if (ceiling < map.max.y) {
        TRY(probe(job, cell, count, ceiling, over));
    }
    for (int32_t start = 0, end = 0; start < count; start = ++end) {
        while (end < count && here[end] != KARST_AIR && above[end] == KARST_AIR) {
            end++;
        }
        if (end > start) {
            TRY(bisect(job, (bracket){{cell.x + start, cell.y, cell.z},
                                      end - start,
                                      max_i32(floor, map.min.y),
                                      min_i32(ceiling, map.max.y)}));
        }
    }
    return KARST_OK;
}

// Fills the slices from `bottom` up to `top` in one request, as wide and deep as the arrays.
static karst_result fill_slices(const sampling *job, int32_t bottom, int32_t top, bool with_tops) {
    const karst_int3 corner = {job->box.min.x, bottom, job->box.min.z}, size = box_size(job->box);
    const size_t first = box_index(job->box, corner);
    const karst_region region = {
        middle_of_floor(corner, job->step), {size.x, top - bottom, size.z}, job->step};
    return top <= bottom ? KARST_OK
                         : ask(job, (karst_fill){.region = region,
                                                 .blocks = job->blocks + first,
                                                 .tops = with_tops ? job->tops + first : NULL});
}

static bool has_samples_in_map(const sampling *job, int32_t y) {
    const karst_int3 first = {job->box.min.x, y, job->box.min.z};
    const karst_int3 last = {job->box.max.x - 1, y, job->box.max.z - 1};
    return box_holds(job->source->map, middle_of_floor(first, job->step)) &&
           box_holds(job->source->map, middle_of_floor(last, job->step));
}

static karst_result sample_points(const sampling *job) {
    const karst_box part = job->part;
    karst_box by_rows = first_of_each_row(part);
    by_rows.max.y = part.min.y;
    while (by_rows.max.y < part.max.y && !has_samples_in_map(job, by_rows.max.y)) {
        by_rows.max.y++;
    }
    FOR_EACH_IN_BOX (cell, by_rows) {
        TRY(probe(job, cell, box_size(part).x, cell.y * job->step,
                  job->blocks + box_index(job->box, cell)));
    }
    TRY(fill_slices(job, by_rows.max.y, part.max.y, false));
    if (job->level == 0) {
        return KARST_OK;
    }
    FOR_EACH_IN_BOX (row, first_of_each_row(part)) {
        for (karst_int3 cell = row; cell.x < part.max.x; cell.x += RUN_LIMIT) {
            TRY(find_tops(job, cell, min_i32(RUN_LIMIT, part.max.x - cell.x)));
        }
    }
    return KARST_OK;
}

static void clear_beside_map(const sampling *job) {
    const karst_box box = job->box, part = job->part;
    const karst_box rows = {{box.min.x, part.min.y, box.min.z},
                            {box.min.x + 1, part.max.y, box.max.z}};
    if (box_size(box).x == box_size(part).x && box_size(box).z == box_size(part).z) {
        return;
    }
    FOR_EACH_IN_BOX (cell, rows) {
        karst_block *row = job->blocks + box_index(box, cell);
        const bool is_crossed = cell.z >= part.min.z && cell.z < part.max.z;
        memset(row, KARST_AIR, (size_t)((is_crossed ? part.min.x : box.max.x) - box.min.x));
        memset(row + (part.max.x - box.min.x), KARST_AIR, (size_t)(box.max.x - part.max.x));
    }
}

static size_t slice_area(const sampling *job) {
    return (size_t)box_size(job->box).x * (size_t)box_size(job->box).z;
}

// Empties the cells that end under the map's floor, if it runs through a slice of the arrays.
static void clear_under_floor(const sampling *job) {
    const karst_int3 corner = {job->box.min.x, job->part.min.y, job->box.min.z};
    const int32_t height = job->source->map.min.y - corner.y * job->step;
    if (height <= 0) {
        return;
    }
    const uint8_t lowest = karst_cell_top(height + 1, job->step);
    const size_t first = box_index(job->box, corner);
    for (size_t i = first; i < first + slice_area(job); i++) {
        job->blocks[i] = job->tops[i] != 0 && job->tops[i] < lowest ? KARST_AIR : job->blocks[i];
    }
}

// Cuts down the slice that the map's ceiling runs through, if it is in the arrays.
static void cut_at_ceiling(const sampling *job) {
    const karst_int3 corner = {job->box.min.x, job->part.max.y - 1, job->box.min.z};
    const int32_t height = job->source->map.max.y - corner.y * job->step;
    if (height >= job->step) {
        return;
    }
    const uint8_t highest = karst_cell_top(height, job->step);
    uint8_t *tops = job->tops + box_index(job->box, corner);
    for (size_t i = 0; i < slice_area(job); i++) {
        tops[i] = tops[i] == 0 || tops[i] > highest ? highest : tops[i];
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): they are written through the job.
karst_result karst_sample_far(const far_source *source, int32_t level, karst_box cells,
                              karst_block *blocks, uint8_t *tops, karst_error *error) {
    REQUIRE(tops || level == 0, error, "cells of level %d need an array of tops", level);
    const karst_box part = box_intersection(cells, box_coarser(source->map, level));
    const sampling job = {source, level, 1 << level, cells, part, blocks, tops, error};
    memset(blocks, KARST_AIR, box_volume(cells));
    if (tops) {
        memset(tops, 0, box_volume(cells));
    }
    if (box_is_empty(part)) {
        return KARST_OK;
    }
    if (!source->generator->fills_tops || level == 0) {
        return sample_points(&job);
    }
    TRY(fill_slices(&job, part.min.y, part.max.y, true));
    clear_beside_map(&job);
    clear_under_floor(&job);
    cut_at_ceiling(&job);
    return KARST_OK;
}

// Widens a span in voxels to hold the generator's over some columns.
static karst_result widen_span(const far_source *source, karst_region region, karst_span *all,
                               karst_error *error) {
    const karst_generator *generator = source->generator;
    karst_span span = {source->map.min.y, source->map.max.y, 0};
    if (generator->bound) {
        TRY_CALLBACK("the generator's bound", &region, error, generator->bound, generator->context,
                     &region, source->simd, &span);
    }
    const bool is_first = all->bottom == INT32_MAX;
    const bool is_mixed = !is_first && !all->solid_below != !span.solid_below;
    *all = (karst_span){is_mixed ? INT32_MIN : min_i32(all->bottom, span.bottom),
                        max_i32(all->top, span.top), !is_mixed && span.solid_below};
    return KARST_OK;
}

karst_result karst_bound_far(const far_source *source, int32_t level, karst_box cells,
                             karst_span *span, karst_error *error) {
    const karst_box map = source->map, all_cells = box_coarser(map, level);
    cells.min.y = all_cells.min.y;
    cells.max.y = all_cells.max.y;
    const karst_box part = box_intersection(cells, all_cells);
    *span = (karst_span){all_cells.min.y, all_cells.min.y, 0};
    if (box_is_empty(part)) {
        return KARST_OK;
    }
    const int32_t step = 1 << level;
    const karst_box reach = source->generator->fills_tops ? box_grown(map, step / 2 + 1) : map;
    karst_span voxels = {INT32_MAX, INT32_MIN, 0};
    karst_int3 size = {0, 1, 0};
    for (karst_int3 cell = part.min; cell.z < part.max.z; cell.z += size.z) {
        for (cell.x = part.min.x; cell.x < part.max.x; cell.x += size.x) {
            const karst_int3 origin = middle_of_floor(cell, step);
            size.x = run_within(origin.x, part.max.x - cell.x, step, reach.min.x, reach.max.x);
            size.z = run_within(origin.z, part.max.z - cell.z, step, reach.min.z, reach.max.z);
            TRY(widen_span(source, (karst_region){nearest_in(reach, origin), size, step}, &voxels,
                           error));
        }
    }
    // The cell that the map's floor runs through is filled by terrain under that floor too.
    const int32_t floor = all_cells.min.y * step;
    const int32_t top = (clamp_i32(voxels.top, floor, map.max.y) + step - 1) >> level;
    *span = (karst_span){min_i32(clamp_i32(voxels.bottom, floor, map.max.y - 1) >> level, top), top,
                         voxels.solid_below};
    return KARST_OK;
}

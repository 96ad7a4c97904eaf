// Plants and the distant canopy of one patch, on land that is described from the patch's own
// heights. It has a cave mouth wherever the roof would allow one.
#include "terrain/biomes/stages.h"
#include "terrain/structures/halves.h"

_Static_assert((int)KARST_STRUCTURE_HEIGHT_LIMIT <= TALLEST_GROWTH, "no canopy is cut off");

typedef struct known_patch {
    const karst_biomes_desc *desc;
    const flat_grid *grid;
    const strata *fine, *columns;
} known_patch;

static karst_result describe(void *context, const karst_xz *columns, size_t count, int32_t step,
                             karst_simd simd, karst_land *land, karst_error *error) {
    (void)error;
    const known_patch *known = context;
    const flat_grid *grid = known->grid;
    column_batch batch = {0};
    for (size_t done = 0; done < count; done += BATCH_COLUMNS) {
        float heights[BATCH_COLUMNS];
        const int32_t length =
            (int32_t)(count - done < BATCH_COLUMNS ? count - done : BATCH_COLUMNS);
        for (int32_t i = 0; i < length; i++) {
            const karst_xz at = columns[done + (size_t)i];
            const uint32_t index =
                (uint32_t)(at.z - grid->z) / (uint32_t)step * (uint32_t)grid->width +
                (uint32_t)(at.x - grid->x) / (uint32_t)step;
            batch.x[i] = at.x;
            batch.z[i] = at.z;
            batch.heights[i] = known->fine->heights[index];
            batch.slopes[i] = known->fine->slopes[index];
            heights[i] = known->columns->heights[index];
        }
        batch.count = length;
        PICK_KERNEL(describe_batch, simd)(known->desc, &batch, land + done);
        for (int32_t i = 0; i < length; i++) {
            land[done + (size_t)i].height = heights[i];
        }
    }
    return KARST_OK;
}

static karst_interval heights_of(const strata *columns, int32_t count) {
    karst_interval all = {INFINITY, -INFINITY};
    for (int32_t i = 0; i < count; i++) {
        all.min = columns->heights[i] < all.min ? columns->heights[i] : all.min;
        all.max = columns->heights[i] > all.max ? columns->heights[i] : all.max;
    }
    return all;
}

karst_result karst_grow_vegetation(const karst_terrain_desc *desc, const strata *fine,
                                   const strata *columns, const patch *target, karst_simd simd,
                                   karst_error *error) {
    const flat_grid *grid = &target->grid;
    const int32_t count = grid->width * grid->depth;
    if (heights_of(fine, count).max < (float)sea_level(desc) - 0.5F) {
        return KARST_OK; // Nothing grows under water.
    }
    known_patch known = {biomes_of(desc), grid, fine, columns};
    const karst_structure_stage stage = {
        &known.desc->structures,   desc->seed, desc->layer, describe, &known,
        heights_of(columns, count)};
    // The request's arrays from the patch's corner on.
    const karst_fill view = {.region = {{(int32_t)grid->x, target->bottom, (int32_t)grid->z},
                                        {(int32_t)target->row_pitch, target->slices,
                                         (int32_t)(target->slice_pitch / target->row_pitch)},
                                        grid->step},
                             .blocks = target->blocks ? target->blocks + target->first : NULL,
                             .ground = target->ground ? target->ground + target->first : NULL,
                             .tops = target->tops ? target->tops + target->first : NULL,
                             .simd = simd};
    return karst_structures_clothe(&stage, &view, grid->width, grid->depth, error);
}

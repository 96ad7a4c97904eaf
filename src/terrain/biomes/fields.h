// The fields of noise that the land and its cover share.
#ifndef KARST_TERRAIN_BIOMES_FIELDS_H
#define KARST_TERRAIN_BIOMES_FIELDS_H

#include "terrain/biomes/stages.h"
#include "terrain/noise/sheaves.h"

typedef enum field {
    WARP_X,
    WARP_Z,
    CONTINENTS,
    RANGES,
    STREAMS,
    MEANDERS,
    RUGGEDNESS,
    HILLS,
    DUNES,
    TEMPERATURE,
    MOISTURE,
    PATCHES,
    FRINGES,
    MOUTHS,
    FIELD_COUNT,
} field;

// What the settings mean for the fields, worked out once for many columns.
typedef struct survey_plan {
    uint32_t salts[FIELD_COUNT];
    float breadth, stature; // Widths and heights, over the usual ones.
    float finest;           // Detail with narrower cells than this is left out.
    int32_t octaves;
} survey_plan;

ALWAYS_INLINE survey_plan plan_survey(const karst_terrain_desc *desc, int32_t step) {
    survey_plan plan = {.breadth = USUAL_FREQUENCY / desc->frequency,
                        .stature = desc->amplitude / USUAL_AMPLITUDE,
                        .finest = fmaxf(4, 1.5F * (float)step),
                        .octaves = desc->octaves};
    for (uint32_t i = 0; i < FIELD_COUNT; i++) {
        plan.salts[i] = stir(stir(desc->seed) + (i + 1) * 0x9E3779B9U);
    }
    return plan;
}

ALWAYS_INLINE lattice field_at(const survey_plan *plan, const column_spots *at, field which,
                               float usual_cell) {
    return lattice_at(at, usual_cell * plan->breadth, plan->salts[which]);
}

static inline void lay_field(sheaf_lattice *to, const survey_plan *plan, const sheaf *columns,
                             field which, float usual_cell) {
    lay_lattice(to, columns, usual_cell * plan->breadth, plan->salts[which]);
}

// At sea level.
typedef struct climate {
    vf32 temperature, moisture;
} climate;

typedef struct climates {
    vf32 temperature[SHEAF_VECTORS], moisture[SHEAF_VECTORS];
} climates;

// The columns must not be warped.
static inline void find_climates(const survey_plan *plan, const sheaf *columns, climates *found) {
    sheaf_lattice at;
    lay_field(&at, plan, columns, TEMPERATURE, 5200);
    sum_octaves(&at, 2, 0.4F, 0, found->temperature);
    lay_field(&at, plan, columns, MOISTURE, 1900);
    sum_octaves(&at, 3, 0.5F, 0, found->moisture);
}

ALWAYS_INLINE climate climate_of(const climates *all, int32_t vector) {
    return (climate){all->temperature[vector], all->moisture[vector]};
}

// Walks over a grid's columns in order, a vector at a time, so that narrow grids waste no lanes.
ALWAYS_INLINE column_spots spots_in_grid(const flat_grid *grid, int32_t first) {
    const vi32 index = (vi32)lane_numbers_u32() + first;
    const vi32 row = truncate_f32((float_of_i32(index) + 0.5F) * (1 / (float)grid->width));
    const uint32_t step = (uint32_t)grid->step;
    return (column_spots){.x = (vi32)((vu32)(index - row * grid->width) * step + (uint32_t)grid->x),
                          .z = (vi32)((vu32)row * step + (uint32_t)grid->z)};
}

// As many of a grid's columns as fit, from column `first` on.
static inline void gather_grid(sheaf *columns, const flat_grid *grid, int32_t first) {
    const int32_t end = min_i32(grid->width * grid->depth, first + SHEAF_COLUMNS);
    columns->count = 0;
    for (int32_t i = first; i < end; i += LANES_32) {
        columns->spots[columns->count++] = spots_in_grid(grid, i);
    }
}

// The batch must not be empty.
static inline void gather_batch(sheaf *columns, const column_batch *batch) {
    _Static_assert((int)BATCH_COLUMNS <= (int)SHEAF_COLUMNS, "a batch fits a sheaf");
    columns->count = 0;
    for (int32_t i = 0; i < batch->count; i += LANES_32) {
        columns->spots[columns->count++] =
            (column_spots){.x = load_i32(&batch->x[i]), .z = load_i32(&batch->z[i])};
    }
}

ALWAYS_INLINE bool any_lane(vi32 mask) {
    return any_bit((vu64)mask);
}

#endif

// Turning columns into blocks. Their heights become slice numbers, one byte each, so that a vector
// of blocks takes three comparisons.
#include "base/coordinates.h"
#include "base/simd/vector.h"
#include "terrain/terrain.h"

enum { STOREY_SLICES = 64 };

// Where each column's bands end, in slices from the floor of a storey. A number past the storey
// stops at STOREY_SLICES + 1, which leaves the cover outside too.
typedef struct storey {
    _Alignas(64) uint8_t air[PATCH_COLUMNS]; // The first slice of air.
    uint8_t soil[PATCH_COLUMNS];             // The first slice that is not stone.
    int32_t stone_slices;                    // Below this all is stone.
    int32_t filled_slices;                   // From this up all is air.
} storey;

// How many slices lie below a height above the floor. Doubles divide exactly enough, and in
// vectors.
ALWAYS_INLINE uint8_t slices_below(int32_t height, int32_t step) {
    const int32_t slices = step == 1 ? height : (int32_t)((height + (step - 1.0)) / step);
    return (uint8_t)clamp_i32(slices, 0, STOREY_SLICES + 1);
}

ALWAYS_INLINE void measure_storey(storey *restrict levels, const strata *restrict columns,
                                  int32_t count, int32_t floor, int32_t step) {
    uint8_t lowest = STOREY_SLICES, highest = 0;
    for (int32_t column = 0; column < count; column++) {
        const int32_t top = columns->top[column] - floor;
        const uint8_t soil = slices_below(top - columns->depth[column], step);
        const uint8_t air = slices_below(top, step);
        levels->soil[column] = soil;
        levels->air[column] = air;
        lowest = (uint8_t)(soil < lowest ? soil : lowest);
        highest = (uint8_t)(air > highest ? air : highest);
    }
    // At a coarse step the cover may lie one slice below the soil.
    levels->stone_slices = lowest - 1;
    levels->filled_slices = highest;
}

ALWAYS_INLINE vi8 choose(vi8 mask, vi8 if_set, vi8 otherwise) {
    return (mask & if_set) | (~mask & otherwise);
}

ALWAYS_INLINE vi8 blocks_at(const strata *columns, const storey *levels, int32_t column,
                            vi8 slice) {
    const vi8 air = load_i8(&levels->air[column]);
    const vi8 buried = choose(load_i8(&levels->soil[column]) > slice, splat_i8(KARST_STONE),
                              load_i8(&columns->soil[column]));
    return choose(air > slice + 1, buried, load_i8(&columns->cover[column])) & (air > slice);
}

ALWAYS_INLINE void fill_slice(const strata *columns, const storey *levels, patch_blocks patch,
                              int32_t slice, bool is_stone) {
    karst_block *blocks = patch.blocks + (size_t)slice * patch.slice_pitch;
    for (int32_t z = 0; z < patch.size.z; z++, blocks += patch.row_pitch) {
        for (int32_t x = 0; x < patch.size.x; x += LANES_8) {
            const vi8 row =
                is_stone ? splat_i8(KARST_STONE)
                         : blocks_at(columns, levels, z * PATCH_WIDTH + x, splat_i8((int8_t)slice));
            if (patch.size.x - x >= LANES_8) {
                store_i8(blocks + x, row);
            } else {
                memcpy(blocks + x, &row, (size_t)(patch.size.x - x));
            }
        }
    }
}

static void fill_storey(const strata *columns, const storey *levels, patch_blocks patch) {
    for (int32_t slice = 0; slice < min_i32(patch.size.y, levels->filled_slices); slice++) {
        if (patch.size.x < PATCH_WIDTH) {
            fill_slice(columns, levels, patch, slice, slice < levels->stone_slices);
            continue;
        }
        patch.size.x = PATCH_WIDTH;
        if (slice < levels->stone_slices) {
            fill_slice(columns, levels, patch, slice, true);
        } else {
            fill_slice(columns, levels, patch, slice, false);
        }
    }
}

void KERNEL(fill_patch)(const strata *columns, const patch_blocks *patch) {
    const int32_t count = patch->size.z * PATCH_WIDTH;
    for (int32_t slice = 0; slice < patch->size.y; slice += STOREY_SLICES) {
        const int32_t floor = (int32_t)(patch->bottom + (int64_t)slice * patch->step);
        storey levels;
        if (patch->step == 1) {
            measure_storey(&levels, columns, count, floor, 1);
        } else {
            measure_storey(&levels, columns, count, floor, patch->step);
        }
        patch_blocks part = *patch;
        part.blocks += (size_t)slice * patch->slice_pitch;
        part.size.y = min_i32(STOREY_SLICES, patch->size.y - slice);
        fill_storey(columns, &levels, part);
    }
}

void KERNEL(span_surface)(const flat_grid *grid, const surface *ground, karst_span *span) {
    int32_t lowest = span->bottom, highest = span->top;
    for (int32_t z = 0; z < grid->depth; z++) {
        for (int32_t x = 0; x < grid->width; x++) {
            const int32_t top = top_of(ground->heights[z][x]);
            lowest = min_i32(lowest, top);
            highest = max_i32(highest, top);
        }
    }
    span->bottom = lowest;
    span->top = highest;
}

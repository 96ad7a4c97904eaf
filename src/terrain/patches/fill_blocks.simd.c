// Turning columns into blocks. Their heights become slice numbers, one byte each, so that a vector
// of blocks takes three comparisons.
#include "base/coordinates.h"
#include "base/simd/vector.h"
#include "terrain/patches/patch.h"

enum { STOREY_SLICES = 64 };

// Where each column's bands end, in slices from the floor of a storey. A number past the storey
// stops at STOREY_SLICES + 1, which leaves the cover outside too.
typedef struct storey {
    _Alignas(64) uint8_t air[PATCH_ROOM]; // The first slice of air.
    uint8_t earth[PATCH_ROOM];            // The first slice that is not stone.
    karst_block cover[PATCH_ROOM], soil[PATCH_ROOM];
    int32_t stone_slices;  // Below this all is stone.
    int32_t filled_slices; // From this up all is air.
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
        const int32_t top = top_of(columns->heights[column]) - floor;
        const int32_t drift =
            step > 1 && columns->soil[column] == KARST_SNOW ? DRIFT_CELLS * step : 0;
        const uint8_t earth = slices_below(top - max_i32(columns->depths[column], drift), step);
        const uint8_t air = slices_below(top, step);
        levels->earth[column] = earth;
        levels->air[column] = air;
        levels->cover[column] = columns->cover[column];
        levels->soil[column] = columns->soil[column];
        lowest = (uint8_t)(earth < lowest ? earth : lowest);
        highest = (uint8_t)(air > highest ? air : highest);
    }
    // At a coarse step the cover may lie one slice below the soil.
    levels->stone_slices = lowest - 1;
    levels->filled_slices = highest;
}

ALWAYS_INLINE vi8 choose(vi8 mask, vi8 if_set, vi8 otherwise) {
    return (mask & if_set) | (~mask & otherwise);
}

ALWAYS_INLINE vi8 blocks_at(const storey *levels, int32_t column, vi8 slice) {
    const vi8 air = load_i8(&levels->air[column]);
    const vi8 buried = choose(load_i8(&levels->earth[column]) > slice, splat_i8(KARST_STONE),
                              load_i8(&levels->soil[column]));
    return choose(air > slice + 1, buried, load_i8(&levels->cover[column])) & (air > slice);
}

ALWAYS_INLINE void fill_run(const storey *levels, int32_t first, int32_t length, int32_t slice,
                            karst_block *blocks) {
    if (slice < levels->stone_slices) {
        memset(blocks, KARST_STONE, (size_t)length);
        return;
    }
    const vi8 slices = splat_i8((int8_t)slice);
    int32_t done = 0;
    for (; done + LANES_8 <= length; done += LANES_8) {
        store_i8(blocks + done, blocks_at(levels, first + done, slices));
    }
    if (done < length) {
        const vi8 rest = blocks_at(levels, first + done, slices);
        memcpy(blocks + done, &rest, (size_t)(length - done));
    }
}

// Gives a top to each column that ends in one of a storey's slices.
static void write_tops(const storey *levels, const strata *columns, const patch *target,
                       int32_t floor) {
    const int32_t width = target->grid.width, count = width * target->grid.depth;
    const int32_t step = target->grid.step, bottom = slice_height(target, floor);
    uint8_t notches[PATCH_ROOM];
    for (int32_t column = 0; column < count; column++) {
        const int32_t height =
            top_of(columns->heights[column]) - bottom - (levels->air[column] - 1) * step;
        notches[column] = karst_cell_top(clamp_i32(height, 1, step), step);
    }
    const uint32_t slices = (uint32_t)min_i32(STOREY_SLICES, target->slices - floor);
    const size_t slice_pitch = target->slice_pitch, row_pitch = target->row_pitch;
    uint8_t *row = target->tops + target->first + (size_t)floor * slice_pitch;
    for (int32_t first = 0; first < count; first += width, row += row_pitch) {
        for (int32_t x = 0; x < width; x++) {
            const uint32_t slice = levels->air[first + x] - 1U;
            if (slice < slices) {
                row[slice * slice_pitch + (size_t)x] = notches[first + x];
            }
        }
    }
}

void KERNEL(fill_blocks)(const strata *columns, const patch *target) {
    const int32_t length = run_length(target), count = target->grid.width * target->grid.depth;
    storey levels = {0};
    for (int32_t floor = 0; floor < target->slices; floor += STOREY_SLICES) {
        if (target->grid.step == 1) {
            measure_storey(&levels, columns, count, slice_height(target, floor), 1);
        } else {
            measure_storey(&levels, columns, count, slice_height(target, floor), target->grid.step);
        }
        const int32_t end =
            min_i32(min_i32(STOREY_SLICES, target->slices - floor), levels.filled_slices);
        for (int32_t slice = 0; slice < end; slice++) {
            size_t index = target->first + (size_t)(floor + slice) * target->slice_pitch;
            for (int32_t first = 0; first < count; first += length, index += target->row_pitch) {
                fill_run(&levels, first, length, slice, target->blocks + index);
            }
        }
        if (target->tops && end > 0 && levels.stone_slices < STOREY_SLICES) {
            write_tops(&levels, columns, target, floor);
        }
    }
}

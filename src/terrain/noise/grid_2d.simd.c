// Noise on a flat grid, a tile at a time. Each octave sweeps a tile along Z with the two lattice
// lines around the current row in registers, so that a sample costs one merge.
#include "base/coordinates.h"
#include "terrain/noise/axis.h"

// As many vectors as leave room in the registers for their lines.
enum { STRIP_VECTORS = VECTOR_BYTES == 64 ? 4 : 2 };

// The first octaves' Z tables serve a whole row of tiles. To spare the stack, the rest share one.
enum { KEPT_TABLES = 5 };

typedef struct tile {
    run x, z;
    float *values;
    size_t pitch;
    bool starts_row;
} tile;

// Adds an octave to `sums`. The first starts them afresh, and the last writes the tile instead.
ALWAYS_INLINE void add_octave(const octave_set *octaves, int32_t octave, tile area,
                              const axis_table *z, vf32 (*restrict sums)[STRIP_VECTORS],
                              int32_t vectors, bool ridged) {
    place x[STRIP_VECTORS];
    place_strip(x, octaves, octave, area.x, vectors);
    const vf32 crest = splat_f32(octaves->crests[octave]);
    const bool is_last = octave == octaves->count - 1;

    ramp low[STRIP_VECTORS], high[STRIP_VECTORS];
    for (int32_t row = 0; row < area.z.count;) {
        if (!adjoins_last_cell(z, row)) {
            FOR_EACH_VECTOR(v, vectors) {
                high[v] = merge_x_2d(&x[v], splat_u32(z->low_key[row]));
            }
        }
        FOR_EACH_VECTOR(v, vectors) {
            low[v] = high[v];
            high[v] = merge_x_2d(&x[v], splat_u32(z->high_key[row]));
        }
        do {
            const blend weights = blend_at(z, row);
            const vf32 *before = sums[octave == 0 ? RUN_LIMIT : row];
            vf32 sum[STRIP_VECTORS];
            FOR_EACH_VECTOR(v, vectors) {
                sum[v] =
                    before[v] + octave_term(merge_ramps(low[v], high[v], weights), ridged, crest);
            }
            if (is_last) {
                float *values = area.values + (size_t)row * area.pitch;
                FOR_EACH_VECTOR(v, vectors) {
                    store_first_f32(values + v * LANES_32, clamp_unit_f32(sum[v]),
                                    lanes_in(v, vectors, area.x.count));
                }
            } else {
                FOR_EACH_VECTOR(v, vectors) {
                    sums[row][v] = sum[v];
                }
            }
            row++;
        } while (row < area.z.count && !enters_cell(z, row));
    }
}

ALWAYS_INLINE void fill_tile(const octave_set *octaves, tile area, axis_table *tables,
                             vf32 (*sums)[STRIP_VECTORS], int32_t vectors) {
    for (int32_t octave = 0; octave < octaves->count; octave++) {
        axis_table *z = &tables[min_i32(octave, KEPT_TABLES)];
        if (area.starts_row || octave >= KEPT_TABLES) {
            tabulate_axis(z, octaves, octave, AXIS_Z, area.z);
        }
        if (octaves->ridged) {
            add_octave(octaves, octave, area, z, sums, vectors, true);
        } else {
            add_octave(octaves, octave, area, z, sums, vectors, false);
        }
    }
}

void KERNEL(noise_2d)(const octave_set *octaves, const flat_grid *grid, float *values,
                      size_t pitch) {
    axis_table z[KEPT_TABLES + 1];
    vf32 sums[RUN_LIMIT + 1][STRIP_VECTORS]; // The last row stays empty, for the first octave.
    FOR_EACH_VECTOR(v, STRIP_VECTORS) {
        sums[RUN_LIMIT][v] = splat_f32(empty_sum(octaves->ridged));
    }
    for (int32_t row = 0; row < grid->depth && grid->width > 0; row += RUN_LIMIT) {
        tile area = {.z = run_from(grid->z, grid->depth, grid->step, row, RUN_LIMIT),
                     .pitch = pitch};
        for (int32_t column = 0; column < grid->width; column += area.x.count) {
            const int32_t vectors =
                fills_strip(grid->width - column, STRIP_VECTORS) ? STRIP_VECTORS : 1;
            area.x = run_from(grid->x, grid->width, grid->step, column, vectors * LANES_32);
            area.starts_row = column == 0;
            area.values = values + (size_t)row * pitch + column;
            if (vectors == 1) {
                fill_tile(octaves, area, z, sums, 1);
            } else {
                fill_tile(octaves, area, z, sums, STRIP_VECTORS);
            }
        }
    }
}

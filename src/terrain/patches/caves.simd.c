// Caves from four fields of 3D noise. Tunnels wind along the curves where two of them are both 0, a
// third swells them and opens chambers, and a fourth roughens the walls.
//
// The grid kernel's planes would not fit on the stack beside a patch. So here a vector of columns
// rises through the lattice in a few rows at once, with only the points of each plane that lie
// above and below it.
#include "base/coordinates.h"
#include "base/simd/narrowing.h"
#include "terrain/noise/axis.h"
#include "terrain/patches/patch.h"

enum { TUNNEL_A, TUNNEL_B, CHAMBER, ROUGHNESS, FIELD_COUNT };

#define FOR_EACH_FIELD(field) FOR_EACH_VECTOR(field, FIELD_COUNT)

// Sizes are in voxels.
typedef struct cave_style {
    // The fields as octaves. Cells that are lower than they are wide keep most tunnels level enough
    // to walk along.
    octave_set across, upward;
    float tunnel_radius, swelling, roughness;
    float chamber_start; // The noise at a chamber's wall.
    // These turn noise into voxels: each is about 1 over its field's usual gradient.
    float tunnel_scale, chamber_scale;
} cave_style;

#define CELL(voxels) (PHASE_CELL / (voxels))

static const cave_style caves = {.across.rates = {CELL(52), CELL(47), CELL(58), CELL(9)},
                                 .upward.rates = {CELL(30), CELL(37), CELL(31), CELL(7)},
                                 .tunnel_radius = 4.2F,
                                 .swelling = 5,
                                 .roughness = 2.2F,
                                 .chamber_start = 0.3F,
                                 .tunnel_scale = 46,
                                 .chamber_scale = 50};

static const cave_style caverns = {.across.rates = {CELL(84), CELL(71), CELL(96), CELL(13)},
                                   .upward.rates = {CELL(44), CELL(57), CELL(48), CELL(12)},
                                   .tunnel_radius = 4.4F,
                                   .swelling = 5,
                                   .roughness = 3,
                                   .chamber_start = 0.36F,
                                   .tunnel_scale = 70,
                                   .chamber_scale = 75};

typedef struct field_sweep {
    axis_table y, z;
    place x;
} field_sweep;

// A vector of columns in each of a few rows.
typedef struct bundle {
    int32_t first_row, rows, slices;
    vf32 (*values)[SHEET_ROWS]; // By slice. Each field is folded into them in turn.
} bundle;

// Rows in one cell share the lattice's lines, whose hashing is most of the work.
ALWAYS_INLINE void cut_plane(const field_sweep *sweep, bundle part, uint32_t y_key,
                             ramp plane[SHEET_ROWS]) {
    const axis_table *z = &sweep->z;
    tilt low = {0}, high = {0};
    for (int32_t row = 0, i = part.first_row; row < part.rows; row++, i++) {
        if (row == 0 || enters_cell(z, i)) {
            low = row > 0 && adjoins_last_cell(z, i)
                      ? high
                      : merge_x_3d(&sweep->x, splat_u32(z->low_key[i] ^ y_key));
            high = merge_x_3d(&sweep->x, splat_u32(z->high_key[i] ^ y_key));
        }
        plane[row] = merge_z_3d(low, high, blend_at(z, i));
    }
}

// After the last field, it is the distance from the nearest wall.
ALWAYS_INLINE vf32 fold(const cave_style *style, int32_t field, const vf32 *before, vf32 noise) {
    switch (field) {
    case TUNNEL_A: return noise * noise;
    case TUNNEL_B: return *before + noise * noise; // The square of how far off the tunnel's axis.
    case CHAMBER:
        return greater_f32((style->tunnel_radius + style->swelling * noise) -
                               style->tunnel_scale * sqrt_f32(*before),
                           style->chamber_scale * (noise - style->chamber_start));
    default: return *before + style->roughness * noise;
    }
}

ALWAYS_INLINE void sweep_field(const cave_style *style, const field_sweep *sweep, int32_t field,
                               bundle part) {
    const axis_table *y = &sweep->y;
    ramp planes[2][SHEET_ROWS];
    for (int32_t slice = 0, turn = 0; slice < part.slices; turn ^= 1) {
        const uint32_t cell = y->low_key[slice];
        ramp *below = planes[turn], *above = planes[turn ^ 1];
        if (!adjoins_last_cell(y, slice)) {
            cut_plane(sweep, part, cell, below);
        }
        cut_plane(sweep, part, y->high_key[slice], above);
        do {
            const blend weights = blend_at(y, slice);
            FOR_EACH_VECTOR(row, part.rows) {
                vf32 *value = &part.values[slice][row];
                *value = fold(style, field, value, merge_ramps(below[row], above[row], weights));
            }
        } while (++slice < part.slices && y->low_key[slice] == cell);
    }
}

ALWAYS_INLINE void sweep_bundle(const cave_style *style, const field_sweep *sweeps, bundle part,
                                karst_int3 size, int32_t width, float *distances) {
    FOR_EACH_FIELD(field) {
        sweep_field(style, &sweeps[field], field, part);
    }
    const int32_t rows = min_i32(part.rows, size.z - part.first_row);
    for (ptrdiff_t row = 0; row < rows; row++) {
        for (ptrdiff_t slice = 0; slice < size.y; slice++) {
            store_first_f32(distances + (slice * size.z + part.first_row + row) * size.x,
                            part.values[slice][row], width);
        }
    }
}

static void carve(const cave_style *style, uint32_t seed, const karst_region *sheet,
                  float *distances) {
    _Static_assert((int)SHEET_SLICES <= (int)RUN_LIMIT && PATCH_DEPTH + SHEET_ROWS <= RUN_LIMIT &&
                       SHEET_ROWS <= (int)LANES_32,
                   "axis tables hold all slices, and whole bundles of rows");
    octave_set wide = style->across, tall = style->upward;
    wide.seed = tall.seed = seed ^ 0xCA7E5U;

    const karst_int3 origin = sheet->origin, size = sheet->size;
    field_sweep sweeps[FIELD_COUNT];
    for (int32_t field = 0; field < FIELD_COUNT; field++) {
        tabulate_axis(&sweeps[field].y, &tall, field, AXIS_Y, (run){origin.y, size.y, sheet->step});
        tabulate_axis(&sweeps[field].z, &wide, field, AXIS_Z, (run){origin.z, size.z, sheet->step});
    }
    vf32 values[SHEET_SLICES][SHEET_ROWS];
    for (int32_t x = 0; x < size.x; x += LANES_32) {
        const run columns = run_from(origin.x, size.x, sheet->step, x, LANES_32);
        for (int32_t field = 0; field < FIELD_COUNT; field++) {
            sweeps[field].x = places_of(&wide, field, AXIS_X, columns, 0);
        }
        for (int32_t z = 0; z < size.z; z += SHEET_ROWS) {
            if (z + 1 == size.z) {
                sweep_bundle(style, sweeps, (bundle){z, 1, size.y, values}, size, columns.count,
                             distances + x);
            } else {
                sweep_bundle(style, sweeps, (bundle){z, SHEET_ROWS, size.y, values}, size,
                             columns.count, distances + x);
            }
        }
    }
}

void KERNEL(carve_caves)(uint32_t seed, const karst_region *sheet, float *distances) {
    carve(&caves, seed, sheet, distances);
}

void KERNEL(carve_caverns)(uint32_t seed, const karst_region *sheet, float *distances) {
    carve(&caverns, seed, sheet, distances);
}

// Caves from four fields of 3D noise. Tunnels wind along the curves where two of them are both 0, a
// third swells them and opens chambers, and a fourth roughens the walls.
//
// The grid kernel's planes would not fit on the stack beside a patch. So here a vector of columns
// rises through the lattice, with only the points of each plane that lie above and below it.
#include "base/coordinates.h"
#include "base/simd/narrowing.h"
#include "terrain/noise/axis.h"
#include "terrain/patches/patch.h"

enum { TUNNEL_A, TUNNEL_B, CHAMBER, ROUGHNESS, FIELD_COUNT };

// Vectors that rise together, and so share the weights of each slice. Two of the widest would
// take too much stack.
enum { STRIP_VECTORS = LANES_32 < 16 ? 2 : 1, STRIP_WIDTH = STRIP_VECTORS * LANES_32 };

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
    axis_table y;
    place x[STRIP_VECTORS], z;
} field_sweep;

typedef vf32 slice_noise[FIELD_COUNT][STRIP_VECTORS];

ALWAYS_INLINE ramp plane_at(const field_sweep *sweep, int32_t v, uint32_t y_key) {
    return merge_z_3d(merge_x_3d(&sweep->x[v], sweep->z.low_key ^ y_key),
                      merge_x_3d(&sweep->x[v], sweep->z.high_key ^ y_key), sweep->z.weights);
}

ALWAYS_INLINE vf32 distance_from_wall(const cave_style *style, const vf32 noise[FIELD_COUNT]) {
    const vf32 off_axis =
        sqrt_f32(noise[TUNNEL_A] * noise[TUNNEL_A] + noise[TUNNEL_B] * noise[TUNNEL_B]);
    const vf32 tunnel =
        (style->tunnel_radius + style->swelling * noise[CHAMBER]) - style->tunnel_scale * off_axis;
    const vf32 chamber = style->chamber_scale * (noise[CHAMBER] - style->chamber_start);
    return greater_f32(tunnel, chamber) + style->roughness * noise[ROUGHNESS];
}

// The planes of one field stay in registers all through a cell, as those of all four would not.
ALWAYS_INLINE void sweep_field(const field_sweep *sweep, int32_t slices, int32_t vectors,
                               int32_t field, slice_noise *noise) {
    const axis_table *y = &sweep->y;
    ramp below[STRIP_VECTORS], above[STRIP_VECTORS] = {0};
    for (int32_t slice = 0; slice < slices;) {
        const uint32_t cell = y->low_key[slice];
        FOR_EACH_VECTOR(v, vectors) {
            below[v] = adjoins_last_cell(y, slice) ? above[v] : plane_at(sweep, v, cell);
            above[v] = plane_at(sweep, v, y->high_key[slice]);
        }
        do {
            const blend weights = blend_at(y, slice);
            FOR_EACH_VECTOR(v, vectors) {
                noise[slice][field][v] = merge_ramps(below[v], above[v], weights);
            }
        } while (++slice < slices && y->low_key[slice] == cell);
    }
}

ALWAYS_INLINE void sweep_strip(const cave_style *style, const field_sweep *sweeps, karst_int3 size,
                               int32_t width, int32_t vectors, slice_noise *fields,
                               float *distances) {
    for (int32_t field = 0; field < FIELD_COUNT; field++) {
        sweep_field(&sweeps[field], size.y, vectors, field, fields);
    }
    for (int32_t slice = 0; slice < size.y; slice++) {
        FOR_EACH_VECTOR(v, vectors) {
            vf32 noise[FIELD_COUNT];
            FOR_EACH_FIELD(field) {
                noise[field] = fields[slice][field][v];
            }
            store_first_f32(distances + slice * size.x + v * LANES_32,
                            distance_from_wall(style, noise), lanes_in(v, vectors, width));
        }
    }
}

ALWAYS_INLINE void carve(const cave_style *style, uint32_t seed, const karst_region *sheet,
                         float *distances) {
    _Static_assert((int)SHEET_SLICES <= (int)RUN_LIMIT, "a sheet's slices fit an axis table");
    octave_set wide = style->across, tall = style->upward;
    wide.seed = tall.seed = seed ^ 0xCA7E5U;

    const karst_int3 origin = sheet->origin, size = sheet->size;
    field_sweep sweeps[FIELD_COUNT];
    for (int32_t field = 0; field < FIELD_COUNT; field++) {
        tabulate_axis(&sweeps[field].y, &tall, field, AXIS_Y, (run){origin.y, size.y, sheet->step});
        sweeps[field].z = places_of(&wide, field, AXIS_Z, (run){origin.z, 1, 0}, 0);
    }
    slice_noise fields[SHEET_SLICES];
    for (int32_t x = 0; x < size.x; x += STRIP_WIDTH) {
        const run columns = run_from(origin.x, size.x, sheet->step, x, STRIP_WIDTH);
        FOR_EACH_FIELD(field) {
            FOR_EACH_VECTOR(v, STRIP_VECTORS) {
                sweeps[field].x[v] = places_of(&wide, field, AXIS_X, columns, v * LANES_32);
            }
        }
        if (fills_strip(columns.count, STRIP_VECTORS)) {
            sweep_strip(style, sweeps, size, columns.count, STRIP_VECTORS, fields, distances + x);
        } else {
            sweep_strip(style, sweeps, size, columns.count, 1, fields, distances + x);
        }
    }
}

void KERNEL(carve_caves)(uint32_t seed, const karst_region *sheet, float *distances) {
    carve(&caves, seed, sheet, distances);
}

void KERNEL(carve_caverns)(uint32_t seed, const karst_region *sheet, float *distances) {
    carve(&caverns, seed, sheet, distances);
}

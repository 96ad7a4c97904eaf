// Caves from four fields of 3D noise. Tunnels wind along the curves where two of them are both 0, a
// third swells them and opens chambers, and a fourth roughens the walls.
//
// The grid kernel's planes would not fit on the stack beside a patch. So here a vector of columns
// rises through the lattice, with only the points of each plane that lie above and below it.
#include "base/coordinates.h"
#include "base/simd/narrowing.h"
#include "terrain/noise_axis.h"
#include "terrain/terrain.h"

enum { TUNNEL_A, TUNNEL_B, CHAMBER, ROUGHNESS, FIELD_COUNT };

#define FOR_EACH_FIELD(field) FOR_EACH_VECTOR(field, FIELD_COUNT)

// The fields as octaves, with cells of these sizes in voxels. Cells that are lower than they are
// wide keep most tunnels level enough to walk along.
#define CELL(voxels) (PHASE_CELL / (voxels))
static const octave_set across = {.rates = {CELL(52), CELL(47), CELL(58), CELL(9)}};
static const octave_set upward = {.rates = {CELL(30), CELL(37), CELL(31), CELL(7)}};

typedef struct field_sweep {
    axis_table y;
    place x, z;
} field_sweep;

ALWAYS_INLINE ramp plane_at(const field_sweep *sweep, uint32_t y_key) {
    return merge_z_3d(merge_x_3d(&sweep->x, sweep->z.low_key ^ y_key),
                      merge_x_3d(&sweep->x, sweep->z.high_key ^ y_key), sweep->z.weights);
}

// The factors turn noise into voxels: each is about 1 over its field's usual gradient.
ALWAYS_INLINE vf32 distance_from_wall(const vf32 noise[FIELD_COUNT]) {
    const vf32 off_axis =
        sqrt_f32(noise[TUNNEL_A] * noise[TUNNEL_A] + noise[TUNNEL_B] * noise[TUNNEL_B]);
    const vf32 tunnel = (4.2F + 5 * noise[CHAMBER]) - 46 * off_axis;
    const vf32 chamber = 50 * (noise[CHAMBER] - 0.3F);
    return greater_f32(tunnel, chamber) + 2.2F * noise[ROUGHNESS];
}

ALWAYS_INLINE void sweep_lanes(const field_sweep *sweeps, karst_int3 size, int32_t count,
                               float *distances) {
    ramp below[FIELD_COUNT], above[FIELD_COUNT];
    for (int32_t slice = 0; slice < size.y; slice++) {
        vf32 noise[FIELD_COUNT];
        FOR_EACH_FIELD(field) {
            const axis_table *y = &sweeps[field].y;
            if (enters_cell(y, slice)) {
                below[field] = adjoins_last_cell(y, slice)
                                   ? above[field]
                                   : plane_at(&sweeps[field], y->low_key[slice]);
                above[field] = plane_at(&sweeps[field], y->high_key[slice]);
            }
            noise[field] = merge_ramps(below[field], above[field], blend_at(y, slice));
        }
        store_first_f32(distances + slice * size.x, distance_from_wall(noise), count);
    }
}

void KERNEL(carve_caves)(uint32_t seed, const karst_region *sheet, float *distances) {
    _Static_assert((int)SHEET_SLICES <= (int)RUN_LIMIT, "a sheet's slices fit an axis table");
    octave_set wide = across, tall = upward;
    wide.seed = tall.seed = seed ^ 0xCA7E5U;

    const karst_int3 origin = sheet->origin, size = sheet->size;
    field_sweep sweeps[FIELD_COUNT];
    for (int32_t field = 0; field < FIELD_COUNT; field++) {
        tabulate_axis(&sweeps[field].y, &tall, field, AXIS_Y, (run){origin.y, size.y, sheet->step});
        sweeps[field].z = places_of(&wide, field, AXIS_Z, (run){origin.z, 1, 0}, 0);
    }
    for (int32_t x = 0; x < size.x; x += LANES_32) {
        const run columns = run_from(origin.x, size.x, sheet->step, x, LANES_32);
        FOR_EACH_FIELD(field) {
            sweeps[field].x = places_of(&wide, field, AXIS_X, columns, 0);
        }
        sweep_lanes(sweeps, size, columns.count, distances + x);
    }
}

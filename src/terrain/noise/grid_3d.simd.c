// Noise on a solid grid. A slab a few rows deep rises through the grid, and each octave keeps the
// lattice planes just below and above it, with X and Z merged. So a sample costs one merge.
#include "base/coordinates.h"
#include "terrain/noise/axis.h"

// The planes of a group of octaves take 32 KB, and stay in the first-level cache.
enum {
    STRIP_VECTORS = 4,
    SLAB_ROWS = 512 / VECTOR_BYTES,
    GROUP_OCTAVES = 4,
};

typedef struct plane {
    ramp rows[SLAB_ROWS][STRIP_VECTORS];
} plane;

typedef struct octave_sweep {
    place x[STRIP_VECTORS];
    axis_table y, z;
    plane planes[2];
    plane *below, *above;
} octave_sweep;

// A box of samples, and the octaves being added to it.
typedef struct brick {
    run x, y, z;
    float *values;
    size_t row_pitch, slice_pitch;
    int32_t first_octave, octave_count;
} brick;

ALWAYS_INLINE void merge_plane(plane *restrict merged, const octave_sweep *sweep, uint32_t y_key,
                               int32_t rows, int32_t vectors) {
    const axis_table *z = &sweep->z;
    tilt low[STRIP_VECTORS], high[STRIP_VECTORS];
    for (int32_t row = 0; row < rows;) {
        if (!adjoins_last_cell(z, row)) {
            FOR_EACH_VECTOR(v, vectors) {
                high[v] = merge_x_3d(&sweep->x[v], splat_u32(y_key ^ z->low_key[row]));
            }
        }
        FOR_EACH_VECTOR(v, vectors) {
            low[v] = high[v];
            high[v] = merge_x_3d(&sweep->x[v], splat_u32(y_key ^ z->high_key[row]));
        }
        do {
            const blend weights = blend_at(z, row);
            FOR_EACH_VECTOR(v, vectors) {
                merged->rows[row][v] = merge_z_3d(low[v], high[v], weights);
            }
            row++;
        } while (row < rows && !enters_cell(z, row));
    }
}

// Makes the upper plane the lower, and the lattice plane with this key the upper.
static void push_plane(octave_sweep *sweep, uint32_t y_key, int32_t rows, int32_t vectors) {
    plane *spare = sweep->below;
    sweep->below = sweep->above;
    sweep->above = spare;
    if (vectors == 1) {
        merge_plane(spare, sweep, y_key, rows, 1);
    } else {
        merge_plane(spare, sweep, y_key, rows, STRIP_VECTORS);
    }
}

ALWAYS_INLINE void sum_row(const octave_set *octaves, const brick *box, const octave_sweep *sweeps,
                           int32_t slice, int32_t row, int32_t vectors, bool ridged) {
    float *values = box->values + (size_t)slice * box->slice_pitch + (size_t)row * box->row_pitch;
    vf32 sum[STRIP_VECTORS];
    FOR_EACH_VECTOR(v, vectors) {
        sum[v] = box->first_octave == 0
                     ? splat_f32(empty_sum(ridged))
                     : load_first_f32(values + v * LANES_32, lanes_in(v, vectors, box->x.count));
    }
    for (int32_t i = 0; i < box->octave_count; i++) {
        const ramp *below = sweeps[i].below->rows[row], *above = sweeps[i].above->rows[row];
        const blend weights = blend_at(&sweeps[i].y, slice);
        const vf32 crest = splat_f32(octaves->crests[box->first_octave + i]);
        FOR_EACH_VECTOR(v, vectors) {
            sum[v] += octave_term(merge_ramps(below[v], above[v], weights), ridged, crest);
        }
    }
    const bool is_last = box->first_octave + box->octave_count == octaves->count;
    FOR_EACH_VECTOR(v, vectors) {
        store_first_f32(values + v * LANES_32, is_last ? clamp_unit_f32(sum[v]) : sum[v],
                        lanes_in(v, vectors, box->x.count));
    }
}

ALWAYS_INLINE void sweep_brick(const octave_set *octaves, brick box, octave_sweep *sweeps,
                               int32_t vectors, bool ridged) {
    for (int32_t slice = 0; slice < box.y.count; slice++) {
        for (int32_t i = 0; i < box.octave_count; i++) {
            const axis_table *y = &sweeps[i].y;
            if (enters_cell(y, slice)) {
                if (!adjoins_last_cell(y, slice)) {
                    push_plane(&sweeps[i], y->low_key[slice], box.z.count, vectors);
                }
                push_plane(&sweeps[i], y->high_key[slice], box.z.count, vectors);
            }
        }
        for (int32_t row = 0; row < box.z.count; row++) {
            sum_row(octaves, &box, sweeps, slice, row, vectors, ridged);
        }
    }
}

static void add_group(const octave_set *octaves, const brick *box, int32_t vectors) {
    octave_sweep sweeps[GROUP_OCTAVES];
    for (int32_t i = 0; i < box->octave_count; i++) {
        const int32_t octave = box->first_octave + i;
        place_strip(sweeps[i].x, octaves, octave, box->x, vectors);
        tabulate_axis(&sweeps[i].y, octaves, octave, AXIS_Y, box->y);
        tabulate_axis(&sweeps[i].z, octaves, octave, AXIS_Z, box->z);
        sweeps[i].below = &sweeps[i].planes[0];
        sweeps[i].above = &sweeps[i].planes[1];
    }
    if (vectors == 1) {
        sweep_brick(octaves, *box, sweeps, 1, octaves->ridged);
    } else if (octaves->ridged) {
        sweep_brick(octaves, *box, sweeps, STRIP_VECTORS, true);
    } else {
        sweep_brick(octaves, *box, sweeps, STRIP_VECTORS, false);
    }
}

static void fill_brick(const octave_set *octaves, brick box, int32_t vectors) {
    for (box.first_octave = 0; box.first_octave < octaves->count;
         box.first_octave += GROUP_OCTAVES) {
        box.octave_count = min_i32(GROUP_OCTAVES, octaves->count - box.first_octave);
        add_group(octaves, &box, vectors);
    }
}

void KERNEL(noise_3d)(const octave_set *octaves, const karst_region *region, float *values) {
    const karst_int3 origin = region->origin, size = region->size;
    brick box = {.row_pitch = (size_t)size.x, .slice_pitch = (size_t)size.x * (size_t)size.z};
    for (int32_t y = 0; y < size.y && box.slice_pitch > 0; y += RUN_LIMIT) {
        box.y = run_from(origin.y, size.y, region->step, y, RUN_LIMIT);
        for (int32_t z = 0; z < size.z; z += SLAB_ROWS) {
            box.z = run_from(origin.z, size.z, region->step, z, SLAB_ROWS);
            for (int32_t x = 0; x < size.x; x += box.x.count) {
                const int32_t vectors = fills_strip(size.x - x, STRIP_VECTORS) ? STRIP_VECTORS : 1;
                box.x = run_from(origin.x, size.x, region->step, x, vectors * LANES_32);
                box.values = values + (size_t)y * box.slice_pitch + (size_t)z * box.row_pitch + x;
                fill_brick(octaves, box, vectors);
            }
        }
    }
}

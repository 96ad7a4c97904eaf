// Makes a vertex on each listed edge. Each step takes a batch of edges, so that the processor can
// overlap one vector's long wait for a load or a square root with the next one's.
#include "base/simd/byte_pairs.h"
#include "base/simd/records.h"
#include "mesh/smooth/mesher.h"
#include "mesh/smooth/neighbourhood.h"

_Static_assert(sizeof(karst_smooth_vertex) == 6 * sizeof(uint32_t), "a vertex is six words");

enum { BATCH = 64, BATCH_VECTORS = BATCH / LANES_32 };

// Some of a layer's edges on one axis, and what is known of them so far.
typedef struct batch {
    const smooth_field *field;
    const karst_ground *slab; // That has their low ends,
    int32_t y;                // at this height.
    read_ahead ahead;
    const uint32_t *edges;
    size_t count; // A multiple of LANES_32.

    // The sample at the low end, and above it that at the high end.
    _Alignas(64) uint32_t ends[BATCH];
    uint32_t near_ends[BATCH];  // As offsets.
    int32_t backs[BATCH];       // -1 where that is the high end, so that the edge points back.
    int32_t x[BATCH], z[BATCH]; // Of the low ends.
    int32_t beyond[BATCH];      // The sample after each far end.
    int32_t materials[BATCH];   // Of the solid ends.
    int32_t light[BATCH];
    uint32_t lamps[BATCH]; // In the high half, as in a vertex.
    int32_t looks[BATCH];
    neighbourhood densities[BATCH_VECTORS];
    // Four samples from each row of each neighbourhood. The spare ones keep the rows out of each
    // other's cache sets.
    karst_ground samples[ROWS_AROUND][BATCH + 8][4];
} batch;

// A loop for scattered loads. It goes a vector's worth at a time, and so unrolls with no remainder.
#define EACH_EDGE(i, work)                                                                         \
    for (size_t first = 0, count = (work)->count; first < count; first += LANES_32)                \
    _Pragma("GCC unroll 16") for (size_t(i) = first; (i) < first + LANES_32; (i)++)

ALWAYS_INLINE ptrdiff_t stride_of(int axis, ptrdiff_t row, ptrdiff_t slab) {
    return axis == AXIS_X ? 1 : axis == AXIS_Y ? slab : row;
}

// Memory would be idle during the arithmetic, so each vector of it asks for a few lines of the
// slabs to come.
ALWAYS_INLINE void read_on(read_ahead *ahead) {
    enum { BYTES = LANES_32 * 3 / 4 * CACHE_LINE };
    const size_t first = ahead->next;
#pragma GCC unroll 16
    for (size_t line = 0; line < BYTES; line += CACHE_LINE) {
        prefetch_for_later(ahead->samples + first, line);
    }
    ahead->next += first + BYTES < ahead->end ? BYTES / sizeof(karst_ground) : 0;
}

ALWAYS_INLINE void fetch_ends(batch *restrict work, int axis) {
    const karst_ground *low = work->slab;
    const karst_ground *high = low + stride_of(axis, work->field->row, work->field->slab);
    EACH_EDGE(i, work) {
        const size_t offset = work->edges[i] / 2;
        if (axis == AXIS_X) {
            memcpy(&work->ends[i], low + offset, sizeof work->ends[i]);
        } else {
            work->ends[i] = low[offset] | (uint32_t)high[offset] << 16;
        }
    }
}

ALWAYS_INLINE void locate_edges(batch *restrict work, int axis) {
    const ptrdiff_t row = work->field->row, slab = work->field->slab;
    const int32_t stride = (int32_t)stride_of(axis, row, slab);
    const int32_t light_stride =
        (int32_t)stride_of(axis, KARST_LIGHT_SIZE, KARST_LIGHT_SIZE * KARST_LIGHT_SIZE);
    for (size_t at = 0; at < work->count; at += LANES_32) {
        const vi32 offsets = (vi32)(load_u32(work->edges + at) >> 1);
        const vi32 z = quotient_i32(offsets, 1.0 / (double)row, slab);
        const vi32 low_is_open = -(load_i32(work->edges + at) & 1);
        const vu8 ends = load_u8(work->ends + at);
        const vi32 sum = byte_of_lanes(ends, 0) + byte_of_lanes(ends, 2);
        const vi32 back = low_is_open ^ OPEN_END_IS_NEARER(sum, work->field->last_solid);
        store_i32(work->backs + at, back);
        store_i32(work->beyond + at, offsets + 2 * stride - (back & 3 * stride));
        store_u32(work->near_ends + at, (vu32)offsets + (vu32)(back & stride));
        store_i32(work->materials + at,
                  select_i32(low_is_open, byte_of_lanes(ends, 3), byte_of_lanes(ends, 1)));
        store_i32(work->x + at, offsets - z * (int32_t)row);
        store_i32(work->z + at, z);
        // A row of light is one shorter than a chunk's row of ground.
        store_i32(work->light + at, offsets - z + (~low_is_open & light_stride));
    }
}

static void fetch_lamps(batch *restrict work) {
    const karst_glow *lamps = work->field->light.lamps + karst_light_index(0, work->y, 0);
    EACH_EDGE(i, work) {
        work->lamps[i] = (uint32_t)lamps[work->light[i]] << 16;
    }
}

// Turns the offsets in `light` into levels.
static void fetch_sun(batch *restrict work) {
    const uint8_t *sun = work->field->light.sun + karst_light_index(0, work->y, 0);
    EACH_EDGE(i, work) {
        work->light[i] = sun[work->light[i]];
    }
}

// The last row is read from one sample earlier, or it could run past the end of a chunk.
ALWAYS_INLINE int early_start(int row) {
    return row == ROWS_AROUND - 1;
}

static __attribute__((noinline)) void fetch_neighbourhoods(batch *restrict work) {
    const ptrdiff_t row = work->field->row, slab = work->field->slab;
    const karst_ground *starts[ROWS_AROUND];
    EACH_ROW(i) {
        starts[i] = work->slab + (i / 3 - 1) * slab + (i % 3 - 1) * row - 1 - early_start(i);
    }
    const size_t count = work->count;
    for (size_t edge = 0; edge < count; edge++) {
        const size_t centre = work->near_ends[edge];
        EACH_ROW(i) {
            memcpy(work->samples[i][edge], starts[i] + centre, sizeof work->samples[i][edge]);
        }
    }
}

// Turns the offsets in `beyond` into samples.
ALWAYS_INLINE void fetch_beyond(batch *restrict work) {
    EACH_EDGE(i, work) {
        work->beyond[i] = work->slab[work->beyond[i]];
    }
}

// Also sets the densities aside.
static __attribute__((noinline)) void choose_looks(batch *restrict work) {
    const karst_light light = work->field->light;
    const uint8_t last_solid = work->field->last_solid;
    for (size_t i = 0; i < work->count / LANES_32; i++) {
        neighbourhood densities, materials;
        EACH_ROW(row) {
            const pairs_u8 samples =
                load_pairs_u8(work->samples[row][i * LANES_32] + early_start(row));
            work->densities[i].rows[row] = densities.rows[row] = samples.first;
            materials.rows[row] = samples.second;
        }
        read_on(&work->ahead);
        const vi32 levels = light.sun ? load_i32(work->light + i * LANES_32)
                                      : splat_i32((int32_t)light.uniform_sun);
        const vi32 own = load_i32(work->materials + i * LANES_32);
        store_i32(work->looks + i * LANES_32,
                  vote_on_materials(&densities, &materials, own, last_solid) |
                      look_of_light(levels));
    }
}

// The density at -1, 0 or 1 along one axis, and the same along another.
ALWAYS_INLINE vi32 density_at(const neighbourhood *densities, int axis, int along, int other,
                              int across) {
    int offset[3] = {0};
    offset[axis] += along;
    offset[other] += across;
    return byte_of_lanes(densities->rows[MIDDLE_ROW + 3 * offset[AXIS_Y] + offset[AXIS_Z]],
                         1 + offset[AXIS_X]);
}

ALWAYS_INLINE vi32 slope_at(const neighbourhood *densities, int axis, int along, int other) {
    return density_at(densities, axis, along, other, 1) -
           density_at(densities, axis, along, other, -1);
}

ALWAYS_INLINE smooth_edge describe_edges(const batch *work, size_t at, int axis) {
    const neighbourhood *densities = &work->densities[at / LANES_32];
    const vi32 back = load_i32(work->backs + at);
    const vi32 low_end[3] = {load_i32(work->x + at), splat_i32(work->y), load_i32(work->z + at)};
    const vi32 near_density = density_at(densities, axis, 0, axis, 0);
    const vi32 beyond = load_i32(work->beyond + at) & 255;
    smooth_edge edge;
    edge.near_density = TO_REAL(near_density);
    edge.far_density = TO_REAL(select_i32(back, density_at(densities, axis, -1, axis, 0),
                                          density_at(densities, axis, 1, axis, 0)));
    EACH_AXIS(other) {
        const bool along = other == axis;
        edge.near_end[other] = TO_REAL(along ? low_end[other] - back : low_end[other]);
        edge.toward_far[other] = along ? TO_REAL(back | 1) : splat_f32(0);
        edge.near_slopes[other] = TO_REAL(slope_at(densities, axis, 0, other));
        edge.far_slopes[other] =
            TO_REAL(along ? select_i32(back, near_density - beyond, beyond - near_density)
                          : select_i32(back, slope_at(densities, axis, -1, other),
                                       slope_at(densities, axis, 1, other)));
    }
    return edge;
}

ALWAYS_INLINE void write_vertices(batch *restrict work, int axis,
                                  karst_smooth_vertex *restrict vertices) {
    const float level = (float)work->field->last_solid + 0.5F;
    const float spacing = work->field->spacing;
    for (size_t at = 0; at < work->count; at += LANES_32) {
        const smooth_shape shape = shape_on_edge(describe_edges(work, at, axis), level, spacing);
        const vu32 words[6] = {(vu32)shape.position[0],
                               (vu32)shape.position[1],
                               (vu32)shape.position[2],
                               (vu32)shape.normal_xy,
                               (vu32)shape.normal_z | load_u32(work->lamps + at),
                               load_u32(work->looks + at)};
        store_sextets_u32(vertices + at, words);
        read_on(&work->ahead);
    }
}

ALWAYS_INLINE void make_run(batch *work, edge_run run, int axis, karst_smooth_vertex *vertices) {
    for (size_t done = 0; done < run.count; done += BATCH) {
        const size_t whole_vectors = (run.count - done + LANES_32 - 1) / LANES_32 * LANES_32;
        work->edges = run.edges + done;
        work->count = whole_vectors < BATCH ? whole_vectors : BATCH;
        fetch_ends(work, axis);
        locate_edges(work, axis);
        if (work->field->light.lamps) {
            fetch_lamps(work);
        }
        if (work->field->light.sun) {
            fetch_sun(work);
        }
        fetch_neighbourhoods(work);
        fetch_beyond(work);
        choose_looks(work);
        write_vertices(work, axis, vertices + done);
    }
}

void KERNEL(make_vertices)(const smooth_field *field, const edge_run *run, read_ahead *ahead,
                           karst_smooth_vertex *vertices) {
    batch work;
    work.field = field;
    work.slab = run->slab;
    work.y = run->y;
    work.ahead = *ahead;
    for (size_t at = 0; at < BATCH; at += LANES_32) {
        store_u32(work.lamps + at, splat_u32(0));
    }
    if (run->axis == AXIS_X) {
        make_run(&work, *run, AXIS_X, vertices);
    } else if (run->axis == AXIS_Y) {
        make_run(&work, *run, AXIS_Y, vertices);
    } else {
        make_run(&work, *run, AXIS_Z, vertices);
    }
    *ahead = work.ahead;
}

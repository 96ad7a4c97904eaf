// Makes a vertex on each listed edge, a vector of edges at a time.
#include "mesh/smooth/mesher.h"
#include "mesh/smooth/surroundings.h"

_Static_assert(sizeof(karst_smooth_vertex) == 6 * sizeof(uint32_t), "a vertex is six words");

enum { BATCH = 64 };

// Scattered samples are copied here a batch at a time, so that the stores have settled by the time
// that vectors load them.
typedef struct batch {
    _Alignas(64) uint64_t rows[ROWS_AROUND][BATCH];
    int32_t beyond[BATCH]; // The sample after the open end.
    int32_t light[BATCH];
    int32_t x[BATCH], z[BATCH]; // Of the low end.
} batch;

// The edges of one layer on one axis.
typedef struct edge_run {
    smooth_field field;
    const karst_ground *slab; // That has their low ends,
    int32_t y;                // at this height.
} edge_run;

ALWAYS_INLINE ptrdiff_t stride_of(const smooth_field *field, int axis) {
    return axis == AXIS_X ? 1 : axis == AXIS_Y ? field->slab : field->row;
}

// -1 where the low end is open, so that the edge points back along its axis; 0 elsewhere.
ALWAYS_INLINE vi32 points_back(const uint32_t *edges) {
    return -(load_i32(edges) & 1);
}

ALWAYS_INLINE void locate_edges(const edge_run *run, const uint32_t *edges, size_t count, int axis,
                                batch *to) {
    enum { LIGHT_ROW = KARST_LIGHT_SIZE, LIGHT_SLAB = LIGHT_ROW * LIGHT_ROW };
    const int32_t light_stride = axis == AXIS_X ? 1 : axis == AXIS_Y ? LIGHT_SLAB : LIGHT_ROW;
    for (size_t at = 0; at < count; at += LANES_32) {
        const vi32 offsets = (vi32)(load_u32(edges + at) >> 1);
        const vi32 z = quotient_i32(offsets, 1.0 / (double)run->field.row);
        const vi32 x = offsets - z * (int32_t)run->field.row;
        store_i32(to->x + at, x);
        store_i32(to->z + at, z);
        // A row of light is one shorter than a chunk's row of ground.
        store_i32(to->light + at, offsets - z + (~points_back(edges + at) & light_stride));
    }
}

ALWAYS_INLINE void fetch_light(const edge_run *run, size_t count, batch *to) {
    const uint8_t *sun = run->field.light.sun + karst_light_index(0, run->y, 0);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        to->light[i] = sun[to->light[i]];
    }
}

ALWAYS_INLINE uint64_t four_samples(const karst_ground *first) {
    uint64_t samples;
    memcpy(&samples, first, sizeof samples);
    return samples;
}

ALWAYS_INLINE void fetch_samples(const edge_run *run, const uint32_t *edges, size_t count, int axis,
                                 batch *to) {
    const ptrdiff_t row = run->field.row, slab = run->field.slab;
    const ptrdiff_t stride = stride_of(&run->field, axis);
    for (size_t i = 0; i < count; i++) {
        const ptrdiff_t back = -(ptrdiff_t)(edges[i] & 1) & stride;
        const karst_ground *solid = run->slab + edges[i] / 2 + back;
        EACH_ROW(r) {
            const karst_ground *first = solid + (r / 3 - 1) * slab + (r % 3 - 1) * row - 1;
            // The unused sample of the last row could lie past the end of a chunk.
            to->rows[r][i] =
                r < ROWS_AROUND - 1 ? four_samples(first) : four_samples(first - 1) >> 16;
        }
        to->beyond[i] = karst_ground_density(solid[2 * stride - 4 * back]);
    }
}

// The density at -1, 0 or 1 along one axis, and the same along another.
ALWAYS_INLINE vi32 density_at(const surroundings *around, int axis, int along, int other,
                              int across) {
    int offset[3] = {0};
    offset[axis] += along;
    offset[other] += across;
    return byte_of_lanes(around->densities[MIDDLE_ROW + 3 * offset[AXIS_Y] + offset[AXIS_Z]],
                         1 + offset[AXIS_X]);
}

ALWAYS_INLINE vi32 slope_at(const surroundings *around, int axis, int along, int other) {
    return density_at(around, axis, along, other, 1) - density_at(around, axis, along, other, -1);
}

ALWAYS_INLINE void set_densities(smooth_edge *edge, const surroundings *around, vi32 beyond,
                                 vi32 back, int axis) {
    const vi32 solid = density_at(around, axis, 0, axis, 0);
    edge->solid = TO_REAL(solid);
    edge->open = TO_REAL(select_i32(back, density_at(around, axis, -1, axis, 0),
                                    density_at(around, axis, 1, axis, 0)));
    EACH_AXIS(other) {
        edge->solid_slopes[other] = TO_REAL(slope_at(around, axis, 0, other));
        edge->open_slopes[other] =
            TO_REAL(other == axis ? select_i32(back, solid - beyond, beyond - solid)
                                  : select_i32(back, slope_at(around, axis, -1, other),
                                               slope_at(around, axis, 1, other)));
    }
}

ALWAYS_INLINE void write_vertices(const edge_run *run, const batch *from, size_t at, vi32 back,
                                  int axis, karst_smooth_vertex *vertices) {
    const smooth_field *field = &run->field;
    surroundings around;
    EACH_ROW(row) {
        const pairs_u8 samples = load_pairs_u8(from->rows[row] + at);
        around.densities[row] = samples.first;
        around.materials[row] = samples.second;
    }
    const vi32 low_end[3] = {load_i32(from->x + at), splat_i32(run->y), load_i32(from->z + at)};
    smooth_edge edge;
    EACH_AXIS(other) {
        edge.solid_end[other] = TO_REAL(other == axis ? low_end[other] - back : low_end[other]);
        edge.toward_open[other] = other == axis ? TO_REAL(back | 1) : splat_f32(0);
    }
    set_densities(&edge, &around, load_i32(from->beyond + at), back, axis);
    const smooth_shape shape = shape_on_edge(edge, (float)field->last_solid + 0.5F, field->spacing);
    const vi32 light = field->light.sun ? load_i32(from->light + at)
                                        : splat_i32((int32_t)field->light.uniform_sun);
    const vi32 look = vote_on_materials(&around, field->last_solid) | look_of_light(light);
    const vu32 words[6] = {(vu32)shape.position[0], (vu32)shape.position[1],
                           (vu32)shape.position[2], (vu32)shape.normal_xy,
                           (vu32)shape.normal_z,    (vu32)look};
    store_sextets_u32(vertices, words);
}

ALWAYS_INLINE void make_run(const karst_smooth_mesher *mesher, const karst_ground *top, int32_t y,
                            int axis) {
    const edge_run run = axis == AXIS_Y ? (edge_run){mesher->field, top - mesher->field.slab, y - 1}
                                        : (edge_run){mesher->field, top, y};
    const vertex_run numbers = mesher->progress.runs[axis];
    batch staged;
    for (size_t done = 0; done < numbers.count; done += BATCH) {
        const uint32_t *edges = mesher->edges[axis] + done;
        karst_smooth_vertex *vertices = mesher->vertices + numbers.first + done;
        const size_t whole_vectors = (numbers.count - done + LANES_32 - 1) / LANES_32 * LANES_32;
        const size_t count = whole_vectors < BATCH ? whole_vectors : BATCH;
        locate_edges(&run, edges, count, axis, &staged);
        fetch_samples(&run, edges, count, axis, &staged);
        if (run.field.light.sun) {
            fetch_light(&run, count, &staged);
        }
        for (size_t at = 0; at < count; at += LANES_32) {
            write_vertices(&run, &staged, at, points_back(edges + at), axis, vertices + at);
        }
    }
}

void KERNEL(make_vertices)(const karst_smooth_mesher *mesher, const karst_ground *top, int32_t y) {
    make_run(mesher, top, y, AXIS_X);
    make_run(mesher, top, y, AXIS_Y);
    make_run(mesher, top, y, AXIS_Z);
}

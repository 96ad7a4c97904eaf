// Where the samples along one axis of a grid fall on an octave's lattice.
#ifndef KARST_TERRAIN_NOISE_AXIS_H
#define KARST_TERRAIN_NOISE_AXIS_H

#include "terrain/noise/perlin.h"

// Loops over the vectors of a strip are unrolled, so that their arrays can live in registers. Clang
// needs no telling; if told, it unrolls before it knows the count, and leaves a loop for the rest.
#ifdef __clang__
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 4")
#endif
#define FOR_EACH_VECTOR(v, vectors) UNROLLED for (int32_t v = 0; (v) < (vectors); (v)++)

enum { RUN_LIMIT = 64 };

// Up to RUN_LIMIT samples along an axis.
typedef struct run {
    int64_t first; // The voxel coordinate of the first.
    int32_t count;
    int32_t step;
} run;

// The places of a run, to be read one sample at a time.
typedef struct axis_table {
    _Alignas(VECTOR_BYTES) uint32_t low_key[RUN_LIMIT];
    uint32_t high_key[RUN_LIMIT];
    float low[RUN_LIMIT], high[RUN_LIMIT], low_slope[RUN_LIMIT], high_slope[RUN_LIMIT];
} axis_table;

// At most `limit` of an axis's `size` samples, from sample `start` on.
static inline run run_from(int64_t origin, int32_t size, int32_t step, int32_t start,
                           int32_t limit) {
    return (run){origin + (int64_t)start * step, size - start < limit ? size - start : limit, step};
}

// The places of a vector of samples, from sample `start` on. The fractions of RUN_LIMIT strides add
// up within 32 bits, so no lane needs the whole of a phase.
ALWAYS_INLINE place places_of(const octave_set *octaves, int32_t octave, uint32_t axis, run samples,
                              int32_t start) {
    const uint64_t phase = (uint64_t)samples.first * octaves->rates[octave];
    const uint64_t stride = (uint64_t)samples.step * octaves->rates[octave];
    const vu32 index = lane_numbers_u32() + (uint32_t)start;
    return place_at((uint32_t)(phase >> PHASE_BITS) + index * (uint32_t)(stride >> PHASE_BITS),
                    (uint32_t)(phase % PHASE_CELL) + index * (uint32_t)(stride % PHASE_CELL),
                    salt_of(octaves->seed, splat_u32((uint32_t)octave), axis));
}

// The places of a run along X, which carry the octave's scale.
ALWAYS_INLINE void place_strip(place *strip, const octave_set *octaves, int32_t octave, run samples,
                               int32_t vectors) {
    FOR_EACH_VECTOR(v, vectors) {
        strip[v] = places_of(octaves, octave, AXIS_X, samples, v * LANES_32);
        strip[v].weights = scale_blend(strip[v].weights, splat_f32(octaves->scales[octave]));
    }
}

static inline void tabulate_axis(axis_table *restrict table, const octave_set *octaves,
                                 int32_t octave, uint32_t axis, run samples) {
    for (int32_t i = 0; i < samples.count; i += LANES_32) {
        const place places = places_of(octaves, octave, axis, samples, i);
        store_u32(&table->low_key[i], places.low_key);
        store_u32(&table->high_key[i], places.high_key);
        store_f32(&table->low[i], places.weights.low);
        store_f32(&table->high[i], places.weights.high);
        store_f32(&table->low_slope[i], places.weights.low_slope);
        store_f32(&table->high_slope[i], places.weights.high_slope);
    }
}

ALWAYS_INLINE blend blend_at(const axis_table *table, int32_t i) {
    return (blend){splat_f32(table->low[i]), splat_f32(table->high[i]),
                   splat_f32(table->low_slope[i]), splat_f32(table->high_slope[i])};
}

// Whether sample `i` is the first in its cell.
ALWAYS_INLINE bool enters_cell(const axis_table *table, int32_t i) {
    return i == 0 || table->low_key[i] != table->low_key[i - 1];
}

// Whether its cell starts where that of the sample before ends.
ALWAYS_INLINE bool adjoins_last_cell(const axis_table *table, int32_t i) {
    return i > 0 && table->low_key[i] == table->high_key[i - 1];
}

// Whether `width` samples reach into the last vector of a strip.
ALWAYS_INLINE bool fills_strip(int32_t width, int32_t vectors) {
    return width > (vectors - 1) * LANES_32;
}

// How many samples of a strip lie in vector `v` or beyond. Only the last vector can be short.
ALWAYS_INLINE int32_t lanes_in(int32_t v, int32_t vectors, int32_t width) {
    return v < vectors - 1 ? LANES_32 : width - v * LANES_32;
}

#endif

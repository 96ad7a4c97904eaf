// Integer arithmetic on voxel and chunk coordinates.
#ifndef KARST_BASE_COORDINATES_H
#define KARST_BASE_COORDINATES_H

#include "karst/base.h"

static inline int32_t min_i32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_i32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t clamp_i32(int32_t value, int32_t low, int32_t high) {
    return min_i32(max_i32(value, low), high);
}

// Rounds down without a call into libm. The result must fit.
static inline int32_t floor_i32(double value) {
    const int32_t truncated = (int32_t)value;
    return truncated - (value < truncated);
}

// Rounds down, where division would round to zero. `divisor` is positive.
static inline int64_t floor_divide(int64_t value, int32_t divisor) {
    return value / divisor - (value % divisor < 0);
}

// The index from 0 up to `size` that is nearest to a coordinate.
static inline int32_t clamped_index(int64_t coordinate, int32_t size) {
    return coordinate < 0 ? 0 : (int32_t)(coordinate < size ? coordinate : size - 1);
}

// The level of the largest cells that are no wider than a step.
static inline int32_t level_of_step(int32_t step) {
    return 31 - __builtin_clz((uint32_t)step);
}

// How many cells of a level cover `size` voxels from 0.
static inline int32_t cells_across(int32_t size, int32_t level) {
    return ((size - 1) >> level) + 1;
}

// The chunk that holds a coordinate. The shift rounds down, where division would round to zero.
static inline int32_t chunk_of(int32_t coordinate) {
    return coordinate >> 6;
}

// A coordinate's place within its chunk.
static inline int32_t local_of(int32_t coordinate) {
    return coordinate & 63;
}

// The bits of a word from `first` up, wherever that is.
static inline uint64_t bits_from(int32_t first) {
    return first <= 0 ? UINT64_MAX : first < 64 ? UINT64_MAX << first : 0;
}

static inline uint64_t bits_between(int32_t start, int32_t end) {
    return bits_from(start) & ~bits_from(end);
}

// How many samples on one axis of a region lie before a coordinate.
static inline int32_t samples_before(int32_t coordinate, int32_t origin, int32_t size,
                                     int32_t step) {
    const int64_t gap = (int64_t)coordinate - origin;
    const int64_t samples = step == 1 ? gap : (gap + step - 1) / step;
    return samples < 0 ? 0 : (int32_t)(samples < size ? samples : size);
}

static inline karst_int3 int3_add(karst_int3 a, karst_int3 b) {
    return (karst_int3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline karst_int3 int3_sub(karst_int3 a, karst_int3 b) {
    return (karst_int3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline bool int3_equal(karst_int3 a, karst_int3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline karst_box all_coordinates(void) {
    const int32_t far = KARST_COORDINATE_LIMIT;
    return (karst_box){{-far, -far, -far}, {far, far, far}};
}

static inline karst_box box_of_chunk(karst_int3 chunk) {
    return (karst_box){{chunk.x * 64, chunk.y * 64, chunk.z * 64},
                       {chunk.x * 64 + 64, chunk.y * 64 + 64, chunk.z * 64 + 64}};
}

static inline karst_int3 box_size(karst_box box) {
    return (karst_int3){box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
}

static inline bool box_is_empty(karst_box box) {
    return box.min.x >= box.max.x || box.min.y >= box.max.y || box.min.z >= box.max.z;
}

// The box must not be empty.
static inline size_t box_volume(karst_box box) {
    const karst_int3 size = box_size(box);
    return (size_t)size.x * (size_t)size.y * (size_t)size.z;
}

// How many samples it has. No size may be negative.
static inline size_t region_volume(const karst_region *region) {
    return box_volume((karst_box){.max = region->size});
}

// A voxel's place in an array over a box: X fastest, then Z, then Y.
static inline size_t box_index(karst_box box, karst_int3 voxel) {
    const karst_int3 size = box_size(box);
    const size_t row =
        (size_t)(voxel.y - box.min.y) * (size_t)size.z + (size_t)(voxel.z - box.min.z);
    return row * (size_t)size.x + (size_t)(voxel.x - box.min.x);
}

static inline bool box_holds(karst_box box, karst_int3 voxel) {
    return voxel.x >= box.min.x && voxel.x < box.max.x && voxel.y >= box.min.y &&
           voxel.y < box.max.y && voxel.z >= box.min.z && voxel.z < box.max.z;
}

// The voxel after one of a box, in the order of its array. After the last comes one outside it.
static inline karst_int3 box_next(karst_box box, karst_int3 at) {
    if (at.x + 1 < box.max.x) {
        return (karst_int3){at.x + 1, at.y, at.z};
    }
    return at.z + 1 < box.max.z ? (karst_int3){box.min.x, at.y, at.z + 1}
                                : (karst_int3){box.min.x, at.y + 1, box.min.z};
}

// Runs a statement with `at` at each voxel of a box, which is evaluated many times.
#define FOR_EACH_IN_BOX(at, box)                                                                   \
    for (karst_int3 at = (box).min; box_holds((box), at); (at) = box_next((box), at))

static inline karst_box box_of_voxel(karst_int3 voxel) {
    return (karst_box){voxel, {voxel.x + 1, voxel.y + 1, voxel.z + 1}};
}

static inline karst_box box_stretched(karst_box box, int32_t down, int32_t up) {
    return (karst_box){{box.min.x - down, box.min.y - down, box.min.z - down},
                       {box.max.x + up, box.max.y + up, box.max.z + up}};
}

static inline karst_box box_grown(karst_box box, int32_t by) {
    return box_stretched(box, by, by);
}

// The place that holds another on a grid that is coarser by a factor of 2^levels.
static inline karst_int3 coarser(karst_int3 fine, int32_t levels) {
    return (karst_int3){fine.x >> levels, fine.y >> levels, fine.z >> levels};
}

// The places that a box touches on such a grid. It must not be empty.
static inline karst_box box_coarser(karst_box box, int32_t levels) {
    const karst_int3 last =
        coarser((karst_int3){box.max.x - 1, box.max.y - 1, box.max.z - 1}, levels);
    return (karst_box){coarser(box.min, levels), box_of_voxel(last).max};
}

static inline karst_int3 chunk_holding(karst_int3 voxel) {
    return coarser(voxel, 6);
}

// The chunks that a box of voxels touches.
static inline karst_box chunks_of_box(karst_box box) {
    return box_coarser(box, 6);
}

// A voxel's place within its chunk.
static inline karst_int3 cell_of(karst_int3 voxel) {
    return (karst_int3){local_of(voxel.x), local_of(voxel.y), local_of(voxel.z)};
}

static inline bool box_encloses(karst_box outer, karst_box inner) {
    return inner.min.x >= outer.min.x && inner.max.x <= outer.max.x && inner.min.y >= outer.min.y &&
           inner.max.y <= outer.max.y && inner.min.z >= outer.min.z && inner.max.z <= outer.max.z;
}

static inline karst_box box_moved(karst_box box, karst_int3 by) {
    return (karst_box){int3_add(box.min, by), int3_add(box.max, by)};
}

// The same box, in coordinates that start at `origin`.
static inline karst_box box_from(karst_int3 origin, karst_box box) {
    return (karst_box){int3_sub(box.min, origin), int3_sub(box.max, origin)};
}

static inline karst_box first_of_each_row(karst_box box) {
    box.max.x = box.min.x + 1;
    return box;
}

static inline karst_box box_union(karst_box a, karst_box b) {
    return (karst_box){
        {min_i32(a.min.x, b.min.x), min_i32(a.min.y, b.min.y), min_i32(a.min.z, b.min.z)},
        {max_i32(a.max.x, b.max.x), max_i32(a.max.y, b.max.y), max_i32(a.max.z, b.max.z)}};
}

// The union of two boxes, of which either may be empty.
static inline karst_box box_joined(karst_box a, karst_box b) {
    return box_is_empty(a) ? b : box_is_empty(b) ? a : box_union(a, b);
}

static inline karst_box box_intersection(karst_box a, karst_box b) {
    return (karst_box){
        {max_i32(a.min.x, b.min.x), max_i32(a.min.y, b.min.y), max_i32(a.min.z, b.min.z)},
        {min_i32(a.max.x, b.max.x), min_i32(a.max.y, b.max.y), min_i32(a.max.z, b.max.z)}};
}

#endif

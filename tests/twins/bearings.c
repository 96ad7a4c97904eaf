#include "twins/bearings.h"

#include <math.h>
#include <string.h>

// Points are in eighths of a voxel.
enum { EIGHTHS = 8, SPACING = 2 * EIGHTHS, NOWHERE = 1023, ROUNDS = 2 };

static const karst_box samples = {{0, 0, 0}, {DIGEST_SIZE, DIGEST_SIZE, DIGEST_SIZE}};
static const karst_int3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static karst_int3 moved(karst_int3 from, karst_int3 way, int32_t times) {
    return (karst_int3){from.x + way.x * times, from.y + way.y * times, from.z + way.z * times};
}

static karst_int3 divided(karst_int3 point, int32_t added, int32_t divisor) {
    return (karst_int3){(point.x + added) / divisor, (point.y + added) / divisor,
                        (point.z + added) / divisor};
}

static karst_ground ground_in(const karst_ground *ground, karst_int3 at) {
    return ground[karst_ground_index(at.x, at.y, at.z)];
}

static int32_t square_to(karst_int3 point, karst_int3 sample) {
    const karst_int3 way = moved(point, sample, -SPACING);
    return way.x * way.x + way.y * way.y + way.z * way.z;
}

static void offer(karst_int3 *points, karst_int3 sample, karst_int3 point) {
    karst_int3 *own = &points[box_index(samples, sample)];
    *own = square_to(point, sample) < square_to(*own, sample) ? point : *own;
}

static void seed_row(karst_int3 *points, const karst_ground *ground, karst_int3 start,
                     karst_int3 axis, int32_t solid) {
    const karst_box ends = box_stretched(box_of_chunk((karst_int3){0}), 0, 1);
    for (karst_int3 at = start; box_holds(ends, moved(at, axis, 1)); at.x++) {
        const int32_t from = karst_ground_density(ground_in(ground, at));
        const int32_t to = karst_ground_density(ground_in(ground, moved(at, axis, 1)));
        if ((from > solid) != (to > solid)) {
            const int32_t part = (int32_t)floor(EIGHTHS * (solid + 0.5 - from) / (to - from) + 0.5);
            const karst_int3 point = moved(moved((karst_int3){0}, at, EIGHTHS), axis, part);
            offer(points, divided(point, SPACING / 2, SPACING), point);
        }
    }
}

// Inward from both ends at once, and on to the other end.
static void sweep(karst_int3 *points, karst_int3 axis) {
    const karst_box starts = {samples.min, moved(samples.max, axis, 1 - DIGEST_SIZE)};
    FOR_EACH_IN_BOX (start, starts) {
        for (int32_t up = 1, down = DIGEST_SIZE - 2; up < DIGEST_SIZE; up++, down--) {
            offer(points, moved(start, axis, up),
                  points[box_index(samples, moved(start, axis, up - 1))]);
            offer(points, moved(start, axis, down),
                  points[box_index(samples, moved(start, axis, down + 1))]);
        }
    }
}

static bearing bearing_of(const karst_ground *ground, karst_int3 sample, karst_int3 point,
                          int32_t solid) {
    const karst_ground own = ground_in(ground, moved(sample, sample, 1));
    const int32_t density = karst_ground_density(own);
    const bool is_open = density > solid;
    int32_t distance = (int32_t)(sqrtf((float)square_to(point, sample)) * VOXEL / EIGHTHS);
    karst_ground surface = own;
    if (!is_open && distance < OUT_OF_SIGHT) {
        surface = ground_in(ground, divided(point, 0, EIGHTHS));
        if (karst_ground_density(surface) > solid) {
            surface = ground_in(ground, divided(point, EIGHTHS - 1, EIGHTHS));
        }
    }
    if (is_near_surface(own)) {
        distance = min_i32(distance, is_open ? density - solid - 1 : solid - density);
    }
    return (bearing){(int16_t)min_i32(distance, OUT_OF_SIGHT), karst_ground_material(surface),
                     is_open};
}

void twin_find_bearings(const karst_ground *ground, uint8_t solid, bearing *bearings) {
    static karst_int3 points[DIGEST_VOLUME];
    for (size_t i = 0; i < DIGEST_VOLUME; i++) {
        points[i] = (karst_int3){NOWHERE, NOWHERE, NOWHERE};
    }
    const karst_box rows = {{0, 0, 0}, {1, KARST_CHUNK_SIZE + 1, KARST_CHUNK_SIZE + 1}};
    FOR_EACH_IN_BOX (row, rows) {
        for (int axis = 0; axis < 3; axis++) {
            seed_row(points, ground, row, axes[axis], solid);
        }
    }
    for (int round = 0; round < ROUNDS; round++) {
        sweep(points, axes[0]);
        sweep(points, axes[2]);
        sweep(points, axes[1]);
    }
    FOR_EACH_IN_BOX (at, samples) {
        const size_t i = box_index(samples, at);
        bearings[i] = bearing_of(ground, at, points[i], solid);
    }
}

enum { DENSITY_REACH = 4 * VOXEL, DEPTH_SHARE = 8 };

static karst_ground sample_of(bool is_open, int32_t depth, uint8_t material, uint8_t solid) {
    const int32_t density = clamp_i32(is_open ? solid + 1 + depth : solid - depth, 0, 255);
    return karst_ground_of((uint8_t)density, material);
}

static karst_ground revise(karst_ground generated, bearing before, bearing after, int32_t level,
                           bool is_owner, uint8_t solid) {
    const int32_t density = karst_ground_density(generated), step = 1 << level;
    const int32_t depth = after.is_open ? density - solid - 1 : solid - density;
    const karst_ground measured =
        sample_of(after.is_open, after.distance >> level, after.material, solid);
    if (before.is_open != after.is_open) {
        const int32_t least = level > CHUNK_LEVEL ? step * VOXEL / DEPTH_SHARE : 0;
        return after.distance >= min_i32(least, OUT_OF_SIGHT) ? measured : generated;
    }
    const int32_t retreat = level > CHUNK_LEVEL ? 0 : (after.distance - before.distance) / step;
    if (is_owner ? retreat < 0 && after.distance >> level < depth : retreat != 0) {
        return measured;
    }
    const bool is_in_sight = before.distance < DENSITY_REACH ||
                             before.distance >> level <= depth + KARST_DENSITY_PER_STEP / 2;
    if (!is_owner || !is_in_sight || level > CHUNK_LEVEL) {
        return generated;
    }
    const bool is_repainted = !after.is_open && before.material != after.material;
    return sample_of(after.is_open, depth + max_i32(retreat, 0),
                     is_repainted ? after.material : karst_ground_material(generated), solid);
}

void twin_digest_ground(const layer_change *change, const far_window *whole, uint16_t *entries) {
    const uint8_t solid = (uint8_t)change->desc->iso;
    const karst_box own = owned_cells((karst_int3){0}, whole->level, LAYER_GROUND);
    FOR_EACH_IN_BOX (at, whole->box) {
        const size_t i = box_index(whole->box, at), node = box_index(samples, at)
                                                           << (whole->level - 1);
        const bearing before = change->survey->bearings[0][node],
                      after = change->survey->bearings[1][node];
        const karst_ground given = whole->ground[i];
        const karst_ground now =
            memcmp(&before, &after, sizeof before) == 0
                ? given
                : revise(given, before, after, whole->level, box_holds(own, at), solid);
        entries[i] = now == given ? NO_CHANGE : now == NO_CHANGE ? 1 : now;
    }
}

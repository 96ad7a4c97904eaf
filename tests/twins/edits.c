#include "twins/edits.h"

#include "base/coordinates.h"
#include "twins/memory.h"

#include <math.h>
#include <string.h>

twin_voxels twin_voxels_create(karst_box map, float iso) {
    const size_t volume = box_volume(map);
    twin_voxels voxels = {map, iso, twin_zeroed(volume, 1), twin_zeroed(volume, 2)};
    for (size_t i = 0; i < volume; i++) {
        voxels.ground[i] = KARST_GROUND_AIR;
    }
    return voxels;
}

twin_voxels twin_voxels_copy(const twin_voxels *voxels) {
    const size_t volume = box_volume(voxels->map);
    return (twin_voxels){voxels->map, voxels->iso,
                         memcpy(twin_zeroed(volume, 1), voxels->blocks, volume),
                         memcpy(twin_zeroed(volume, 2), voxels->ground, 2 * volume)};
}

void twin_voxels_free(twin_voxels *voxels) {
    free(voxels->blocks);
    free(voxels->ground);
}

bool twin_voxels_equal(const twin_voxels *a, const twin_voxels *b) {
    const size_t volume = box_volume(a->map);
    return !memcmp(a->blocks, b->blocks, volume) && !memcmp(a->ground, b->ground, 2 * volume);
}

karst_ground twin_ground_at(const twin_voxels *voxels, karst_int3 at) {
    return box_holds(voxels->map, at) ? voxels->ground[box_index(voxels->map, at)]
                                      : KARST_GROUND_AIR;
}

static karst_vec3 plus(karst_vec3 a, double times, karst_vec3 b) {
    return (karst_vec3){a.x + times * b.x, a.y + times * b.y, a.z + times * b.z};
}

static double dot(karst_vec3 a, karst_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

static karst_vec3 centre_of(karst_int3 voxel) {
    return (karst_vec3){voxel.x + 0.5, voxel.y + 0.5, voxel.z + 0.5};
}

static double past_ends(double value, double a, double b) {
    return fmax(fmin(a, b) - value, value - fmax(a, b));
}

double twin_depth_in(const karst_shape *shape, karst_vec3 point) {
    const karst_vec3 from = shape->from, to = shape->to;
    if (shape->kind == KARST_SHAPE_BOX) {
        const karst_vec3 past = {past_ends(point.x, from.x, to.x), past_ends(point.y, from.y, to.y),
                                 past_ends(point.z, from.z, to.z)};
        const karst_vec3 out = {fmax(past.x, 0), fmax(past.y, 0), fmax(past.z, 0)};
        return dot(out, out) > 0 ? -sqrt(dot(out, out)) : -fmax(fmax(past.x, past.y), past.z);
    }
    const karst_vec3 axis = plus(to, -1, from);
    karst_vec3 way = plus(point, -1, from);
    if (dot(axis, axis) > 0) {
        way = plus(way, -clamp(dot(way, axis) / dot(axis, axis), 0, 1), axis);
    }
    return shape->radius - sqrt(dot(way, way));
}

static double weight_of(const karst_edit *edit, double depth) {
    const karst_shape *shape = &edit->shape;
    const double deepest =
        twin_depth_in(shape, plus(shape->from, 0.5, plus(shape->to, -1, shape->from)));
    const double share = deepest > 0 ? clamp(depth / fmin(deepest / 2, 8), 0, 1) : 0;
    return edit->strength * share * share * (3 - 2 * share);
}

static karst_ground ground_near(const twin_voxels *voxels, karst_int3 at, int times,
                                karst_int3 way) {
    return twin_ground_at(
        voxels, (karst_int3){at.x + times * way.x, at.y + times * way.y, at.z + times * way.z});
}

// The mean of the 3x3x3 densities less the middle one, and the first of the firmest around it.
static double bend_at(const twin_voxels *voxels, karst_int3 at, karst_ground *firmest) {
    const int middle = twin_ground_at(voxels, at) & 255;
    double sum = 0;
    *firmest = KARST_GROUND_AIR;
    for (int pair = 0; pair < 13; pair++) {
        const karst_int3 way = {pair % 3 - 1, pair / 9 - 1, pair / 3 % 3 - 1};
        const int steepest = (int[]){36, 50, 60}[abs(way.x) + abs(way.y) + abs(way.z) - 1];
        bool saturated = false, steep = false;
        int bend = 0;
        for (int side = 1; side >= -1; side -= 2) {
            const karst_ground sample = ground_near(voxels, at, side, way);
            const int density = sample & 255;
            saturated |= density == 0 || density == 255;
            steep |= abs(density - middle) > steepest;
            bend += density - middle;
            *firmest = density < (*firmest & 255) ? sample : *firmest;
        }
        sum += saturated && !steep ? 0 : bend;
    }
    return sum / 27;
}

static double slope_at(const twin_voxels *voxels, karst_int3 at, karst_int3 way) {
    return (ground_near(voxels, at, 1, way) & 255) - (ground_near(voxels, at, -1, way) & 255);
}

static bool lies_under_paint(const twin_voxels *voxels, const karst_shape *shape, karst_int3 at,
                             double swell) {
    const double under = (floorf(voxels->iso) + 0.5 - (twin_ground_at(voxels, at) & 255)) / 32;
    const karst_vec3 slope = {slope_at(voxels, at, (karst_int3){1, 0, 0}),
                              slope_at(voxels, at, (karst_int3){0, 1, 0}),
                              slope_at(voxels, at, (karst_int3){0, 0, 1})};
    const karst_vec3 surface = plus(centre_of(at), under / fmax(sqrt(dot(slope, slope)), 1), slope);
    return fabs(under) <= 2.25 && twin_depth_in(shape, surface) + swell >= 0;
}

karst_ground twin_brushed(const twin_voxels *voxels, const karst_edit *edit, karst_int3 at,
                          double swell) {
    const karst_ground sample = twin_ground_at(voxels, at);
    if (edit->kind == KARST_EDIT_WRITE_GROUND) {
        return box_holds(edit->box, at) ? edit->ground[box_index(edit->box, at)] : sample;
    }
    const double level = floorf(voxels->iso) + 0.5, old = sample & 255;
    const double depth = twin_depth_in(&edit->shape, centre_of(at)) + swell;
    double density = old;
    bool takes = false;
    karst_ground firmest = karst_ground_of(0, edit->material);
    if (edit->kind == KARST_EDIT_DIG) {
        density = fmax(old, floor(level + 32 * depth + 0.5));
    } else if (edit->kind == KARST_EDIT_ADD) {
        density = clamp(ceil(level - 32 * depth - 0.5), 0, old);
        takes = density < old && (old > level || depth <= 2.25);
    } else if (edit->kind == KARST_EDIT_FLATTEN) {
        const double height = dot(plus(centre_of(at), -1, edit->point), edit->normal) /
                              sqrt(dot(edit->normal, edit->normal));
        const double plane = level + 32 * (height + swell);
        density = floor(old + (plane - old) * weight_of(edit, depth) + 0.5);
        takes = old == 255 && density < old;
    } else if (edit->kind == KARST_EDIT_SMOOTH) {
        density = floor(old + bend_at(voxels, at, &firmest) * weight_of(edit, depth) + 0.5 + swell);
        takes = old > level && density < old;
    } else {
        takes = old < 255 && (depth >= 0 || lies_under_paint(voxels, &edit->shape, at, swell));
    }
    if (density >= 255 && old < 255) {
        return KARST_GROUND_AIR;
    }
    return karst_ground_of((uint8_t)clamp(density, 0, 255),
                           karst_ground_material(takes ? firmest : sample));
}

static karst_int3 rotated(karst_int3 v, uint32_t rotation) {
    const karst_int3 tipped[] = {v,
                                 {v.x, -v.y, -v.z},
                                 {-v.y, v.x, v.z},
                                 {v.y, -v.x, v.z},
                                 {v.x, v.z, -v.y},
                                 {v.x, -v.z, v.y}};
    v = tipped[rotation / 4];
    const karst_int3 turned[] = {v, {v.z, v.y, -v.x}, {-v.x, v.y, -v.z}, {-v.z, v.y, v.x}};
    return turned[rotation % 4];
}

static void stamp(twin_voxels *voxels, const karst_edit *edit) {
    const karst_box bounds = karst_model_get_info(edit->model)->bounds;
    const karst_int3 size = box_size(bounds);
    const karst_int3 far =
        rotated((karst_int3){size.x - 1, size.y - 1, size.z - 1}, edit->rotation);
    const karst_int3 origin = {edit->position.x - min_i32(far.x, 0),
                               edit->position.y - min_i32(far.y, 0),
                               edit->position.z - min_i32(far.z, 0)};
    FOR_EACH_IN_BOX (from, bounds) {
        const karst_block entry = karst_model_get_block(edit->model, from);
        const karst_int3 way = rotated(
            (karst_int3){from.x - bounds.min.x, from.y - bounds.min.y, from.z - bounds.min.z},
            edit->rotation);
        const karst_int3 to = {origin.x + way.x, origin.y + way.y, origin.z + way.z};
        if (entry != KARST_AIR && box_holds(voxels->map, to)) {
            voxels->blocks[box_index(voxels->map, to)] = edit->block_map[entry];
        }
    }
}

void twin_set_blocks(twin_voxels *voxels, const karst_edit *edit) {
    if (edit->kind == KARST_EDIT_STAMP) {
        stamp(voxels, edit);
        return;
    }
    FOR_EACH_IN_BOX (at, voxels->map) {
        karst_block *block = &voxels->blocks[box_index(voxels->map, at)];
        if (edit->kind == KARST_EDIT_WRITE_BLOCKS) {
            *block = box_holds(edit->box, at) ? edit->blocks[box_index(edit->box, at)] : *block;
        } else if (twin_depth_in(&edit->shape, centre_of(at)) >= -1e-12) {
            *block = edit->block;
        }
    }
}

karst_edit_report twin_report(const twin_voxels *before, const twin_voxels *after, karst_box box) {
    const int last_solid = (int)before->iso;
    karst_edit_report report = {0};
    FOR_EACH_IN_BOX (at, box) {
        const size_t i = box_index(before->map, at);
        const karst_block block = before->blocks[i];
        report.blocks[block] += block != KARST_AIR && block != after->blocks[i];
        report.ground[before->ground[i] >> 8] +=
            (before->ground[i] & 255) <= last_solid && (after->ground[i] & 255) > last_solid;
    }
    return report;
}

// The brushes, on a vector of samples along X at a time.
#include "base/coordinates.h"
#include "base/simd/halves.h"
#include "base/simd/words.h"
#include "voxel/edits/brush.h"
#include "voxel/edits/kinds.h"

typedef struct points {
    vf32 x, y, z;
} points;

// A vector of samples, and where they stand.
typedef struct samples {
    const karst_ground *first;
    int32_t count, row_pitch, slab_pitch;
    points at;
    vi32 density, material;
} samples;

ALWAYS_INLINE vf32 real_of(vi32 lanes) {
    return __builtin_convertvector(lanes, vf32);
}

ALWAYS_INLINE vf32 length_of_each(points way) {
    return sqrt_f32(way.x * way.x + way.y * way.y + way.z * way.z);
}

// How far inside the shape each point lies; negative outside.
ALWAYS_INLINE vf32 depth_in(const brush *tool, points at) {
    const float3 span = tool->span;
    const points way = {at.x - tool->start.x, at.y - tool->start.y, at.z - tool->start.z};
    if (tool->is_box) {
        const vf32 zero = {0};
        const points past = {abs_f32(way.x) - span.x, abs_f32(way.y) - span.y,
                             abs_f32(way.z) - span.z};
        const points outside = {greater_f32(past.x, zero), greater_f32(past.y, zero),
                                greater_f32(past.z, zero)};
        return -lesser_f32(greater_f32(greater_f32(past.x, past.y), past.z), zero) -
               length_of_each(outside);
    }
    const vf32 along =
        confine_f32((way.x * span.x + (way.y * span.y + way.z * span.z)) * tool->per_length, 0, 1);
    return tool->radius - length_of_each((points){way.x - along * span.x, way.y - along * span.y,
                                                  way.z - along * span.z});
}

// A depth in whole units of density, rounded down. Past 512 either way, any density is saturated.
ALWAYS_INLINE vi32 units_of(vf32 depth) {
    const vf32 units = confine_f32(depth * (float)KARST_DENSITY_PER_STEP, -512, 512);
    const vi32 toward_zero = truncate_f32(units);
    return toward_zero + (units < real_of(toward_zero));
}

ALWAYS_INLINE vi32 saturated(vf32 density) {
    return truncate_f32(confine_f32(density, 0, KARST_GROUND_AIR));
}

// The brush's strength, which falls smoothly to nothing at its edge.
ALWAYS_INLINE vf32 weight_at(const brush *tool, points at) {
    const vf32 share = confine_f32(depth_in(tool, at) * tool->per_fade, 0, 1);
    return share * share * (3 - 2 * share) * tool->strength;
}

ALWAYS_INLINE vi32 neighbours(const samples *old, int32_t x, int32_t y, int32_t z) {
    return load_first_halves(old->first + (y * old->slab_pitch + z * old->row_pitch + x),
                             old->count);
}

// Samples that turn into clear air lose their material, so that all of it is alike.
ALWAYS_INLINE vi32 joined(const samples *old, vi32 density, vi32 material) {
    const vi32 cleared = (density == KARST_GROUND_AIR) & (old->density != KARST_GROUND_AIR);
    return density | (material & ~cleared) << 8;
}

ALWAYS_INLINE vi32 dug(const brush *tool, const samples *old) {
    const vi32 hollow =
        saturated(real_of(tool->last_solid + 1 + units_of(depth_in(tool, old->at))));
    return joined(old, greater_halves(old->density, hollow), old->material);
}

ALWAYS_INLINE vi32 added(const brush *tool, const samples *old) {
    const vf32 depth = depth_in(tool, old->at);
    const vi32 body = saturated(real_of(tool->last_solid - units_of(depth)));
    const vi32 taken =
        (body < old->density) & ((old->density > tool->last_solid) | (depth <= SKIN_DEPTH));
    return joined(old, lesser_halves(old->density, body),
                  select_i32(taken, splat_i32(tool->material), old->material));
}

// The plane's density is not saturated before the blend, so that ground far from it moves too.
ALWAYS_INLINE vi32 flattened(const brush *tool, const samples *old) {
    const float3 normal = tool->normal;
    const vf32 height =
        old->at.x * normal.x + (old->at.y * normal.y + old->at.z * normal.z + tool->height);
    const vf32 plane = height * (float)KARST_DENSITY_PER_STEP + ((float)tool->last_solid + 0.5F);
    const vf32 from = real_of(old->density);
    const vi32 density = saturated(from + (plane - from) * weight_at(tool, old->at) + 0.5F);
    const vi32 raised = (old->density == KARST_GROUND_AIR) & (density != KARST_GROUND_AIR);
    return joined(old, density, select_i32(raised, splat_i32(tool->material), old->material));
}

// How far two opposite neighbours' densities bend away from a line through the middle one. Where
// one is saturated and the slope is one that a distance could have, the bend is only the clamp's.
ALWAYS_INLINE vi32 bend_between(vi32 a, vi32 middle, vi32 b, int32_t steepest) {
    const vi32 low = lesser_halves(a, b), high = greater_halves(a, b);
    const vi32 clamped = (low == 0) | (high == KARST_GROUND_AIR);
    const vi32 steep = (high - middle > steepest) | (middle - low > steepest);
    return (a + b - 2 * middle) & (steep | ~clamped);
}

// Moves density towards the mean of the 3x3x3 samples around it.
ALWAYS_INLINE vi32 smoothed(const brush *tool, const samples *old) {
    const vf32 weight = weight_at(tool, old->at);
    if (!top_bits_i32(weight > 0)) {
        return joined(old, old->density, old->material);
    }
    // A little over the change in density along an edge, a face's diagonal and a cube's.
    static const int32_t steepest[] = {0, 36, 50, 60};
    vi32 bend = {0}, firmest = splat_i32(KARST_GROUND_AIR), its_material = old->material;
#pragma GCC unroll 13
    for (int32_t pair = 0; pair < 13; pair++) {
        const int32_t x = pair % 3 - 1, z = pair / 3 % 3 - 1, y = pair / 9 - 1;
        const vi32 a = neighbours(old, x, y, z), b = neighbours(old, -x, -y, -z);
        bend += bend_between(a & 255, old->density, b & 255, steepest[x * x + y * y + z * z]);
        const vi32 firmer = select_i32((b & 255) < (a & 255), b, a);
        its_material = select_i32((firmer & 255) < firmest, firmer >> 8, its_material);
        firmest = lesser_halves(firmest, firmer & 255);
    }
    const vi32 density = saturated(real_of(old->density) + real_of(bend) * weight / 27 + 0.5F);
    const vi32 grown = (old->density > tool->last_solid) & (density < old->density);
    return joined(old, density, select_i32(grown, its_material, old->material));
}

ALWAYS_INLINE vf32 slope_along(const samples *old, int32_t x, int32_t y, int32_t z) {
    return real_of((neighbours(old, x, y, z) & 255) - (neighbours(old, -x, -y, -z) & 255));
}

// A surface takes its material from the samples under it, so those near one are painted if the
// nearest point of it lies in the shape.
ALWAYS_INLINE vi32 painted(const brush *tool, const samples *old) {
    vi32 inside = depth_in(tool, old->at) >= 0;
    const vf32 under =
        ((float)tool->last_solid + 0.5F - real_of(old->density)) * (1.0F / KARST_DENSITY_PER_STEP);
    const vi32 near = abs_f32(under) <= SKIN_DEPTH;
    if (top_bits_i32(near & ~inside)) {
        const points slope = {slope_along(old, 1, 0, 0), slope_along(old, 0, 1, 0),
                              slope_along(old, 0, 0, 1)};
        const vf32 scale = under / greater_f32(length_of_each(slope), splat_f32(1));
        const points surface = {old->at.x + slope.x * scale, old->at.y + slope.y * scale,
                                old->at.z + slope.z * scale};
        inside |= near & (depth_in(tool, surface) >= 0);
    }
    const vi32 taken = inside & (old->density != KARST_GROUND_AIR);
    return joined(old, old->density, select_i32(taken, splat_i32(tool->material), old->material));
}

ALWAYS_INLINE vi32 brushed(karst_edit_kind kind, const brush *tool, const samples *old) {
    switch (kind) {
    case KARST_EDIT_ADD: return added(tool, old);
    case KARST_EDIT_DIG: return dug(tool, old);
    case KARST_EDIT_SMOOTH: return smoothed(tool, old);
    case KARST_EDIT_FLATTEN: return flattened(tool, old);
    default: return painted(tool, old);
    }
}

// A vector holds few materials, so each is counted all at once.
ALWAYS_INLINE void count_removed(const samples *old, vi32 now, int32_t last_solid,
                                 uint32_t *removed) {
    uint32_t left = top_bits_i32((old->density <= last_solid) & ((now & 255) > last_solid) &
                                 ((vi32)lane_numbers_u32() < old->count));
    while (left) {
        const uint8_t material = karst_ground_material(old->first[lowest_bit_or_any(left)]);
        const uint32_t same = left & top_bits_i32(old->material == (int32_t)material);
        removed[material] += (uint32_t)count_bits(same);
        left ^= same;
    }
}

ALWAYS_INLINE void sweep(karst_edit_kind kind, const recipe *prepared, karst_box piece,
                         const karst_ground *before, karst_ground *changes, uint32_t *removed) {
    const brush tool = karst_brush_of(prepared);
    const karst_box read = box_grown(piece, prepared->margin);
    const karst_int3 size = box_size(read);
    const karst_box row_starts = first_of_each_row(piece);
    FOR_EACH_IN_BOX (start, row_starts) {
        for (karst_int3 at = start; at.x < piece.max.x; at.x += LANES_32) {
            const karst_ground *first = before + box_index(read, at);
            const int32_t count = piece.max.x - at.x;
            const vi32 was = load_first_halves(first, count);
            const points centres = {real_of((vi32)lane_numbers_u32() + (at.x - tool.anchor.x)),
                                    splat_f32((float)(at.y - tool.anchor.y)),
                                    splat_f32((float)(at.z - tool.anchor.z))};
            const samples old = {first,   count,     size.x,  size.x * size.z,
                                 centres, was & 255, was >> 8};
            const karst_edit *edit = &prepared->edit;
            const vi32 now = kind == KARST_EDIT_WRITE_GROUND
                                 ? load_first_halves(edit->ground + box_index(edit->box, at), count)
                                 : brushed(kind, &tool, &old);
            store_first_halves(changes + box_index(piece, at), was ^ now, count);
            if (removed && kind != KARST_EDIT_ADD && kind != KARST_EDIT_PAINT) {
                count_removed(&old, now, tool.last_solid, removed);
            }
        }
    }
}

void KERNEL(brush_ground)(const recipe *prepared, karst_box piece, const karst_ground *before,
                          karst_ground *changes, uint32_t *removed) {
    // Each kind gets a loop of its own.
#define SWEEP_FOR(kind)                                                                            \
    case kind: sweep(kind, prepared, piece, before, changes, removed); break
    switch (prepared->edit.kind) {
        SWEEP_FOR(KARST_EDIT_WRITE_GROUND);
        SWEEP_FOR(KARST_EDIT_ADD);
        SWEEP_FOR(KARST_EDIT_DIG);
        SWEEP_FOR(KARST_EDIT_SMOOTH);
        SWEEP_FOR(KARST_EDIT_FLATTEN);
        SWEEP_FOR(KARST_EDIT_PAINT);
    default: break;
    }
}

// Edited ground at coarse levels. A sample changes only as far as its distance from the surface
// has, and that distance is scaled to the level's step, so a crater stays round.
#include "base/simd/vector.h"
#include "voxel/ground.h"
#include "world/far/digest.h"

#include <string.h>

enum {
    DENSITY_REACH = 4 * VOXEL, // Within this, a density tells of a surface in any chunk.
    DEPTH_SHARE = 8,           // In cells larger than a chunk: once they are this part of it deep.
};

// A surface that leaves a sample counts even if it never crossed it, as it may be another chunk's.
static bool differs(karst_ground before, karst_ground after, uint8_t solid) {
    const bool is_open = karst_ground_density(after) > solid;
    const bool has_crossed = is_open != (karst_ground_density(before) > solid);
    const bool was_near = is_near_surface(before), is_near = is_near_surface(after);
    const bool is_repainted = karst_ground_material(before) != karst_ground_material(after);
    return has_crossed | (was_near & !is_near) | (!is_open & is_repainted); // With no branches.
}

ALWAYS_INLINE int32_t word_of(bearing whole) {
    int32_t word;
    memcpy(&word, &whole, sizeof word);
    return word;
}

static karst_box hull_of_moved(const bearing *before, const bearing *after) {
    const karst_box rows = {{0, 0, 0}, {1, DIGEST_SIZE, DIGEST_SIZE}};
    karst_box hull = {0};
    FOR_EACH_IN_BOX (row, rows) {
        if (memcmp(before, after, DIGEST_SIZE * sizeof *before) != 0) {
            int32_t first = 0, last = DIGEST_SIZE - 1;
            while (word_of(before[first]) == word_of(after[first])) {
                first++;
            }
            while (word_of(before[last]) == word_of(after[last])) {
                last--;
            }
            hull = box_joined(hull, (karst_box){{2 * first, 2 * row.y, 2 * row.z},
                                                {2 * last + 1, 2 * row.y + 1, 2 * row.z + 1}});
        }
        before += DIGEST_SIZE;
        after += DIGEST_SIZE;
    }
    return hull;
}

void KERNEL(compare_ground)(layer_change *change, surface_points *scratch) {
    enum { SIZE = KARST_CHUNK_SIZE + 1 };
    const uint8_t solid = highest_solid_density(change->desc->iso);
    const karst_box rows = {{0, 0, 0}, {1, SIZE, SIZE}};
    FOR_EACH_IN_BOX (row, rows) {
        const int32_t first = karst_ground_index(0, row.y, row.z);
        const karst_ground *before = (const karst_ground *)change->before + first;
        const karst_ground *after = (const karst_ground *)change->after + first;
        if (memcmp(before, after, SIZE * sizeof *before) != 0) {
            uint16_t count = 0;
            for (int32_t x = 0; x < SIZE; x++) {
                count += differs(before[x], after[x], solid);
            }
            change->count += count;
        }
    }
    if (change->count == 0) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        KERNEL(find_bearings)
        (i ? change->after : change->before, solid, scratch, change->survey->bearings[i]);
    }
    change->changed = hull_of_moved(change->survey->bearings[0], change->survey->bearings[1]);
}

// `depth` counts from the surface into the side given, and is negative on the other.
ALWAYS_INLINE int32_t sample_of(int32_t is_open, int32_t depth, int32_t material, int32_t solid) {
    return clamp_i32(is_open ? solid + 1 + depth : solid - depth, 0, 255) | material << 8;
}

// A bearing in whole lanes, since compilers do not vectorise fields of mixed widths.
typedef struct wide_bearing {
    int32_t distance, material, is_open;
} wide_bearing;

ALWAYS_INLINE wide_bearing widened(int32_t word) {
    return (wide_bearing){word & 0xFFFF, word >> 16 & 0xFF, word >> 24};
}

// What becomes of the generator's sample at a level. Only its owner may move it away from the
// surface; any other chunk says how far it can be at most. It has no branches, so runs on vectors.
ALWAYS_INLINE int32_t revise(int32_t generated, wide_bearing before, wide_bearing after,
                             int32_t level, int32_t is_owner, int32_t solid) {
    const int32_t density = generated & 255, is_fine = level <= CHUNK_LEVEL;
    const int32_t depth = after.is_open ? density - solid - 1 : solid - density;
    const int32_t measured =
        sample_of(after.is_open, after.distance >> level, after.material, solid);

    const int32_t least = is_fine ? 0 : min_i32((VOXEL << level) / DEPTH_SHARE, OUT_OF_SIGHT);
    const int32_t if_crossed = after.distance >= least ? measured : generated;

    const int32_t retreat = max_i32(after.distance - before.distance, 0) >> level;
    const int32_t advance = max_i32(before.distance - after.distance, 0) >> level;
    const int32_t is_measured = (is_owner & (advance > 0) & (after.distance >> level < depth)) |
                                ((is_owner ^ 1) & (advance + retreat > 0));
    // If the generator has the surface much nearer than this chunk had, it lies in another.
    const int32_t is_in_sight = (before.distance < DENSITY_REACH) |
                                (before.distance >> level <= depth + KARST_DENSITY_PER_STEP / 2);
    const int32_t is_repainted = (after.is_open ^ 1) & (before.material != after.material);
    const int32_t shifted = sample_of(after.is_open, depth + retreat,
                                      is_repainted ? after.material : generated >> 8, solid);
    const int32_t if_kept = is_fine & is_owner & is_in_sight ? shifted : generated;
    const int32_t if_uncrossed = is_fine & is_measured ? measured : if_kept;
    return before.is_open != after.is_open ? if_crossed : if_uncrossed;
}

// The rows of one slice that may have changed, side by side.
typedef struct slice_samples {
    int32_t before[DIGEST_SIZE * DIGEST_SIZE], after[DIGEST_SIZE * DIGEST_SIZE];
    int32_t are_owned[DIGEST_SIZE * DIGEST_SIZE];
    uint16_t entries[DIGEST_SIZE * DIGEST_SIZE];
} slice_samples;

static void gather_slice(const layer_survey *survey, karst_box box, int32_t y, int32_t level,
                         slice_samples *slice) {
    for (int32_t z = box.min.z, i = 0; z < box.max.z; z++) {
        for (int32_t x = box.min.x; x < box.max.x; x++, i++) {
            const int32_t node = ((y * DIGEST_SIZE + z) * DIGEST_SIZE + x) << (level - 1);
            slice->before[i] = word_of(survey->bearings[0][node]);
            slice->after[i] = word_of(survey->bearings[1][node]);
            slice->are_owned[i] = (x | y | z) << level < KARST_CHUNK_SIZE;
        }
    }
}

static void revise_slice(slice_samples *restrict slice, const karst_ground *restrict given,
                         size_t count, int32_t level, int32_t solid) {
    for (size_t i = 0; i < count; i++) {
        const int32_t revised = revise(given[i], widened(slice->before[i]),
                                       widened(slice->after[i]), level, slice->are_owned[i], solid);
        const int32_t has_changed = (slice->before[i] != slice->after[i]) & (revised != given[i]);
        // The deepest rock would read as no change, and one less deep looks the same.
        slice->entries[i] = (uint16_t)(has_changed ? max_i32(revised, 1) : NO_CHANGE);
    }
}

void KERNEL(digest_ground)(const layer_change *change, const far_window *generated, karst_box cells,
                           uint16_t *entries) {
    const uint8_t solid = highest_solid_density(change->desc->iso);
    const karst_box box = generated->box,
                    local = box_moved(box, int3_sub((karst_int3){0}, cells.min));
    const cell_array all = {entries, cells, LAYER_GROUND, 0};
    memset(entries, NO_CHANGE, box_volume(cells) * sizeof *entries);
    slice_samples slice = {0};
    for (int32_t y = box.min.y; y < box.max.y; y++) {
        const karst_box flat = with_heights(box, y, y + 1);
        gather_slice(change->survey, local, y - cells.min.y, generated->level, &slice);
        revise_slice(&slice, generated->ground + box_index(box, flat.min), box_area(box),
                     generated->level, solid);
        karst_cells_copy(&all, &(cell_array){slice.entries, flat, LAYER_GROUND, 0}, flat);
    }
}

// Edited ground at coarse levels. A sample changes only as far as its distance from the surface
// has, and that distance is scaled to the level's step, so a crater stays round.
#include "voxel/ground.h"
#include "world/far/digest.h"

#include <string.h>

enum {
    DENSITY_REACH = 4 * VOXEL, // Within this, a density tells of a surface in any chunk.
    CELL_SHARE = 32,           // Edits show once they amount to one part in this of a cell.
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

static bool is_same_bearing(bearing a, bearing b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static karst_box hull_of_moved(const bearing *before, const bearing *after) {
    const karst_box rows = {{0, 0, 0}, {1, DIGEST_SIZE, DIGEST_SIZE}};
    karst_box hull = {0};
    FOR_EACH_IN_BOX (row, rows) {
        if (memcmp(before, after, DIGEST_SIZE * sizeof *before) != 0) {
            int32_t first = 0, last = DIGEST_SIZE - 1;
            while (is_same_bearing(before[first], after[first])) {
                first++;
            }
            while (is_same_bearing(before[last], after[last])) {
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

void karst_compare_ground(layer_change *change, surface_points *scratch) {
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
        PICK_KERNEL(find_bearings, change->desc->simd)
        (i ? change->after : change->before, solid, scratch, change->survey->bearings[i]);
    }
    change->changed = hull_of_moved(change->survey->bearings[0], change->survey->bearings[1]);
}

bool karst_ground_may_show(const layer_change *change, int32_t level) {
    return change->count * CELL_SHARE >= 1 << 3 * min_i32(level, CHUNK_LEVEL);
}

// `depth` counts from the surface into the side given, and is negative on the other.
static karst_ground sample_of(bool is_open, int32_t depth, uint8_t material, uint8_t solid) {
    const int32_t density = clamp_i32(is_open ? solid + 1 + depth : solid - depth, 0, 255);
    return karst_ground_of((uint8_t)density, material);
}

// What becomes of the generator's sample at a level. Only its owner may move it away from the
// surface; any other chunk says how far it can be at most.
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
    // If the generator has the surface much nearer than this chunk had, it lies in another.
    const bool is_in_sight = before.distance < DENSITY_REACH ||
                             before.distance >> level <= depth + KARST_DENSITY_PER_STEP / 2;
    if (!is_owner || !is_in_sight || level > CHUNK_LEVEL) {
        return generated;
    }
    const bool is_repainted = !after.is_open && before.material != after.material;
    return sample_of(after.is_open, depth + max_i32(retreat, 0),
                     is_repainted ? after.material : karst_ground_material(generated), solid);
}

void karst_digest_ground(const layer_change *change, const far_window *generated, karst_box cells,
                         uint16_t *entries) {
    const uint8_t solid = highest_solid_density(change->desc->iso);
    const int32_t level = generated->level, width = box_size(generated->box).x;
    const karst_ground *given = generated->ground;
    karst_box rows = generated->box;
    rows.max.x = rows.min.x + 1;
    memset(entries, NO_CHANGE, box_volume(cells) * sizeof *entries);
    FOR_EACH_IN_BOX (row, rows) {
        const int32_t first = row.x - cells.min.x, y = row.y - cells.min.y, z = row.z - cells.min.z;
        uint16_t *entry = entries + box_index(cells, row);
        for (int32_t x = first; x < first + width; x++, given++, entry++) {
            const int32_t node = ((y * DIGEST_SIZE + z) * DIGEST_SIZE + x) << (level - 1);
            const bearing before = change->survey->bearings[0][node],
                          after = change->survey->bearings[1][node];
            const bool is_owner = (x | y | z) << level < KARST_CHUNK_SIZE;
            const karst_ground revised =
                is_same_bearing(before, after)
                    ? *given
                    : revise(*given, before, after, level, is_owner, solid);
            // The deepest rock would read as no change, and one less deep looks the same.
            *entry = revised == *given ? NO_CHANGE : revised == NO_CHANGE ? 1 : revised;
        }
    }
}

// The samples around the solid ends of a vector of edges, and the vote on their materials.
#ifndef KARST_MESH_SMOOTH_SURROUNDINGS_H
#define KARST_MESH_SMOOTH_SURROUNDINGS_H

#include "base/simd/byte_pairs.h"
#include "base/simd/byte_rows.h"
#include "mesh/smooth/vertex_math.h"

enum { ROWS_AROUND = 9, MIDDLE_ROW = 4 };

#define EACH_ROW(row) _Pragma("GCC unroll 9") for (int(row) = 0; (row) < ROWS_AROUND; (row)++)

// The rows run Z first, then Y. Each edge has four bytes of a row: X - 1, X, X + 1, and one unused.
typedef struct surroundings {
    vu8 densities[ROWS_AROUND], materials[ROWS_AROUND];
} surroundings;

ALWAYS_INLINE vi32 byte_of_lanes(vu8 lanes, int byte) {
    return (vi32)lanes >> 8 * byte & 255;
}

ALWAYS_INLINE vu8 in_each_byte(vi32 value) {
    const vi32 twice = value | value << 8;
    return (vu8)(twice | twice << 16);
}

// Removes the voters for a material, and returns its tally.
ALWAYS_INLINE vi32 take_votes(const surroundings *around, vu8 voters[ROWS_AROUND], vi32 material) {
    const vu8 wanted = in_each_byte(material);
    vu8 votes = splat_u8(0);
    EACH_ROW(row) {
        const vu8 agree = voters[row] & (vu8)(around->materials[row] == wanted);
        votes -= agree;
        voters[row] ^= agree;
    }
    const vi32 sum =
        byte_of_lanes((vu8)((vi32)votes + ((vi32)votes >> 8) + ((vi32)votes >> 16)), 0);
    return (sum << 8 | material) & (sum != 0);
}

// Finds the highest material that still has voters. Returns whether any edge has one.
ALWAYS_INLINE bool next_candidate(const surroundings *around, const vu8 voters[ROWS_AROUND],
                                  vi32 *material) {
    vu8 highest = splat_u8(0);
    vu8 any = splat_u8(0);
    EACH_ROW(row) {
        highest = max_u8(highest, around->materials[row] & voters[row]);
        any |= voters[row];
    }
    highest = max_u8(highest, max_u8((vu8)((vu32)highest >> 8), (vu8)((vu32)highest >> 16)));
    *material = byte_of_lanes(highest, 0);
    return any_bit((vu64)any);
}

// The low three bytes of each vertex's look. It takes a round for each material that is present.
ALWAYS_INLINE vi32 vote_on_materials(const surroundings *around, uint8_t last_solid) {
    // Solid is below this, which for the unused byte is never.
    const vu8 first_open = (vu8)splat_u32((last_solid + 1U) * 0x010101U);
    vi32 material = byte_of_lanes(around->materials[MIDDLE_ROW], 1);
    vu8 voters[ROWS_AROUND];
    vu8 dissent = splat_u8(0);
    EACH_ROW(row) {
        voters[row] = (vu8)(around->densities[row] < first_open);
        dissent |= voters[row] & (around->materials[row] ^ in_each_byte(material));
    }
    if (!any_bit((vu64)dissent)) {
        return material | material << 8;
    }
    vi32 first = take_votes(around, voters, material);
    vi32 second = splat_i32(0);
    while (next_candidate(around, voters, &material)) {
        const vi32 tally = take_votes(around, voters, material);
        second = select_i32(tally > first, first, select_i32(tally > second, tally, second));
        first = select_i32(tally > first, tally, first);
    }
    return look_of_tallies(first, second);
}

#endif

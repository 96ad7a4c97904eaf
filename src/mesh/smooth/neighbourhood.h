// The 3x3x3 samples around the near ends of a vector of edges, and the vote on their materials.
#ifndef KARST_MESH_SMOOTH_NEIGHBOURHOOD_H
#define KARST_MESH_SMOOTH_NEIGHBOURHOOD_H

#include "base/simd/byte_rows.h"
#include "mesh/smooth/vertex_math.h"

enum { ROWS_AROUND = 9, MIDDLE_ROW = 4 };

#define EACH_ROW(row) _Pragma("GCC unroll 9") for (int(row) = 0; (row) < ROWS_AROUND; (row)++)

// Densities or materials. The rows run Z first, then Y. Each edge has four bytes of each row:
// X - 1, X, X + 1, and one unused.
typedef struct neighbourhood {
    vu8 rows[ROWS_AROUND];
} neighbourhood;

ALWAYS_INLINE vi32 byte_of_lanes(vu8 lanes, int byte) {
    return (vi32)lanes >> 8 * byte & 255;
}

ALWAYS_INLINE vu8 in_each_byte(vi32 value) {
    const vu32 twice = (vu32)(value | value << 8);
    return (vu8)(twice | twice << 16);
}

ALWAYS_INLINE vi32 sum_of_row(vu8 counts) {
    return byte_of_lanes((vu8)((vu32)counts + ((vu32)counts >> 8) + ((vu32)counts >> 16)), 0);
}

ALWAYS_INLINE vi32 greatest_of_row(vu8 bytes) {
    return byte_of_lanes(max_u8(bytes, max_u8((vu8)((vu32)bytes >> 8), (vu8)((vu32)bytes >> 16))),
                         0);
}

ALWAYS_INLINE bool any_in_row(vu8 bytes) {
    return any_bit((vu64)((vu32)bytes << 8));
}

// The two greatest tallies so far.
typedef struct leaders {
    vi32 first, second;
} leaders;

ALWAYS_INLINE leaders with_tally(leaders best, vi32 votes, vi32 material) {
    const vi32 tally = votes << 8 | material;
    const vi32 leads = tally > best.first;
    const vi32 other = select_i32(leads, best.first, tally);
    return (leaders){select_i32(leads, tally, best.first),
                     select_i32(other > best.second, other, best.second)};
}

// Counts and clears the ballots that equal `wanted`, and finds the greatest that are left.
ALWAYS_INLINE vi32 take_ballots(neighbourhood *ballots, vi32 wanted, vu8 *greatest) {
    vu8 counts = splat_u8(0);
    *greatest = splat_u8(0);
    EACH_ROW(row) {
        const vu8 equal = (vu8)(ballots->rows[row] == in_each_byte(wanted));
        counts -= equal;
        ballots->rows[row] &= ~equal;
        *greatest = max_u8(*greatest, ballots->rows[row]);
    }
    return sum_of_row(counts);
}

// Gives the low three bytes of each vertex's look. `own` is the material at the solid end.
//
// A solid sample's ballot is its material XOR that one, so those that agree are 0,
// as are open samples. Each round counts one other material; mostly there is none.
ALWAYS_INLINE vi32 vote_on_materials(const neighbourhood *densities, const neighbourhood *materials,
                                     vi32 own, uint8_t last_solid) {
    neighbourhood ballots;
    vu8 greatest = splat_u8(0);
    vu8 voters = splat_u8(0);
    EACH_ROW(row) {
        const vu8 solid = (vu8)(densities->rows[row] <= splat_u8(last_solid));
        ballots.rows[row] = (materials->rows[row] ^ in_each_byte(own)) & solid;
        greatest = max_u8(greatest, ballots.rows[row]);
        voters -= solid;
    }
    if (!any_in_row(greatest)) {
        return own | own << 8;
    }
    vi32 own_votes = sum_of_row(voters);
    leaders best = {0};
    do {
        const vi32 ballot = greatest_of_row(greatest);
        const vi32 votes = take_ballots(&ballots, ballot, &greatest) & (ballot != 0);
        best = with_tally(best, votes, (ballot ^ own) & (ballot != 0));
        own_votes -= votes;
    } while (any_in_row(greatest));
    best = with_tally(best, own_votes, own);
    return look_of_tallies(best.first, best.second);
}

#endif

// Lane noise for a sheaf of vectors, an octave at a time. The short loops overlap their iterations
// as one long chain for each vector would not, and neighbouring vectors share their cells.
#ifndef KARST_TERRAIN_NOISE_SHEAVES_H
#define KARST_TERRAIN_NOISE_SHEAVES_H

#include "terrain/noise/lanes.h"

enum { SHEAF_COLUMNS = 256, SHEAF_VECTORS = SHEAF_COLUMNS / LANES_32 };

// Vectors of columns. They may lie anywhere, but are quickest if each lane stays near its last.
typedef struct sheaf {
    column_spots spots[SHEAF_VECTORS];
    int32_t count; // At least 1.
} sheaf;

// Where a sheaf lies on the lattice of one octave.
typedef struct sheaf_lattice {
    vu32 u[SHEAF_VECTORS], v[SHEAF_VECTORS];
    uint32_t salt;
    float cell;
    int32_t count;
} sheaf_lattice;

static inline void lay_lattice(sheaf_lattice *restrict to, const sheaf *columns, float cell,
                               uint32_t salt) {
    to->salt = salt;
    to->cell = cell;
    to->count = columns->count;
    for (int32_t i = 0; i < columns->count; i++) {
        const lattice at = lattice_at(&columns->spots[i], cell, salt);
        to->u[i] = at.u;
        to->v[i] = at.v;
    }
}

ALWAYS_INLINE lattice lattice_of(const sheaf_lattice *all, int32_t vector) {
    return (lattice){all->u[vector], all->v[vector], all->salt, all->cell};
}

// Adds to `sums`, and moves `all` on to the next octave.
static inline void add_octave(sheaf_lattice *restrict all, float weight, vf32 *restrict sums) {
    const lattice first = lattice_of(all, 0);
    known_cells known = cells_at(first);
    for (int32_t i = 0; i < all->count; i++) {
        const lattice at = lattice_of(all, i), next = finer(at);
        sums[i] += weight * sloped_noise_near(&known, at).value;
        all->u[i] = next.u;
        all->v[i] = next.v;
    }
    all->salt = finer(first).salt;
    all->cell = finer(first).cell;
}

// Sums the next octaves, the first with a weight of 1, until their cells are under `finest` voxels.
static inline void sum_octaves(sheaf_lattice *all, int32_t octaves, float gain, float finest,
                               vf32 *sums) {
    memset(sums, 0, (size_t)all->count * sizeof *sums);
    float weight = 1;
    for (int32_t octave = 0; octave < octaves && all->cell >= finest; octave++) {
        add_octave(all, weight, sums);
        weight *= gain;
    }
}

static inline void next_octave(sheaf_lattice *all, vf32 *values) {
    sum_octaves(all, 1, 1, 0, values);
}

#endif

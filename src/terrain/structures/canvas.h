// Painting one structure into a request, at full detail or in coarse cells. Shapes are described
// once, from the structure's root, and each call clips to the request.
//
// Leaves fill only air. Everything else replaces what was there.
#ifndef KARST_TERRAIN_STRUCTURES_CANVAS_H
#define KARST_TERRAIN_STRUCTURES_CANVAS_H

#include "base/coordinates.h"
#include "terrain/structures/rules.h"

// A structure that has found its place.
typedef struct placed {
    const karst_structure *entry;
    karst_int3 root; // The first voxel over the land, in its middle.
    int32_t height, reach;
    uint32_t seed;
} placed;

typedef struct canvas {
    const karst_fill *fill;
    placed what;
    karst_box clip;     // From the root: the part of the structure's box that the request may show.
    karst_block leaves; // Air if it has none.
} canvas;

// An ellipsoid, round from above, whose surface is roughened by up to an eighth of its radius.
// Whole coordinates are the centres of voxels.
typedef struct blob {
    float x, y, z;
    float radius, half_height;
} blob;

static inline int32_t step_of(const canvas *on) {
    return on->fill->region.step;
}

// Draws the part of a structure that lies in a request for blocks.
void karst_paint_structure(const karst_fill *fill, const placed *what);

// From afar a box is at least one cell wide.
void karst_paint_box(const canvas *on, karst_box box, karst_block block);
void karst_paint_blob(const canvas *on, blob shape, karst_block block);

static inline void paint_voxel(const canvas *on, karst_int3 voxel, karst_block block) {
    karst_paint_box(on, box_of_voxel(voxel), block);
}

// The samples of a coarse request whose columns lie in a box that is given from the root. Their Y
// runs from 0 to 1.
karst_box karst_columns_under(const canvas *on, karst_box box);

// Fills the cells of a coarse request's column that the heights from `bottom` up to `top` run
// through, where they held nothing higher.
void karst_paint_cells(const karst_fill *fill, karst_int3 column, int32_t bottom, int32_t top,
                       karst_block block);

// A voxel's place in a request at full detail. It is given from the root, and may lie outside.
static inline ptrdiff_t index_on(const canvas *on, karst_int3 voxel) {
    const karst_int3 origin = on->fill->region.origin, size = on->fill->region.size;
    const karst_int3 root = on->what.root;
    const ptrdiff_t row =
        (ptrdiff_t)(root.y + voxel.y - origin.y) * size.z + (root.z + voxel.z - origin.z);
    return row * size.x + (root.x + voxel.x - origin.x);
}

// Where a coarse request's column stands, from the root.
static inline karst_xz place_of_column(const canvas *on, karst_int3 column) {
    const karst_region *region = &on->fill->region;
    return (karst_xz){region->origin.x + column.x * region->step - on->what.root.x,
                      region->origin.z + column.z * region->step - on->what.root.z};
}

#endif

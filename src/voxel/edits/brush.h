// A brush in single precision, measured from a voxel of its own, so that it is as exact far from
// the origin as near it, and the same in every piece.
#ifndef KARST_VOXEL_EDITS_BRUSH_H
#define KARST_VOXEL_EDITS_BRUSH_H

#include "voxel/edits/recipe.h"

typedef struct float3 {
    float x, y, z;
} float3;

typedef struct brush {
    karst_int3 anchor; // Points are measured from this voxel's centre.
    bool is_box;
    float3 start;     // A box's centre, or a capsule's first.
    float3 span;      // Half a box's size, or the way to a capsule's second centre.
    float per_length; // 1 over the square of that way's length, or 0.
    float radius;

    int32_t last_solid; // The highest density that is solid.
    int32_t material;
    float strength;
    float per_fade; // 1 over the depth at which it reaches its full strength.
    float3 normal;
    float height; // Of the anchor over the plane.
} brush;

brush karst_brush_of(const recipe *prepared);

#endif

// Ambient occlusion at the corners of faces, one corner for each bit.
#ifndef KARST_MESH_BLOCKS_CORNERS_H
#define KARST_MESH_BLOCKS_CORNERS_H

#include "base/simd/vector.h"

// The two bits of a count from 0 to 3.
typedef struct occlusion_bits {
    vu64 low, high;
} occlusion_bits;

// A full adder over the three cells around a corner, except that both sides alone make 3.
ALWAYS_INLINE occlusion_bits corner_occlusion(vu64 side_u, vu64 side_v, vu64 diagonal) {
    const vu64 walled = side_u & side_v;
    return (occlusion_bits){.low = (side_u ^ side_v ^ diagonal) | walled,
                            .high = ((side_u | side_v) & diagonal) | walled};
}

#endif

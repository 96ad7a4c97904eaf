// The occlusion and the light at the corners of faces, from the 3 by 3 cells in front of them.
// Those come as three lines along U, at V - 1, V and V + 1.
#ifndef KARST_MESH_BLOCKS_CORNERS_H
#define KARST_MESH_BLOCKS_CORNERS_H

#include "base/simd/byte_rows.h"

// Bits 8 to 15 of a record, from windows with a byte for each line and a bit for each cell. A
// line's outer cells are two bits apart, as are the corners that they shade, so all four are summed
// at once. A diagonal cell that is walled off counts as hiding.
ALWAYS_INLINE vu32 face_occlusion(vu32 windows) {
    const vu32 outer = (windows & 7) << 8 | (windows >> 4 & 0x7000);
    const vu32 side_u = (windows & 0x500) | (windows & 0x500) << 4;
    const vu32 side_v = (outer & 0x2200) >> 1 | (outer & 0x2200) << 1;
    return side_u + side_v + ((outer & 0x5500) | (side_u & side_v));
}

ALWAYS_INLINE vu32 brighter(vu32 a, vu32 b) {
    return (vu32)max_u8((vu8)a, (vu8)b);
}

// Bits 16 to 31 of a record, from lines with a byte for each cell. It works on a byte for each
// corner in the order 0, 2, 1, 3, which is how the lines' outer cells fall.
ALWAYS_INLINE vu32 face_light(vu32 low, vu32 middle, vu32 high, vu32 occlusion) {
    const uint32_t outer = 0x000F000F;
    const vu32 front = (middle >> 8 | middle >> 12) & 15;
    const vu32 side_u = brighter(middle & outer, front | front << 16);
    const vu32 side_v = (low >> 8 & 15) | (high & 0xF00);
    const vu32 sides = brighter(side_u | side_u << 8, side_v | side_v << 16);

    // Each byte gets a copy of all the occlusion and looks for 3 in its own two bits.
    const vu32 copies = occlusion | occlusion >> 8;
    const vu32 walled = (vu32)((vu8)(~(copies | copies << 16) & 0xC00C3003) == 0);
    const vu32 corners = brighter(sides, ((low & outer) | (high & outer) << 8) & ~walled);
    return (corners | corners >> 12) << 16;
}

#endif

// A compact form of a box of blocks or ground, for edited chunks and for history.
//
// The cells are taken as bytes, ground with its density first, and cut into groups of 64. Tokens
// describe the whole groups, in order; the 0 to 63 bytes after the last one follow as they are.
//
// A token is one byte. Its top two bits say where a group is predicted from:
//   0  nowhere: the prediction is all zeros
//   1  the fewest whole rows back that make 64 bytes or more
//   2  the fewest whole slabs back that make 64 bytes or more
//   3  there is no prediction
// A prediction may not start before the array. With n for the token's low six bits:
//   0 to 2, n > 0   The next n groups equal their predictions.
//   0 to 2, n = 0   The next group differs from its prediction at the bytes marked in a mask of 64
//                   bits, lowest first. There follow: a byte with a bit for each of the mask's
//                   eight bytes, set if that one is stored, since it is not zero; those bytes; and
//                   for each marked byte of the group, its value less its prediction, modulo 256.
//   3               The next n + 1 groups follow as they are.
//
// Ground's densities differ from those below by nearly the same amount all over a slope, which
// leaves an entropy coder much to gain from these bytes.
#ifndef KARST_VOXEL_CODEC_H
#define KARST_VOXEL_CODEC_H

#include "karst/base.h"

// An array of cells: X runs fastest, then Z, then Y.
typedef struct cell_layout {
    karst_int3 size;     // 1 to KARST_GROUND_SIZE on each axis.
    uint32_t cell_bytes; // 1 for blocks, 2 for ground.
} cell_layout;

// The room that encoding needs. What it gives is at most a 64th larger than the cells.
size_t karst_encoded_bound(cell_layout layout);

// Gives the number of bytes, which are the same on every instruction set.
size_t karst_encode_cells(const void *cells, cell_layout layout, uint8_t *bytes, karst_simd simd);

// False unless the bytes are exactly one array of this layout. Safe on any bytes.
bool karst_decode_cells(const uint8_t *bytes, size_t size, cell_layout layout, void *cells,
                        karst_simd simd);

#endif

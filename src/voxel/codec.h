// A compact form of a box of blocks or ground, for edited chunks and for history.
#ifndef KARST_VOXEL_CODEC_H
#define KARST_VOXEL_CODEC_H

#include "karst/base.h"

// An array of cells: X runs fastest, then Z, then Y.
typedef struct cell_layout {
    karst_int3 size;     // 1 to KARST_GROUND_SIZE on each axis.
    uint32_t cell_bytes; // 1 for blocks, 2 for ground.
} cell_layout;

// The room that encoding needs.
size_t karst_encoded_bound(cell_layout layout);

// Gives the number of bytes, which are the same on every instruction set.
size_t karst_encode_cells(const void *cells, cell_layout layout, uint8_t *bytes, karst_simd simd);

// False unless the bytes are exactly one array of this layout. Safe on any bytes.
bool karst_decode_cells(const uint8_t *bytes, size_t size, cell_layout layout, void *cells,
                        karst_simd simd);

#endif

// The format of voxel/codec.h, a byte at a time.
#ifndef TWINS_CODEC_H
#define TWINS_CODEC_H

#include "voxel/codec.h"

size_t twin_encode_cells(const uint8_t *cells, cell_layout layout, uint8_t *bytes);
bool twin_decode_cells(const uint8_t *bytes, size_t size, cell_layout layout, uint8_t *cells);

size_t twin_layout_bytes(cell_layout layout);

#endif

// Edits and chunks as bytes, to keep the worlds of a networked game identical.
//
// Worlds with the same generator, blocks, map and iso level stay the same if they apply the same
// edits in the same order. One that joins late first applies the other's edited chunks. The bytes
// are the same on every platform, and it is safe to apply any bytes at all.
#ifndef KARST_NETWORK_H
#define KARST_NETWORK_H

#include "karst/edit.h"

/// Sets `*count` to the number of edited chunks, stored ones too, in a box of voxels, and gives as
/// many of them as fit. Queued edits have yet to count: see karst_world_finish_edits.
KARST_API karst_result karst_world_list_edited(const karst_world *world, karst_box box,
                                               karst_int3 *chunks, size_t capacity, size_t *count,
                                               karst_error *error);

/// Encodes an edited chunk into `bytes`, which has room for KARST_CHUNK_BYTES_LIMIT. `*size` is 0
/// for a chunk that is not edited. It may read the store, on this thread.
KARST_API karst_result karst_world_encode_chunk(const karst_world *world, karst_int3 chunk,
                                                void *bytes, size_t *size, karst_error *error);

#endif

// Edits and chunks as bytes, to keep the worlds of a networked game identical.
//
// Worlds with the same generator, blocks, map and iso level stay the same if they apply the same
// edits in the same order. One that joins late first applies the other's edited chunks. The bytes
// are the same on every platform, and it is safe to apply any bytes at all: those that are cut
// short, too long or malformed fail with KARST_ERROR_FORMAT, and change nothing.
#ifndef KARST_NETWORK_H
#define KARST_NETWORK_H

#include "karst/edit.h"

enum {
    KARST_SHAPE_EDIT_BYTES = 128,    ///< Room for any edit but a write or a stamp.
    KARST_ANY_EDIT_SIZE = INT32_MAX, ///< The `size_limit` for a sender that you trust.
};

/// Sets `*size` to that of an edit's bytes, which carry its array or model, and writes them. With a
/// `capacity` of 0 it only measures; with any other that is too small it fails with
/// KARST_ERROR_LIMIT, and still sets `*size`. Checks the edit as karst_world_edit does, and does
/// not apply it.
KARST_API karst_result karst_world_encode_edit(const karst_world *world, const karst_edit *edit,
                                               void *bytes, size_t capacity, size_t *size,
                                               karst_error *error);

/// What an encoded edit would do.
typedef struct karst_edit_info {
    karst_edit_kind kind;
    karst_box bounds;  ///< Holds every voxel that it may read or change.
    karst_block block; ///< Of a fill; otherwise 0.
    uint8_t material;  ///< Of an edit that adds, flattens or paints; otherwise 0.
} karst_edit_info;

/// For a server to decide whether to allow an edit. It takes constant time and no memory, since it
/// leaves any array or model unread: applying the bytes may still find fault with those.
KARST_API karst_result karst_world_inspect_edit(const karst_world *world, const void *bytes,
                                                size_t size, karst_edit_info *info,
                                                karst_error *error);

/// karst_world_edit, for an encoded edit. A few bytes can ask for a vast one, so it first fails
/// with KARST_ERROR_LIMIT if their bounds are more than `size_limit` voxels across on any axis.
KARST_API karst_result karst_world_apply_edit(karst_world *world, const void *bytes, size_t size,
                                              int32_t size_limit, karst_edit_report *report,
                                              karst_error *error);

/// Sets `*count` to the number of edited chunks, stored ones too, in a box of voxels, and gives as
/// many of them as fit. Queued edits have yet to count: see karst_world_finish_edits.
KARST_API karst_result karst_world_list_edited(const karst_world *world, karst_box box,
                                               karst_int3 *chunks, size_t capacity, size_t *count,
                                               karst_error *error);

/// Encodes an edited chunk into `bytes`, which has room for KARST_CHUNK_BYTES_LIMIT. `*size` is 0
/// for a chunk that is not edited. It may read the store and run the generator, on this thread, and
/// fails with KARST_ERROR_FORMAT if it finds the chunk damaged there.
KARST_API karst_result karst_world_encode_chunk(const karst_world *world, karst_int3 chunk,
                                                void *bytes, size_t *size, karst_error *error);

/// Sets a chunk's edited layers to what they were in the sender, whatever they hold here, and
/// leaves its neighbours' voxels alone. It is applied or queued as an edit is, but it cannot be
/// undone, and so neither can anything before it: history is emptied.
KARST_API karst_result karst_world_apply_chunk(karst_world *world, const void *bytes, size_t size,
                                               karst_error *error);

/// As karst_world_list_edited, for the chunks that the next undo or redo will change. Histories
/// differ between worlds, so a server sends these chunks afterwards, and not the undo. Gives
/// KARST_NOT_READY, and a count of 0, while edits are queued.
KARST_API karst_result karst_world_list_undo(const karst_world *world, karst_int3 *chunks,
                                             size_t capacity, size_t *count, karst_error *error);
KARST_API karst_result karst_world_list_redo(const karst_world *world, karst_int3 *chunks,
                                             size_t capacity, size_t *count, karst_error *error);

#endif

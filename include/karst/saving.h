// Saving a world to its store, and the host's own data with it.
//
// A world with a store starts to write each change within a second, as long as it is updated. A
// group of edits reaches the store whole or not at all, so nothing more is saved from a group's
// first change until it ends. That change waits for all edits made before the group, so those are
// saved without it. A queued edit counts from when it is applied. History and free lamps are not
// saved.
#ifndef KARST_SAVING_H
#define KARST_SAVING_H

#include "karst/world.h"

/// KARST_OK if every change is durable, and KARST_QUEUED if some are on their way or, with no store
/// to write to, only in memory. After a failed write it gives that failure, until a write succeeds:
/// the changes stay in memory, and are tried again each second.
KARST_API karst_result karst_world_save_status(const karst_world *world, karst_error *error);

/// Applies the queued edits, and returns when every change is durable or with the failure, after
/// which nothing is lost. Fails with KARST_ERROR_ARGUMENT inside a group, or with no store to
/// write.
KARST_API karst_result karst_world_flush(karst_world *world, karst_error *error);

/// Flushes, if the world has a store to write, and then destroys it. If that fails the world lives
/// on: try again, copy it to another store, or give up with karst_world_destroy. Accepts NULL.
KARST_API karst_result karst_world_close(karst_world *world, karst_error *error);

/// Applies the queued edits, and writes every edited chunk and blob to another store, which should
/// be empty, in several writes on this thread, where it may also run the generator. The world keeps
/// its own store. Fails with KARST_ERROR_ARGUMENT inside a group.
KARST_API karst_result karst_world_copy_to(karst_world *world, const karst_store *other,
                                           karst_error *error);

/// Takes the oldest report of a stored chunk that was found damaged. Each is reported once. The
/// generator's terrain stands in for it, undo and redo leave it alone, and the store keeps its
/// bytes. `cause` may be NULL.
KARST_API bool karst_world_poll_damage(karst_world *world, karst_int3 *chunk, karst_error *cause);

/// Copies bytes of the host's, to be saved with the edits made so far and with any open group.
/// A size of 0 removes the blob. Undo leaves blobs alone.
KARST_API karst_result karst_world_set_blob(karst_world *world, const char *name, const void *bytes,
                                            size_t size, karst_error *error);

/// Sets `*size` to a blob's, or to 0 if there is none, and copies it. With a `capacity` of 0 it
/// only measures; with any other that is too small it fails with KARST_ERROR_LIMIT. It may read the
/// store, on this thread.
KARST_API karst_result karst_world_get_blob(const karst_world *world, const char *name, void *bytes,
                                            size_t capacity, size_t *size, karst_error *error);

#endif

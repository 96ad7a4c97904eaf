// Where a world keeps its edits. karst/save_file.h has a store in a file; this is for writing your
// own.
#ifndef KARST_STORE_H
#define KARST_STORE_H

#include "karst/base.h"

enum {
    KARST_CHUNK_BYTES_LIMIT = 1 << 20, ///< No record of a chunk, or encoded chunk, is larger.
    KARST_BLOB_BYTES_LIMIT = 1 << 26,
    KARST_BLOB_NAME_LIMIT = 255, ///< Bytes, without the terminating zero.
};

typedef int32_t karst_record_kind;
enum {
    KARST_RECORD_VOXELS = 0, ///< An edited chunk.
    KARST_RECORD_DIGEST = 1, ///< How it looks from afar.
    KARST_RECORD_BLOB = 2,   ///< The host's own data.
};

/// Names a record: by its kind, and then by a chunk or a blob's name.
typedef struct karst_record_key {
    karst_record_kind kind;
    karst_int3 chunk; ///< Zeros for a blob.
    const char *name; ///< NULL unless it is a blob.
} karst_record_key;

typedef struct karst_record {
    karst_record_key key;
    const void *bytes;
    size_t size;      ///< 0 removes the record, if there is one.
    uint32_t summary; ///< Of voxels: keep it for `list`.
    /// Not 0 if the record that this replaces was found damaged. Set that aside: do not destroy it.
    uint32_t replaces_damaged;
} karst_record;

/// What `list` tells of each record of voxels.
typedef struct karst_stored_chunk {
    karst_int3 chunk;
    uint32_t summary;
} karst_stored_chunk;

/// Takes a store's answer.
typedef struct karst_receiver {
    /// Gives room for the next `size` bytes, to be filled before it is called again. NULL means
    /// that there is none: return any failure, and the world supplies the cause.
    void *(*extend)(void *context, size_t size);
    void *context;
} karst_receiver;

struct karst_world_desc;

/// A map from keys to bytes. All zeros is no store. Callbacks fail with karst_fail.
typedef struct karst_store {
    /// Gives a karst_stored_chunk for every record of voxels. Called once, by karst_world_create.
    /// Any order will do; by X, then Z, then Y is the fastest.
    karst_result (*list)(void *context, const karst_receiver *chunks, karst_error *error);

    /// Gives a record's bytes, or nothing if there is no such record. It runs on several threads at
    /// once, and during a write. KARST_ERROR_FORMAT says that the record is damaged; after any
    /// other failure it is asked for again. A chunk that was listed and is missing counts as
    /// damaged too, unless this gives KARST_DONE: another writer has removed it since.
    karst_result (*read)(void *context, const karst_record_key *key, const karst_receiver *bytes,
                         karst_error *error);

    /// Keeps all of the records or none, and returns when they are durable. Calls come one at a
    /// time, and off the world's thread unless that is waiting or the world has no other. With NULL
    /// the store is only read, and edits stay in memory.
    karst_result (*write)(void *context, const karst_record *records, size_t count,
                          karst_error *error);

    /// Gives the name of every blob, each with its terminating zero. Only karst_world_copy_to calls
    /// it, and leaves the stored blobs out if it is NULL.
    karst_result (*list_blobs)(void *context, const karst_receiver *names, karst_error *error);

    /// Both or neither. A world claims a store before it first lists or writes, if it is to write,
    /// and releases it after its last write. So a store can refuse a second world, or one of other
    /// terrain. karst_world_copy_to does the same.
    karst_result (*claim)(void *context, const struct karst_world_desc *world, karst_error *error);
    void (*release)(void *context);

    void *context; ///< Must outlive the world.

    /// Not 0 promises that these records will only ever be loaded over exactly the terrain that
    /// they were made on. Ground may then be kept as its differences from the generator's, which is
    /// far smaller. On other terrain, only the samples that edits changed would be sure to stay.
    uint32_t has_fixed_terrain;
} karst_store;

#endif

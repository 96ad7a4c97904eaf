// Making the record and the digest of a chunk that is awake. All of this is safe on any thread.
#ifndef KARST_WORLD_PACK_H
#define KARST_WORLD_PACK_H

#include "world/cells.h"
#include "world/job.h"

typedef struct packer {
    const job_context *context;
    job_scratch *scratch;
    const chunk_source *source;
    cell_array originals; // The generator's cells where edits have been, in the scratch.
} packer;

// Makes `originals` those of a layer, unless they are already.
karst_result karst_recall_originals(packer *pack, layer_index layer, karst_error *error);

// Each adds to `packed`. The digest comes first, since the record uses up the originals. `store` is
// where the record is to go.
karst_result karst_make_digest(packer *pack, packed_layers *packed, karst_error *error);
karst_result karst_make_record(packer *pack, const karst_store *store, packed_layers *packed,
                               karst_error *error);

#endif

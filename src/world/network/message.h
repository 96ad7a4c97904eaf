// An edit's bytes, which docs/networking.md lays out: a head, and then any array or model.
#ifndef KARST_WORLD_NETWORK_MESSAGE_H
#define KARST_WORLD_NETWORK_MESSAGE_H

#include "base/result.h"
#include "karst/edit.h"
#include "world/network/stream.h"

static inline karst_result malformed_edit(karst_error *error) {
    return FAIL(error, KARST_ERROR_FORMAT, "the edit's bytes are damaged or cut short");
}

static inline bool is_write(const karst_edit *edit) {
    return edit->kind == KARST_EDIT_WRITE_BLOCKS || edit->kind == KARST_EDIT_WRITE_GROUND;
}

// head.c
// In a head, a stamp's `box` is the one that it covers. `edit` must be zeros for reading, which
// checks the form of the bytes and not their sense.
karst_result karst_stream_head(stream *wire, karst_edit *edit, karst_error *error);

// arrays.c
// The box must have passed karst_check_array_box.
karst_result karst_write_array(stream *wire, const karst_edit *write,
                               const karst_allocator *allocator, karst_simd simd,
                               karst_error *error);
// Points the edit to `*cells`, which the caller releases even after a failure.
karst_result karst_read_array(stream *wire, karst_edit *write, const karst_allocator *allocator,
                              karst_simd simd, void **cells, karst_error *error);

// models.c
void karst_write_model(stream *wire, const karst_model *model, const karst_block *block_map,
                       karst_simd simd);
// Takes no more time or memory than a model as long as `longest` needs. It has no colours, and may
// lie anywhere: a stamp has no use for either.
karst_result karst_read_model(stream *wire, int32_t longest, const karst_allocator *allocator,
                              karst_simd simd, karst_model **model, karst_block *block_map,
                              karst_error *error);

#endif

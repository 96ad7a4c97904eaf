// The JSON that describes the binary data of a .glb. Most of it is written as the parts come, so
// that little is left for the end, when no other thread has anything to do.
#ifndef KARST_IO_EXPORT_GLB_JSON_H
#define KARST_IO_EXPORT_GLB_JSON_H

#include "io/export/format.h"

// A part in the binary data: its mesh_vertex array as it is, then its indices.
typedef struct glb_span {
    uint32_t offset, vertex_bytes, index_bytes;
} glb_span;

typedef struct json_text {
    const karst_allocator *allocator;
    char *bytes; // With no terminating zero.
    size_t length;
    bool failed;
} json_text;

// The document is these texts, one after another.
enum { TEXT_SCENE, TEXT_NODES, TEXT_MESHES, TEXT_ACCESSORS, TEXT_VIEWS, TEXT_COUNT };

typedef struct glb_document {
    json_text texts[TEXT_COUNT];
    int part_count, accessor_count, material_count;
    int32_t material_passes[KARST_PASS_COUNT]; // In the order of their first use.
} glb_document;

// The highest value of an index's type is reserved.
static inline uint32_t index_size_of(const mesh_part *part) {
    return part->vertex_count <= UINT16_MAX ? 2 : 4;
}

void karst_glb_document_start(glb_document *document, const karst_allocator *allocator);
void karst_glb_document_release(glb_document *document);

// The steps, in order: each part, the scene, and then where the parts lie.
karst_result karst_glb_describe_part(glb_document *document, const mesh_part *part,
                                     karst_error *error);
karst_result karst_glb_describe_scene(glb_document *document, uint64_t data_size,
                                      karst_error *error);
karst_result karst_glb_describe_spans(glb_document *document, const glb_span *spans,
                                      karst_error *error);

uint64_t karst_glb_document_length(const glb_document *document);

// The most that the last step adds for each part.
enum { SPAN_TEXT_LIMIT = 192 };

#endif

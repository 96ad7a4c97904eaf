// What the chunks of a .vox file say, in the file's own axes.
#ifndef KARST_IO_VOX_DOCUMENT_H
#define KARST_IO_VOX_DOCUMENT_H

#include "karst/vox.h"

enum {
    VOX_HEADER_SIZE = 20,  // The signature, the version and the head of the MAIN chunk.
    VOX_VOXEL_SIZE = 4,    // X, Y, Z and a colour index, a byte each.
    VOX_NO_ROTATION = 0x04 // The rotation code of the identity.
};

typedef struct vox_model {
    const uint8_t *voxels; // Within the file's bytes.
    uint32_t voxel_count;
    int32_t size[3];
    // Measured when the model is first shown.
    bool measured;
    uint8_t lowest[3], highest[3];
    uint32_t bricks; // Those that its voxels touch where they stand in the file; 0 until counted.
} vox_model;

// Once it is measured.
static inline bool vox_is_empty(const vox_model *model) {
    return model->lowest[0] > model->highest[0];
}

typedef struct vox_node {
    const uint8_t *children; // Their ids, within the file's bytes.
    struct vox_node *parent; // One of them, once the scene is indexed.
    uint32_t child_count;
    int32_t id;
    union {
        int32_t layer; // Of a transform, and -1 in a group.
        int32_t model; // Of a shape.
    };
    int32_t translation[3];
    uint8_t rotation; // A valid code.
    bool is_shape;
    bool hidden;
    bool being_walked;
} vox_node;

typedef struct vox_document {
    int32_t version;
    vox_model *models;
    vox_node *nodes;        // In the order of the file, until the scene is indexed.
    int32_t *hidden_layers; // Likewise.
    int32_t *node_ids;      // Once it is indexed. Searching these misses the cache far less.
    vox_node *root;         // Once it is indexed, if there are nodes.
    uint32_t model_count, node_count, hidden_layer_count;
    bool has_palette;
    karst_palette palette;
    karst_allocator allocator;
} vox_document;

static inline uint32_t vox_word(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

// Checks a file of `size` bytes by its first VOX_HEADER_SIZE, or all of it if it is shorter.
karst_result karst_vox_check_header(const uint8_t *header, uint64_t size, karst_error *error);

// Fills a document that has an allocator and is otherwise zeros. Release it even after a failure.
karst_result karst_vox_read_document(vox_document *document, const uint8_t *bytes, size_t size,
                                     karst_error *error);

void karst_vox_release_document(vox_document *document);

#endif

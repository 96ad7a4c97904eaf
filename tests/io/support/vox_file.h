// Builds .vox files in memory, valid or not.
#ifndef IO_SUPPORT_VOX_FILE_H
#define IO_SUPPORT_VOX_FILE_H

#include "karst/vox.h"
#include "support/test.h"

typedef struct vox_file {
    uint8_t bytes[1 << 18];
    size_t size;
    size_t chunk_start; // Of the last chunk's content; 0 if there is none.
} vox_file;

typedef struct vox_voxel {
    uint8_t x, y, z, colour;
} vox_voxel;

// A dictionary, as keys and values in turn.
typedef const char *const *vox_dict;
#define DICT(...) ((const char *const[]){__VA_ARGS__, NULL})

// A file of no chunks yet. Release it with free. Its header is kept up to date as it grows.
vox_file *vox_start(int32_t version);

// Starts a chunk, which holds whatever is put before the next one starts.
void vox_chunk(vox_file *file, const char *id);
void vox_put_bytes(vox_file *file, const void *bytes, size_t size);
void vox_put_integers(vox_file *file, const int32_t *numbers, size_t count);
void vox_put_dict(vox_file *file, vox_dict entries); // NULL is empty.

#define INTEGERS(...)                                                                              \
    (const int32_t[]){__VA_ARGS__}, sizeof((const int32_t[]){__VA_ARGS__}) / sizeof(int32_t)

// Whole chunks.
void vox_model(vox_file *file, karst_int3 size, const vox_voxel *voxels, size_t count);
void vox_dot(vox_file *file, uint8_t colour); // A model of one voxel.
void vox_transform(vox_file *file, int32_t id, int32_t child, vox_dict frame);
void vox_transform_in_layer(vox_file *file, int32_t id, vox_dict attributes, int32_t child,
                            int32_t layer, vox_dict frame);
void vox_group(vox_file *file, int32_t id, const int32_t *children, size_t count);
void vox_shape(vox_file *file, int32_t id, int32_t model);
void vox_layer(vox_file *file, int32_t id, vox_dict attributes);

// Reads a valid file and frees it. `info` may be NULL.
karst_model *vox_finish(vox_file *file, karst_vox_info *info);

#endif

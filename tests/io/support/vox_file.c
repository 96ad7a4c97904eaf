#include "io/support/vox_file.h"

enum { HEADER_SIZE = 20 };

static void set_size(vox_file *file, size_t at, size_t size) {
    memcpy(file->bytes + at, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
}

void vox_put_bytes(vox_file *file, const void *bytes, size_t size) {
    assert_true(size <= sizeof file->bytes - file->size);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    if (file->chunk_start) {
        set_size(file, HEADER_SIZE - 4, file->size - HEADER_SIZE);
        set_size(file, file->chunk_start - 8, file->size - file->chunk_start);
    }
}

void vox_put_integers(vox_file *file, const int32_t *numbers, size_t count) {
    vox_put_bytes(file, numbers, count * sizeof *numbers);
}

void vox_put_dict(vox_file *file, vox_dict entries) {
    int32_t count = 0;
    while (entries && entries[count]) {
        count++;
    }
    vox_put_integers(file, INTEGERS(count / 2));
    for (int32_t index = 0; index < count; index++) {
        vox_put_integers(file, INTEGERS((int32_t)strlen(entries[index])));
        vox_put_bytes(file, entries[index], strlen(entries[index]));
    }
}

vox_file *vox_start(int32_t version) {
    vox_file *file = test_memory(sizeof *file);
    vox_put_bytes(file, "VOX ", 4);
    vox_put_integers(file, INTEGERS(version));
    vox_put_bytes(file, "MAIN", 4);
    vox_put_integers(file, INTEGERS(0, 0));
    return file;
}

void vox_chunk(vox_file *file, const char *id) {
    char head[12] = {0};
    memcpy(head, id, 4);
    file->chunk_start = file->size + sizeof head;
    vox_put_bytes(file, head, sizeof head);
}

void vox_model(vox_file *file, karst_int3 size, const vox_voxel *voxels, size_t count) {
    vox_chunk(file, "SIZE");
    vox_put_integers(file, INTEGERS(size.x, size.y, size.z));
    vox_chunk(file, "XYZI");
    vox_put_integers(file, INTEGERS((int32_t)count));
    vox_put_bytes(file, voxels, count * sizeof *voxels);
}

void vox_dot(vox_file *file, uint8_t colour) {
    vox_model(file, (karst_int3){1, 1, 1}, &(vox_voxel){0, 0, 0, colour}, 1);
}

static void start_node(vox_file *file, const char *kind, int32_t id, vox_dict attributes) {
    vox_chunk(file, kind);
    vox_put_integers(file, &id, 1);
    vox_put_dict(file, attributes);
}

void vox_transform_in_layer(vox_file *file, int32_t id, vox_dict attributes, int32_t child,
                            int32_t layer, vox_dict frame) {
    start_node(file, "nTRN", id, attributes);
    vox_put_integers(file, INTEGERS(child, -1, layer, 1));
    vox_put_dict(file, frame);
}

void vox_transform(vox_file *file, int32_t id, int32_t child, vox_dict frame) {
    vox_transform_in_layer(file, id, NULL, child, -1, frame);
}

void vox_group(vox_file *file, int32_t id, const int32_t *children, size_t count) {
    start_node(file, "nGRP", id, NULL);
    vox_put_integers(file, INTEGERS((int32_t)count));
    vox_put_integers(file, children, count);
}

void vox_shape(vox_file *file, int32_t id, int32_t model) {
    start_node(file, "nSHP", id, NULL);
    vox_put_integers(file, INTEGERS(1, model));
    vox_put_dict(file, NULL);
}

void vox_layer(vox_file *file, int32_t id, vox_dict attributes) {
    start_node(file, "LAYR", id, attributes);
    vox_put_integers(file, INTEGERS(-1));
}

karst_model *vox_finish(vox_file *file, karst_vox_info *info) {
    karst_model *model;
    karst_error error;
    if (karst_vox_parse(file->bytes, file->size, NULL, &model, info, &error) != KARST_OK) {
        fail_msg("%s", error.message);
    }
    free(file);
    return model;
}

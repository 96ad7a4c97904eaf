// Splitting a .vox file into chunks, and reading its models and palette.
#include "io/vox/document.h"

#include "base/memory.h"
#include "base/result.h"
#include "io/vox/nodes.h"

#include <inttypes.h>

// A colour cube of six levels without black, then ramps of red, green, blue and grey through the
// ten multiples of 0x11 that the cube skips. Everything runs from bright to dark.
static karst_palette default_palette(void) {
    karst_palette palette = {0};
    karst_rgba *next = &palette.colours[1];
    for (int index = 6 * 6 * 6 - 1; index > 0; index--) {
        *next++ = (karst_rgba){(uint8_t)(index / 36 * 0x33), (uint8_t)(index / 6 % 6 * 0x33),
                               (uint8_t)(index % 6 * 0x33), 255};
    }
    for (int ramp = 0; ramp < 4; ramp++) {
        const bool grey = ramp == 3;
        for (uint8_t level = 0xEE; level > 0; level -= 0x11) {
            if (level % 0x33 != 0) {
                *next++ = (karst_rgba){grey || ramp == 0 ? level : 0, grey || ramp == 1 ? level : 0,
                                       grey || ramp == 2 ? level : 0, 255};
            }
        }
    }
    return palette;
}

// Alpha is ignored: MagicaVoxel keeps transparency in materials, and some exporters leave it 0.
static karst_result read_palette(vox_document *document, cursor *content, karst_error *error) {
    (void)error;
    for (int block = 1; block < KARST_BLOCK_TYPE_LIMIT && content->left >= 4; block++) {
        const uint8_t *entry = take_bytes(content, 4).next;
        document->palette.colours[block] = (karst_rgba){entry[0], entry[1], entry[2], 255};
        document->has_palette = true;
    }
    return KARST_OK;
}

static karst_result read_size(vox_document *document, cursor *content, karst_error *error) {
    vox_model model = {0};
    for (int axis = 0; axis < 3; axis++) {
        model.size[axis] = take_integer(content);
        if (model.size[axis] < 0 || model.size[axis] > KARST_VOX_EXTENT_LIMIT) {
            return FAIL(error, model.size[axis] < 0 ? KARST_ERROR_FORMAT : KARST_ERROR_LIMIT,
                        "model %u declares a size of %d voxels; sizes run from 0 to %d",
                        document->model_count, model.size[axis], KARST_VOX_EXTENT_LIMIT);
        }
    }
    if (!MEMORY_RESERVE(&document->allocator, document->models, document->model_count + 1)) {
        return out_of_memory(error);
    }
    document->models[document->model_count++] = model;
    return KARST_OK;
}

static karst_result read_voxels(vox_document *document, cursor *content, karst_error *error) {
    vox_model *model = document->model_count ? &document->models[document->model_count - 1] : NULL;
    if (!model || model->voxels) {
        return FAIL(error, KARST_ERROR_FORMAT, "an XYZI chunk has no SIZE chunk before it");
    }
    model->voxel_count = take_count(content);
    if (model->voxel_count > content->left / VOX_VOXEL_SIZE) {
        return FAIL(error, KARST_ERROR_FORMAT, "model %u declares %u voxels but holds %zu",
                    document->model_count - 1, model->voxel_count, content->left / VOX_VOXEL_SIZE);
    }
    model->voxels = content->next;
    return KARST_OK;
}

// Every other chunk is skipped. That goes for IMAP, which only reorders the editor's palette, and
// for PACK, since a file with no scene graph shows its first model in any case.
static const struct chunk_reader {
    const char *id;
    karst_result (*read)(vox_document *document, cursor *content, karst_error *error);
} chunk_readers[] = {
    {"SIZE", read_size},
    {"XYZI", read_voxels},
    {"RGBA", read_palette},
    {"nTRN", karst_vox_read_transform},
    {"nGRP", karst_vox_read_group},
    {"nSHP", karst_vox_read_shape},
    {"LAYR", karst_vox_read_layer},
};

typedef struct chunk {
    cursor id, content;
} chunk;

static chunk take_chunk(cursor *file) {
    chunk taken = {.id = take_bytes(file, 4)};
    const uint32_t content_size = take_count(file);
    const uint32_t children_size = take_count(file);
    taken.content = take_bytes(file, content_size);
    take_bytes(file, children_size);
    return taken;
}

static const struct chunk_reader *reader_of(chunk found) {
    for (size_t index = 0; index < COUNT_OF(chunk_readers); index++) {
        if (text_is(found.id, chunk_readers[index].id)) {
            return &chunk_readers[index];
        }
    }
    return NULL;
}

static karst_result read_chunk(vox_document *document, chunk found, size_t offset,
                               karst_error *error) {
    const struct chunk_reader *reader = reader_of(found);
    if (!reader) {
        return KARST_OK;
    }
    TRY(reader->read(document, &found.content, error));
    if (found.content.overrun) {
        return FAIL(error, KARST_ERROR_FORMAT,
                    "the %s chunk at byte %zu is too short for what it declares", reader->id,
                    offset);
    }
    if (document->model_count + document->node_count + document->hidden_layer_count >
        KARST_VOX_CHUNK_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "there are more than %d models, nodes and layers",
                    KARST_VOX_CHUNK_LIMIT);
    }
    return KARST_OK;
}

static uint64_t declared_size(const uint8_t *header) {
    return (uint64_t)VOX_HEADER_SIZE + vox_word(header + 12) + vox_word(header + 16);
}

karst_result karst_vox_check_header(const uint8_t *header, uint64_t size, karst_error *error) {
    if (size == 0) {
        return FAIL(error, KARST_ERROR_FORMAT, "the file is empty");
    }
    if (memcmp(header, "VOX ", size < 4 ? (size_t)size : 4) != 0) {
        return FAIL(error, KARST_ERROR_FORMAT,
                    "not a MagicaVoxel file: it does not start with VOX");
    }
    if (size < VOX_HEADER_SIZE) {
        return FAIL(error, KARST_ERROR_FORMAT, "the file is cut off within its header");
    }
    if (memcmp(header + 8, "MAIN", 4) != 0) {
        return FAIL(error, KARST_ERROR_FORMAT, "not a MagicaVoxel file: it has no MAIN chunk");
    }
    if (size < declared_size(header)) {
        return FAIL(error, KARST_ERROR_FORMAT,
                    "the file is cut off: it has %" PRIu64 " of the %" PRIu64 " bytes it declares",
                    size, declared_size(header));
    }
    if (size > KARST_VOX_FILE_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "the file is larger than the limit of %d bytes",
                    KARST_VOX_FILE_LIMIT);
    }
    return KARST_OK;
}

karst_result karst_vox_read_document(vox_document *document, const uint8_t *bytes, size_t size,
                                     karst_error *error) {
    TRY(karst_vox_check_header(bytes, size, error));
    document->version = (int32_t)vox_word(bytes + 4);
    document->palette = default_palette();
    cursor file = {.next = bytes, .left = size};
    take_bytes(&file, (uint64_t)VOX_HEADER_SIZE + vox_word(bytes + 12));
    // Some exporters understate the size of MAIN, so chunks past its end count too. Any other
    // bytes there are ignored.
    while (file.left > 0) {
        const size_t offset = size - file.left;
        const chunk found = take_chunk(&file);
        if (!file.overrun) {
            TRY(read_chunk(document, found, offset, error));
        } else if (offset < declared_size(bytes) || reader_of(found)) {
            return FAIL(error, KARST_ERROR_FORMAT, "the chunk at byte %zu is cut off", offset);
        }
    }
    if (document->model_count == 0) {
        return FAIL(error, KARST_ERROR_FORMAT, "the file holds no model");
    }
    return KARST_OK;
}

void karst_vox_release_document(vox_document *document) {
    memory_release(&document->allocator, document->models);
    memory_release(&document->allocator, document->nodes);
    memory_release(&document->allocator, document->node_ids);
    memory_release(&document->allocator, document->hidden_layers);
}

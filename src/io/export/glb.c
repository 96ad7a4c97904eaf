// Binary glTF. The JSON must come first but is known last, so the data is written behind a gap.
// At the end the JSON is padded to fill the gap, or, if that fits badly, the data is moved.
#include "base/memory.h"
#include "base/result.h"
#include "io/export/glb_json.h"
#include "io/file_error.h"

enum {
    GAP_SIZE = 1 << 20,     // The JSON of about 1,500 parts.
    FRAMING_SIZE = 28,      // The file's header and those of its two chunks.
    DATA_PER_PADDING = 32,  // Padding may add one part in this many to the file.
    GLB_MAGIC = 0x46546C67, // "glTF"
    JSON_CHUNK = 0x4E4F534A,
    BINARY_CHUNK = 0x004E4942,
};

static uint64_t round_up_to_words(uint64_t size) {
    return (size + 3) / 4 * 4;
}

static karst_result check_size(uint64_t size, karst_error *error) {
    if (size > UINT32_MAX) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "the mesh is past the 4 GB that a .glb can hold: export less, or use .ply");
    }
    return KARST_OK;
}

static karst_result begin_glb(mesh_file *file, karst_error *error) {
    karst_sink_seek(&file->sink, GAP_SIZE);
    return karst_sink_check(&file->sink, error);
}

static void find_bounds(const mesh_part *part, glb_part *placed) {
    // The float after each position comes along, so that these make one vector.
    float lowest[4], highest[4], position[4];
    memcpy(lowest, part->vertices, sizeof lowest);
    memcpy(highest, part->vertices, sizeof highest);
    for (size_t index = 1; index < part->vertex_count; index++) {
        memcpy(position, &part->vertices[index], sizeof position);
#pragma GCC unroll 1
        for (int axis = 0; axis < 4; axis++) {
            lowest[axis] = lowest[axis] < position[axis] ? lowest[axis] : position[axis];
            highest[axis] = highest[axis] > position[axis] ? highest[axis] : position[axis];
        }
    }
    memcpy(placed->lowest, lowest, sizeof placed->lowest);
    memcpy(placed->highest, highest, sizeof placed->highest);
}

static glb_part describe_part(const mesh_part *part, uint32_t offset) {
    glb_part placed = {.origin = part->origin,
                       .name = part->name,
                       .offset = offset,
                       .vertex_count = part->vertex_count,
                       .index_count = part->index_count,
                       .clear = part->clear,
                       // The highest value of an index's type is reserved.
                       .index_size = part->vertex_count <= UINT16_MAX ? 2 : 4};
    find_bounds(part, &placed);
    return placed;
}

static void write_short_indices(sink *out, const uint32_t *indices, size_t count) {
    uint16_t batch[1024];
    for (size_t done = 0; done < count; done += COUNT_OF(batch)) {
        const size_t size = count - done < COUNT_OF(batch) ? count - done : COUNT_OF(batch);
        for (size_t index = 0; index < size; index++) {
            batch[index] = (uint16_t)indices[done + index];
        }
        karst_sink_write(out, batch, size * sizeof *batch);
    }
    karst_sink_write(out, &(uint16_t){0}, count % 2 * sizeof *batch); // Up to a whole word.
}

static karst_result add_to_glb(mesh_file *file, const mesh_part *part, karst_error *error) {
    glb_contents *glb = file->state;
    const glb_part placed = describe_part(part, (uint32_t)glb->data_size);
    const size_t vertex_bytes = part->vertex_count * sizeof *part->vertices;
    const size_t index_bytes = (size_t)part->index_count * placed.index_size;
    glb->data_size += vertex_bytes + round_up_to_words(index_bytes);
    TRY(check_size(GAP_SIZE + glb->data_size, error));
    if (!MEMORY_RESERVE(&file->allocator, glb->parts, glb->part_count + 1)) {
        return out_of_memory(error);
    }
    karst_glb_add_part(glb, placed);
    karst_sink_write(&file->sink, part->vertices, vertex_bytes);
    if (placed.index_size == sizeof *part->indices) {
        karst_sink_write(&file->sink, part->indices, index_bytes);
    } else {
        write_short_indices(&file->sink, part->indices, part->index_count);
    }
    return KARST_OK;
}

static void write_front(sink *out, const char *json, size_t length, uint32_t data_start,
                        uint32_t data_size) {
    const uint32_t json_size = data_start - FRAMING_SIZE;
    const uint32_t header[] = {GLB_MAGIC, 2, data_start + data_size, json_size, JSON_CHUNK};
    const uint32_t data_header[] = {data_size, BINARY_CHUNK};
    karst_sink_seek(out, 0);
    karst_sink_write(out, header, sizeof header);
    karst_sink_write(out, json, length);
    for (size_t padded = length; padded < json_size; padded++) {
        sink_end(out, put_bytes(sink_begin(out, 1), " ", 1));
    }
    karst_sink_write(out, data_header, sizeof data_header);
}

static karst_result lay_out(sink *out, const char *json, size_t length, uint64_t data_size,
                            karst_error *error) {
    uint64_t data_start = FRAMING_SIZE + round_up_to_words(length);
    if (data_start <= GAP_SIZE && GAP_SIZE - data_start <= data_size / DATA_PER_PADDING) {
        data_start = GAP_SIZE;
    } else {
        TRY(check_size(data_start + data_size, error));
        karst_sink_copy(out, data_start, out->file, GAP_SIZE, data_size);
        TRY(karst_sink_check(out, error));
        if (!karst_system_resize(out->file, data_start + data_size)) {
            return system_failure(error, "write it");
        }
    }
    write_front(out, json, length, (uint32_t)data_start, (uint32_t)data_size);
    return KARST_OK;
}

static karst_result finish_glb(mesh_file *file, karst_error *error) {
    const glb_contents *glb = file->state;
    char *json;
    size_t length;
    karst_result result = karst_glb_describe(glb, &file->allocator, &json, &length, error);
    if (result == KARST_OK) {
        result = lay_out(&file->sink, json, length, glb->data_size, error);
    }
    memory_release(&file->allocator, json);
    return result;
}

static void release_glb(mesh_file *file) {
    const glb_contents *glb = file->state;
    memory_release(&file->allocator, glb->parts);
}

const mesh_format karst_glb_format = {
    .extension = ".glb",
    .state_size = sizeof(glb_contents),
    .vertex_size = sizeof(mesh_vertex),
    .triangle_size = 3 * sizeof(uint16_t),
    .size_limit = UINT32_MAX,
    .begin = begin_glb,
    .add = add_to_glb,
    .finish = finish_glb,
    .release = release_glb,
};

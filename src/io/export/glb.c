// Binary glTF. The JSON must come first but is known last, so the data is written behind a gap.
// If the JSON outgrows the gap, the first parts move to the end to widen it. The JSON is then
// padded to fill the gap or, if that would waste much, all the data is moved up to it.
#include "base/memory.h"
#include "base/result.h"
#include "io/export/glb_json.h"
#include "io/file_error.h"

enum {
    GAP_SIZE = 1 << 16,     // The JSON of about 90 parts.
    FRAMING_SIZE = 28,      // The file's header and those of its two chunks.
    DATA_PER_PADDING = 32,  // Padding may add one part in this many to the file.
    GLB_MAGIC = 0x46546C67, // "glTF"
    JSON_CHUNK = 0x4E4F534A,
    BINARY_CHUNK = 0x004E4942,
};

typedef struct glb_state {
    glb_document document;
    glb_span *spans; // Of each part.
    uint64_t data_start, data_size;
} glb_state;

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
    glb_state *glb = file->state;
    karst_glb_document_start(&glb->document, &file->allocator);
    glb->data_start = GAP_SIZE;
    karst_sink_pad(&file->sink, 0, GAP_SIZE);
    return karst_sink_check(&file->sink, error);
}

static void write_short_indices(sink *out, const uint32_t *indices, size_t count) {
    for (size_t done = 0, some; done < count; done += some) {
        some = items_in_record(count - done, sizeof(uint16_t));
        char *at = sink_begin(out);
        for (size_t index = done; index < done + some; index++) {
            at = put_bytes(at, &(uint16_t){(uint16_t)indices[index]}, sizeof(uint16_t));
        }
        sink_end(out, at);
    }
    karst_sink_pad(out, 0, round_up_to_words(sink_position(out)));
}

static karst_result add_to_glb(mesh_file *file, const mesh_part *part, karst_error *error) {
    glb_state *glb = file->state;
    const uint64_t offset = glb->data_size;
    const size_t vertex_bytes = part->vertex_count * sizeof *part->vertices;
    const size_t index_bytes = (size_t)part->index_count * index_size_of(part);
    glb->data_size += vertex_bytes + round_up_to_words(index_bytes);
    TRY(check_size(glb->data_start + glb->data_size, error));
    if (!MEMORY_RESERVE(&file->allocator, glb->spans, (size_t)glb->document.part_count + 1)) {
        return out_of_memory(error);
    }
    glb->spans[glb->document.part_count] =
        (glb_span){(uint32_t)offset, (uint32_t)vertex_bytes, (uint32_t)index_bytes};
    karst_sink_write(&file->sink, part->vertices, vertex_bytes);
    if (index_size_of(part) == sizeof *part->indices) {
        karst_sink_write(&file->sink, part->indices, index_bytes);
    } else {
        write_short_indices(&file->sink, part->indices, part->index_count);
    }
    return karst_glb_describe_part(&glb->document, part, error);
}

// Moves the first parts to the end, until the data starts at `start` or later.
static void widen_gap(glb_state *glb, sink *out, uint64_t start) {
    const int count = glb->document.part_count;
    int moved = 0;
    while (moved < count && glb->data_start + glb->spans[moved].offset < start) {
        moved++;
    }
    const uint64_t size = moved < count ? glb->spans[moved].offset : glb->data_size;
    karst_sink_pad(out, 0, start); // For data that ends before that, and so all moves.
    karst_sink_complete(out, NULL);
    karst_sink_copy(out, out->file, glb->data_start, size);
    glb->data_start = sink_position(out) - glb->data_size;
    for (int index = 0; index < count; index++) {
        const uint64_t offset = glb->spans[index].offset + (index < moved ? glb->data_size : 0);
        glb->spans[index].offset = (uint32_t)(offset - size);
    }
}

// Moves all the data up to `start`, unless it lies only a little after that.
static karst_result narrow_gap(glb_state *glb, sink *out, uint64_t start, karst_error *error) {
    if (glb->data_start - start <= glb->data_size / DATA_PER_PADDING) {
        return check_size(glb->data_start + glb->data_size, error);
    }
    TRY(check_size(start + glb->data_size, error));
    TRY(karst_sink_complete(out, error));
    karst_sink_seek(out, start);
    karst_sink_copy(out, out->file, glb->data_start, glb->data_size);
    TRY(karst_sink_complete(out, error));
    glb->data_start = start;
    return karst_system_resize(out->file, start + glb->data_size)
               ? KARST_OK
               : system_failure(error, "write it");
}

static void write_front(const glb_state *glb, sink *out) {
    const uint32_t json_size = (uint32_t)glb->data_start - FRAMING_SIZE;
    const uint32_t file_size = (uint32_t)(glb->data_start + glb->data_size);
    const uint32_t header[] = {GLB_MAGIC, 2, file_size, json_size, JSON_CHUNK};
    const uint32_t data_header[] = {(uint32_t)glb->data_size, BINARY_CHUNK};
    karst_sink_seek(out, 0);
    karst_sink_write(out, header, sizeof header);
    for (int text = 0; text < TEXT_COUNT; text++) {
        karst_sink_write(out, glb->document.texts[text].bytes, glb->document.texts[text].length);
    }
    karst_sink_pad(out, ' ', sizeof header + json_size);
    karst_sink_write(out, data_header, sizeof data_header);
}

static uint64_t front_size(const glb_document *document) {
    return FRAMING_SIZE + round_up_to_words(karst_glb_document_length(document));
}

static karst_result finish_glb(mesh_file *file, karst_error *error) {
    glb_state *glb = file->state;
    glb_document *document = &glb->document;
    TRY(karst_glb_describe_scene(document, glb->data_size, error));
    widen_gap(glb, &file->sink,
              front_size(document) + (uint64_t)document->part_count * SPAN_TEXT_LIMIT);
    TRY(karst_glb_describe_spans(document, glb->spans, error));
    TRY(narrow_gap(glb, &file->sink, front_size(document), error));
    write_front(glb, &file->sink);
    return KARST_OK;
}

static void release_glb(mesh_file *file) {
    glb_state *glb = file->state;
    karst_glb_document_release(&glb->document);
    memory_release(&file->allocator, glb->spans);
}

const mesh_format karst_glb_format = {
    .extension = ".glb",
    .state_size = sizeof(glb_state),
    .vertex_size = sizeof(mesh_vertex),
    .triangle_size = 3 * sizeof(uint16_t),
    .size_limit = UINT32_MAX,
    .begin = begin_glb,
    .add = add_to_glb,
    .finish = finish_glb,
    .release = release_glb,
};

// Binary PLY. All vertices come before all faces, so faces wait in a scratch file until the end.
#include "base/result.h"
#include "io/export/format.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    HEADER_LIMIT = 512,
    COUNT_DIGITS = 30, // That the two counts can need between them.
    VERTEX_SIZE = 3 * sizeof(double) + 3 * sizeof(float) + 4,
    FACE_SIZE = 1 + 3 * sizeof(uint32_t),
};

typedef struct ply_state {
    sink faces;
} ply_state;

// Spaces after the comment make up for the digits that the counts lack. So the header has the same
// length before the counts are known and after.
static void write_header(mesh_file *file) {
    const int digits = snprintf(NULL, 0, "%u%" PRIu64, file->vertex_count, file->triangle_count);
    char *at = sink_begin(&file->sink, HEADER_LIMIT);
    at += snprintf(at, HEADER_LIMIT,
                   "ply\nformat binary_little_endian 1.0\n"
                   "comment Karst " KARST_VERSION "%*s\n"
                   "element vertex %u\n"
                   "property double x\nproperty double y\nproperty double z\n"
                   "property float nx\nproperty float ny\nproperty float nz\n"
                   "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                   "property uchar alpha\n"
                   "element face %" PRIu64 "\n"
                   "property list uchar int vertex_indices\n"
                   "end_header\n",
                   COUNT_DIGITS - digits, "", file->vertex_count, file->triangle_count);
    sink_end(&file->sink, at);
}

static karst_result begin_ply(mesh_file *file, karst_error *error) {
    ply_state *ply = file->state;
    ply->faces.file = -1;
    write_header(file);
    int scratch;
    TRY(karst_output_open_scratch(&file->output, &scratch, error));
    return karst_sink_start(&ply->faces, scratch, false, &file->allocator, error);
}

static void write_vertex(mesh_file *file, const mesh_vertex *vertex, karst_int3 origin) {
    const double position[3] = {origin.x + (double)vertex->position[0],
                                origin.y + (double)vertex->position[1],
                                origin.z + (double)vertex->position[2]};
    char *at = sink_begin(&file->sink, VERTEX_SIZE);
    at = put_bytes(at, position, sizeof position);
    at = put_bytes(at, vertex->normal, sizeof vertex->normal);
    for (int channel = 0; channel < 3; channel++) {
        *at++ = (char)file->colours.srgb[vertex->colour[channel]];
    }
    *at++ = (char)(vertex->colour[3] >> 8);
    sink_end(&file->sink, at);
}

static void write_face(sink *faces, const uint32_t *indices, uint32_t first_vertex) {
    char *at = sink_begin(faces, FACE_SIZE);
    *at++ = 3;
    for (int corner = 0; corner < 3; corner++) {
        const uint32_t index = first_vertex + indices[corner];
        at = put_bytes(at, &index, sizeof index);
    }
    sink_end(faces, at);
}

static karst_result add_to_ply(mesh_file *file, const mesh_part *part, karst_error *error) {
    ply_state *ply = file->state;
    for (uint32_t index = 0; index < part->vertex_count; index++) {
        write_vertex(file, &part->vertices[index], part->origin);
    }
    for (uint32_t index = 0; index < part->index_count; index += 3) {
        write_face(&ply->faces, &part->indices[index], file->vertex_count);
    }
    return karst_sink_check(&ply->faces, error);
}

static karst_result finish_ply(mesh_file *file, karst_error *error) {
    ply_state *ply = file->state;
    TRY(karst_sink_complete(&ply->faces, error));
    karst_sink_copy(&file->sink, sink_position(&file->sink), ply->faces.file, 0,
                    sink_position(&ply->faces));
    karst_sink_seek(&file->sink, 0);
    write_header(file);
    return KARST_OK;
}

static void release_ply(mesh_file *file) {
    ply_state *ply = file->state;
    karst_sink_release(&ply->faces, &file->allocator);
    if (ply->faces.file >= 0) {
        karst_system_close(ply->faces.file);
    }
}

const mesh_format karst_ply_format = {
    .extension = ".ply",
    .state_size = sizeof(ply_state),
    .vertex_size = VERTEX_SIZE,
    .triangle_size = FACE_SIZE,
    .size_limit = UINT64_MAX,
    .begin = begin_ply,
    .add = add_to_ply,
    .finish = finish_ply,
    .release = release_ply,
};

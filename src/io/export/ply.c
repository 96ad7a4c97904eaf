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
    char *at = sink_begin(&file->sink);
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

static char *put_vertex(char *at, const mesh_vertex *vertex, karst_int3 origin,
                        const colour_tables *colours) {
    at = put_bytes(at, &(double){origin.x + (double)vertex->position[0]}, sizeof(double));
    at = put_bytes(at, &(double){origin.y + (double)vertex->position[1]}, sizeof(double));
    at = put_bytes(at, &(double){origin.z + (double)vertex->position[2]}, sizeof(double));
    at = put_bytes(at, vertex->normal, sizeof vertex->normal);
    for (int channel = 0; channel < 3; channel++) {
        *at++ = (char)colours->srgb[vertex->colour[channel]];
    }
    *at++ = (char)(vertex->colour[3] >> 8);
    return at;
}

static void write_vertices(mesh_file *file, const mesh_vertex *vertices, size_t count,
                           karst_int3 origin) {
    for (size_t done = 0, some; done < count; done += some) {
        some = items_in_record(count - done, VERTEX_SIZE);
        char *at = sink_begin(&file->sink);
        for (size_t index = done; index < done + some; index++) {
            at = put_vertex(at, &vertices[index], origin, &file->colours);
        }
        sink_end(&file->sink, at);
    }
}

static void write_faces(sink *faces, const uint32_t *indices, size_t count, uint32_t first_vertex) {
    for (size_t done = 0, some; done < count; done += some) {
        some = items_in_record(count - done, FACE_SIZE);
        char *at = sink_begin(faces);
        for (size_t face = done; face < done + some; face++) {
            *at++ = 3;
            for (size_t corner = 0; corner < 3; corner++) {
                const uint32_t index = first_vertex + indices[3 * face + corner];
                at = put_bytes(at, &index, sizeof index);
            }
        }
        sink_end(faces, at);
    }
}

static karst_result add_to_ply(mesh_file *file, const mesh_part *part, karst_error *error) {
    ply_state *ply = file->state;
    write_vertices(file, part->vertices, part->vertex_count, part->origin);
    write_faces(&ply->faces, part->indices, part->index_count / 3, file->vertex_count);
    return karst_sink_check(&ply->faces, error);
}

static karst_result finish_ply(mesh_file *file, karst_error *error) {
    ply_state *ply = file->state;
    TRY(karst_sink_complete(&ply->faces, error));
    karst_sink_copy(&file->sink, ply->faces.file, 0, sink_position(&ply->faces));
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

// The streaming mesh writer: checks what it is given, and hands it to a format.
#include "karst/export.h"

#include "base/memory.h"
#include "base/result.h"
#include "io/export/vertices.h"
#include "io/file_error.h"

#include <stdio.h>
#include <strings.h>

#define GIGABYTE ((double)(1 << 30))

enum { LAYER_COUNT = 2 }; // Blocks and ground.

struct karst_export {
    const mesh_format *format;
    tint_tables tints;
    mesh_vertex *vertices[LAYER_COUNT]; // Of the parts in hand.
    karst_error failure;                // Once its code is set, the file is beyond saving.
    char path[PATH_BYTES];              // As the caller gave it, for messages.
    bool has_begun;
    mesh_file file;
};

static const mesh_format *const formats[] = {
    [KARST_FORMAT_GLB] = &karst_glb_format,
    [KARST_FORMAT_OBJ] = &karst_obj_format,
    [KARST_FORMAT_PLY] = &karst_ply_format,
};

karst_mesh_format karst_mesh_format_of(const char *path) {
    const char *extension = path ? strrchr(path, '.') : NULL;
    for (size_t format = KARST_FORMAT_GLB; extension && format < COUNT_OF(formats); format++) {
        if (strcasecmp(extension, formats[format]->extension) == 0) {
            return (karst_mesh_format)format;
        }
    }
    return KARST_FORMAT_UNKNOWN;
}

karst_export_desc karst_export_defaults(void) {
    return (karst_export_desc){.occlusion_strength = 1.0F};
}

static void free_writer(karst_export *writer) {
    const karst_allocator *allocator = &writer->file.allocator;
    memory_release(allocator, writer->file.state);
    for (size_t layer = 0; layer < LAYER_COUNT; layer++) {
        memory_release(allocator, writer->vertices[layer]);
    }
    memory_release(allocator, writer);
}

static karst_export *new_writer(const char *path, const mesh_format *format,
                                const karst_export_desc *desc) {
    karst_export *writer = memory_allocate_zeroed(&desc->allocator, sizeof *writer);
    if (!writer) {
        return NULL;
    }
    writer->format = format;
    (void)snprintf(writer->path, sizeof writer->path, "%s", path);
    karst_colour_tables_fill(&writer->file.colours);
    fill_tints(&writer->tints, desc->palette, desc->bake_light, desc->occlusion_strength);
    writer->file.allocator = desc->allocator;
    writer->file.state = memory_allocate_zeroed(&desc->allocator, format->state_size);
    if (!writer->file.state) {
        free_writer(writer);
        return NULL;
    }
    return writer;
}

// Ends all use of the file, which is then committed or discarded.
static void stop_writing(karst_export *writer) {
    karst_sink_release(&writer->file.sink, &writer->file.allocator);
    if (writer->has_begun) {
        writer->format->release(&writer->file);
    }
}

static karst_result begin_writing(karst_export *writer, bool use_thread, karst_error *error) {
    mesh_file *file = &writer->file;
    TRY(karst_sink_start(&file->sink, file->output.file, use_thread, &file->allocator, error));
    writer->has_begun = true;
    return writer->format->begin(file, error);
}

static karst_result open_writer(const char *path, const karst_export_desc *desc,
                                karst_export **opened, karst_error *error) {
    const mesh_format *format = formats[karst_mesh_format_of(path)];
    REQUIRE(format, error, "the name of a mesh file must end in .glb, .obj or .ply");
    karst_export *writer = new_writer(path, format, desc);
    if (!writer) {
        return out_of_memory(error);
    }
    karst_result result = karst_output_open(&writer->file.output, path, error);
    if (result < 0) {
        free_writer(writer);
        return result;
    }
    result = begin_writing(writer, desc->use_thread, error);
    if (result < 0) {
        karst_export_abandon(writer);
        return result;
    }
    *opened = writer;
    return KARST_OK;
}

karst_result karst_export_open(const char *path, const karst_export_desc *desc,
                               karst_export **writer, karst_error *error) {
    REQUIRE(writer, error, "the place for the writer is NULL");
    *writer = NULL;
    REQUIRE(path, error, "the path is NULL");
    const karst_export_desc settings = desc ? *desc : karst_export_defaults();
    REQUIRE(settings.occlusion_strength >= 0 && settings.occlusion_strength <= 1, error,
            "occlusion_strength must be from 0 to 1");
    TRY(check_allocator(&settings.allocator, error));
    return about_file(open_writer(path, &settings, writer, error), path, error);
}

static karst_result check_room(const karst_export *writer, double vertices, double triangles,
                               karst_error *error) {
    const mesh_format *format = writer->format;
    if (vertices > KARST_EXPORT_VERTEX_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "the mesh would have some %.0f million vertices, past the limit of %d: export "
                    "less",
                    vertices / 1e6, KARST_EXPORT_VERTEX_LIMIT);
    }
    const double size = vertices * format->vertex_size + triangles * format->triangle_size;
    if (size > (double)format->size_limit) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "the mesh would take at least %.1f GB, past the %.0f GB that a %s can hold: "
                    "export less, or use .ply",
                    size / GIGABYTE, (double)format->size_limit / GIGABYTE, format->extension);
    }
    const double space = (double)karst_system_free_space(writer->file.output.file);
    if (size > space) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "the mesh would take at least %.1f GB, but its disk has %.1f GB free",
                    size / GIGABYTE, space / GIGABYTE);
    }
    return KARST_OK;
}

karst_result karst_export_check_room(const karst_export *writer, uint64_t vertices,
                                     uint64_t triangles, karst_error *error) {
    REQUIRE(writer, error, "the writer is NULL");
    return about_file(check_room(writer, (double)vertices, (double)triangles, error), writer->path,
                      error);
}

static karst_result check_indices(const mesh_part *part, karst_error *error) {
    REQUIRE(part->index_count % 3 == 0, error, "%u indices do not make whole triangles",
            part->index_count);
    const karst_clear_counts clear = part->clear;
    REQUIRE(clear.cut_out % 3 == 0 && clear.translucent % 3 == 0 &&
                (uint64_t)clear.cut_out + clear.translucent <= part->index_count,
            error, "%u cut-out and %u translucent indices are not whole triangles among %u",
            clear.cut_out, clear.translucent, part->index_count);
    uint32_t strays = 0;
    for (size_t index = 0; index < part->index_count; index++) {
        strays += part->indices[index] >= part->vertex_count;
    }
    REQUIRE(strays == 0, error, "an index is past the chunk's %u vertices", part->vertex_count);
    return KARST_OK;
}

static karst_result add_part(karst_export *writer, const mesh_part *part, karst_error *error) {
    mesh_file *file = &writer->file;
    if (part->vertex_count > KARST_EXPORT_VERTEX_LIMIT - file->vertex_count) {
        return FAIL(error, KARST_ERROR_LIMIT, "the mesh has more than %d vertices",
                    KARST_EXPORT_VERTEX_LIMIT);
    }
    TRY(writer->format->add(file, part, error));
    file->vertex_count += part->vertex_count;
    file->triangle_count += part->index_count / 3;
    return karst_sink_check(&file->sink, error);
}

// One layer's triangles as the caller gave them. The part lacks its vertices, and has no indices if
// the layer is absent.
typedef struct given_part {
    mesh_part part;
    const void *vertices;
    vertex_converter *convert;
} given_part;

static karst_result check_and_convert(karst_export *writer, given_part *given, size_t layer,
                                      karst_error *error) {
    mesh_part *part = &given->part;
    REQUIRE(given->vertices && part->indices, error, "the vertices or indices are NULL");
    if (!MEMORY_RESERVE(&writer->file.allocator, writer->vertices[layer], part->vertex_count)) {
        return out_of_memory(error);
    }
    part->vertices = writer->vertices[layer];
    TRY(given->convert(given->vertices, part->vertex_count, &writer->tints, writer->vertices[layer],
                       error));
    return check_indices(part, error);
}

static karst_result convert_and_add(karst_export *writer, given_part given[LAYER_COUNT],
                                    karst_error *error) {
    for (size_t i = 0; i < LAYER_COUNT; i++) {
        TRY(given[i].part.index_count ? check_and_convert(writer, &given[i], i, error) : KARST_OK);
    }
    for (size_t i = 0; i < LAYER_COUNT; i++) {
        TRY(given[i].part.index_count ? add_part(writer, &given[i].part, error) : KARST_OK);
    }
    return KARST_OK;
}

static karst_result report(const karst_export *writer, const karst_error *outcome,
                           karst_error *error) {
    if (outcome->code < 0 && error) {
        *error = *outcome;
    }
    return about_file(outcome->code, writer->path, error);
}

static karst_result add(karst_export *writer, given_part blocks, given_part ground,
                        karst_error *error) {
    karst_error outcome = writer->failure;
    // Arguments are checked before anything is written, so only other failures spoil the file.
    if (outcome.code == KARST_OK &&
        convert_and_add(writer, (given_part[]){blocks, ground}, &outcome) != KARST_ERROR_ARGUMENT) {
        writer->failure = outcome;
    }
    return report(writer, &outcome, error);
}

static given_part given_blocks(const karst_block_triangles *triangles, karst_int3 origin,
                               part_name name) {
    const mesh_part part = {origin,
                            NULL,
                            triangles->indices,
                            triangles->vertex_count,
                            triangles->index_count,
                            name,
                            triangles->clear};
    return (given_part){part, triangles->vertices, karst_convert_block_vertices};
}

static given_part given_ground(const karst_smooth_triangles *triangles, karst_int3 origin,
                               part_name name) {
    const mesh_part part = {
        origin, NULL, triangles->indices, triangles->vertex_count, triangles->index_count,
        name,   {0}};
    return (given_part){part, triangles->vertices, karst_convert_smooth_vertices};
}

karst_result karst_export_add_triangles(karst_export *writer, const karst_block_triangles *blocks,
                                        const karst_smooth_triangles *ground, karst_int3 origin,
                                        karst_error *error) {
    REQUIRE(writer && (blocks || ground), error, "the writer or the triangles are NULL");
    const given_part absent = {0};
    return add(writer, blocks ? given_blocks(blocks, origin, (part_name){""}) : absent,
               ground ? given_ground(ground, origin, (part_name){""}) : absent, error);
}

static part_name name_of(const char *layer, karst_chunk_id id) {
    static const char *const parts[1 + KARST_SIDE_COUNT] = {
        "", " seam -X", " seam +X", " seam -Y", " seam +Y", " seam -Z", " seam +Z"};
    part_name name;
    (void)snprintf(name.text, sizeof name.text, "%s L%d %d,%d,%d%s", layer, id.level, id.x, id.y,
                   id.z, parts[id.part]);
    return name;
}

karst_result karst_export_add_event(karst_export *writer, const karst_event *event,
                                    karst_error *error) {
    REQUIRE(writer && event, error, "the writer or the event is NULL");
    REQUIRE(event->kind != KARST_EVENT_REMOVE, error,
            "a file cannot take a mesh back: export from a world whose meshes are final");
    const karst_chunk_id id = event->chunk;
    REQUIRE(id.level >= 0 && id.level <= KARST_LEVEL_LIMIT && id.part >= 0 &&
                id.part <= KARST_SIDE_COUNT,
            error, "the chunk's level or part is out of range");
    return add(writer, given_blocks(&event->triangles, event->origin, name_of("blocks", id)),
               given_ground(&event->smooth, event->origin, name_of("ground", id)), error);
}

static karst_result write_ending(karst_export *writer, karst_error *error) {
    mesh_file *file = &writer->file;
    REQUIRE(file->triangle_count > 0, error, "there is nothing to export: no face is visible");
    if (writer->format->finish) {
        TRY(writer->format->finish(file, error));
    }
    return karst_sink_complete(&file->sink, error);
}

karst_result karst_export_finish(karst_export *writer, karst_error *error) {
    REQUIRE(writer, error, "the writer is NULL");
    const bool is_whole =
        writer->failure.code == KARST_OK && write_ending(writer, &writer->failure) == KARST_OK;
    stop_writing(writer);
    if (is_whole) {
        karst_output_commit(&writer->file.output, &writer->failure);
    } else {
        karst_output_discard(&writer->file.output);
    }
    const karst_result result = report(writer, &writer->failure, error);
    free_writer(writer);
    return result;
}

void karst_export_abandon(karst_export *writer) {
    if (writer) {
        stop_writing(writer);
        karst_output_discard(&writer->file.output);
        free_writer(writer);
    }
}

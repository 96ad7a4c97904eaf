#include "meshes.h"

#include <stdlib.h>
#include <string.h>

enum { EVENTS_PER_FRAME = 16 };

static GLuint upload(GLenum target, const void *items, size_t count, size_t item_size) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)(count * item_size), items, GL_STATIC_DRAW);
    return buffer;
}

array upload_array(GLenum format, const void *items, size_t count, size_t item_size) {
    array made = {0};
    GLint limit; // OpenGL promises 65,536, and desktop drivers give millions.
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &limit);
    if (count > (size_t)limit) {
        quit("a mesh is too large for a buffer texture");
    }
    if (items && count > 0) {
        made.buffer = upload(GL_TEXTURE_BUFFER, items, count, item_size);
        glGenTextures(1, &made.texture);
        glBindTexture(GL_TEXTURE_BUFFER, made.texture);
        glTexBuffer(GL_TEXTURE_BUFFER, format, made.buffer);
    }
    return made;
}

static void attribute(GLuint location, GLint size, GLenum type, bool normalised, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, size, type, normalised, sizeof(karst_block_vertex),
                          (const void *)offset); // NOLINT(performance-no-int-to-ptr)
}

static void upload_triangles(mesh *to, const karst_block_triangles *from) {
    glGenVertexArrays(1, &to->layout);
    glBindVertexArray(to->layout);
    to->vertices =
        upload(GL_ARRAY_BUFFER, from->vertices, from->vertex_count, sizeof *from->vertices);
    to->indices =
        upload(GL_ELEMENT_ARRAY_BUFFER, from->indices, from->index_count, sizeof *from->indices);
    attribute(0, 3, GL_FLOAT, false, offsetof(karst_block_vertex, position));
    attribute(1, 4, GL_UNSIGNED_BYTE, true, offsetof(karst_block_vertex, colour));
    attribute(2, 4, GL_UNSIGNED_BYTE, false, offsetof(karst_block_vertex, block));
    attribute(3, 4, GL_UNSIGNED_BYTE, false, offsetof(karst_block_vertex, lamps));
    for (int32_t pass = 0; pass < KARST_PASS_COUNT; pass++) {
        to->index_ranges[pass] = karst_index_range(from, pass);
    }
}

// An event has near quads or far ones, never both.
static void upload_quads(mesh *to, const karst_quad_mesh *near, const karst_far_mesh *far) {
    const bool is_far = far->quad_count > 0;
    to->far_level = is_far ? far->level : -1;
    to->arrays[QUADS] = is_far ? upload_array(GL_RG32UI, far->quads, far->quad_count, 8)
                               : upload_array(GL_RG32UI, near->quads, near->quad_count, 8);
    to->arrays[FACES] = upload_array(GL_R32UI, near->faces, near->face_count, 4);
    to->arrays[LAMPS] = upload_array(GL_RGBA16UI, near->lamps, near->face_count, 8);
    for (int32_t pass = 0; pass < KARST_PASS_COUNT; pass++) {
        for (int32_t side = 0; side < KARST_SIDE_COUNT; side++) {
            to->quad_ranges[pass][side] =
                is_far ? karst_far_range(far, side, pass) : karst_quad_range(near, side, pass);
        }
    }
}

// A game would look it up in a hash map. The whole id is the key.
static void drop(mesh_list *meshes, karst_chunk_id id) {
    for (size_t i = 0; i < meshes->count; i++) {
        mesh *old = &meshes->items[i];
        if (memcmp(&old->id, &id, sizeof id) == 0) {
            glDeleteVertexArrays(1, &old->layout);
            glDeleteBuffers(2, (GLuint[]){old->vertices, old->indices});
            for (int k = 0; k < ARRAY_COUNT; k++) {
                glDeleteTextures(1, &old->arrays[k].texture);
                glDeleteBuffers(1, &old->arrays[k].buffer);
            }
            *old = meshes->items[--meshes->count];
            return;
        }
    }
}

void apply_event(mesh_list *meshes, const karst_event *event) {
    if (event->kind == KARST_EVENT_MESH || event->kind == KARST_EVENT_REMOVE) {
        drop(meshes, event->chunk);
    }
    if (event->kind == KARST_EVENT_MESH) {
        mesh *items = realloc(meshes->items, (meshes->count + 1) * sizeof *items);
        if (!items) {
            quit("out of memory");
        }
        meshes->items = items;
        mesh *added = &items[meshes->count++];
        *added = (mesh){.id = event->chunk, .origin = event->origin};
        upload_triangles(added, &event->triangles);
        upload_quads(added, &event->packed, &event->far_blocks);
    }
}

void take_events(mesh_list *meshes, karst_world *world) {
    // Stopping only between batches means that no frame shows a crack, or two levels at once.
    karst_event event = {0};
    for (int taken = 0;
         (taken < EVENTS_PER_FRAME || event.batch_continues) && karst_world_poll(world, &event);
         taken++) {
        apply_event(meshes, &event);
    }
}

// Copying all that an event points to into one block.
#include "base/memory.h"
#include "world/events.h"

// Lays arrays end to end. With no `data`, it only adds up their sizes.
typedef struct packer {
    char *data;
    size_t size;
} packer;

static const void *pack(packer *to, const void *items, size_t count, size_t item_size) {
    if (!items || count == 0) {
        return NULL;
    }
    const void *copy = to->data ? memcpy(to->data + to->size, items, count * item_size) : items;
    to->size += count * item_size;
    return copy;
}

#define PACK(to, array, count) ((array) = pack((to), (array), (count), sizeof *(array)))

// Points an event to copies of its arrays. The widest items go first, which keeps all aligned.
static size_t pack_event(karst_event *event, void *data) {
    packer to = {data, 0};
    PACK(&to, event->packed.lamps, event->packed.face_count);
    PACK(&to, event->triangles.vertices, event->triangles.vertex_count);
    PACK(&to, event->smooth.vertices, event->smooth.vertex_count);
    PACK(&to, event->packed.quads, event->packed.quad_count);
    PACK(&to, event->far_blocks.quads, event->far_blocks.quad_count);
    PACK(&to, event->packed.faces, event->packed.face_count);
    PACK(&to, event->triangles.indices, event->triangles.index_count);
    PACK(&to, event->smooth.indices, event->smooth.index_count);
    PACK(&to, event->ground.samples, KARST_GROUND_VOLUME);
    PACK(&to, event->ground.light.lamps, KARST_LIGHT_VOLUME);
    PACK(&to, event->ground.light.sun, KARST_LIGHT_VOLUME);
    return to.size;
}

static uint32_t count_triangles(const karst_event *event) {
    const uint32_t plain = event->triangles.index_count / 3;
    return (plain ? plain : (event->packed.quad_count + event->far_blocks.quad_count) * 2) +
           event->smooth.index_count / 3;
}

chunk_mesh *karst_chunk_mesh_create(const karst_allocator *allocator, const karst_event *event) {
    chunk_mesh *mesh = memory_allocate(allocator, sizeof *mesh);
    if (!mesh) {
        return NULL;
    }
    *mesh = (chunk_mesh){.showing.mesh = mesh,
                         .removal.mesh = mesh,
                         .event = *event,
                         .triangles = count_triangles(event)};
    mesh->bytes = pack_event(&mesh->event, NULL);
    mesh->data = memory_allocate(allocator, mesh->bytes);
    if (!mesh->data) {
        memory_release(allocator, mesh);
        return NULL;
    }
    pack_event(&mesh->event, mesh->data);
    return mesh;
}

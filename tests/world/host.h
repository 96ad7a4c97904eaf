// A game as the world sees one: it keeps the meshes that events give it, and checks their sense.
#ifndef WORLD_HOST_H
#define WORLD_HOST_H

#include "support/test.h"

enum { HOST_MESH_LIMIT = 4096 };

typedef struct shown_mesh {
    karst_int3 origin;
    uint64_t hash; // Of every byte of its meshes.
} shown_mesh;

typedef struct host {
    karst_world *world;
    karst_viewer_id viewer;
    shown_mesh meshes[HOST_MESH_LIMIT]; // In the order they came, until one is removed.
    size_t mesh_count;
    size_t removals, replacements;
    void (*inspect)(void *context, const karst_event *event); // Sees each new mesh, if set.
    void *context;
} host;

uint64_t hash_words(uint64_t hash, const void *words, size_t size);
uint64_t hash_meshes(const karst_event *event);

host *host_create(const karst_world_desc *desc, karst_vec3 position);
void host_destroy(host *game);

void host_take(host *game, const karst_event *event);
void host_move(host *game, karst_vec3 position);

// One update, taking every event.
void host_frame(host *game);

// Takes events until the world has nothing left to do, or fails.
karst_result host_wait(host *game);
void host_settle(host *game);

// NULL if no mesh is shown there.
const shown_mesh *host_find(const host *game, karst_int3 origin);

// The same for the same meshes in any order, and after moving them all by `-shift`.
uint64_t host_hash(const host *game, karst_int3 shift);

// Both must be loaded.
karst_block host_block(const host *game, int32_t x, int32_t y, int32_t z);
int host_sun(const host *game, int32_t x, int32_t y, int32_t z);

#endif

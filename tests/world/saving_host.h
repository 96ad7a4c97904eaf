// A game on a plain of stone, with a store in memory.
#ifndef WORLD_SAVING_HOST_H
#define WORLD_SAVING_HOST_H

#include "world/host.h"
#include "world/memory_store.h"
#include "world/record.h"
#include "world/scene.h"

#include <time.h>

static const karst_vec3 home = {0, 0, 0}, abroad = {50000, 0, 0};

static inline karst_world_desc stored_plain(memory_store *store) {
    static scene plain = {.ground = 0};
    karst_world_desc desc = scene_world(&plain, true);
    desc.view_distance = desc.query_distance = 20;
    desc.store = store_of(store);
    return desc;
}

static inline host *open_at(memory_store *store, karst_vec3 position) {
    const karst_world_desc desc = stored_plain(store);
    host *game = host_create(&desc, position);
    host_settle(game);
    return game;
}

static inline void set(host *game, int32_t x, int32_t y, int32_t z, karst_block block) {
    assert_true(karst_world_set_block(game->world, (karst_int3){x, y, z}, block, NULL) >= 0);
}

static inline void visit(host *game, karst_vec3 position) {
    host_move(game, position);
    host_settle(game);
}

static inline uint32_t number_in(const karst_world *world, const char *name) {
    uint32_t number = 0;
    assert_ok(karst_world_get_blob(world, name, &number, sizeof number, &(size_t){0}, NULL));
    return number;
}

static inline bool is_set_in(const karst_world *world, karst_int3 voxel, uint8_t *record) {
    static karst_block blocks[KARST_CHUNK_VOLUME];
    size_t size;
    record_parts parts;
    assert_ok(karst_world_encode_chunk(world, karst_chunk_at(voxel), record, &size, NULL));
    const karst_int3 cell = cell_of(voxel);
    return karst_record_split(record, size, &parts) &&
           karst_record_decode(&parts, LAYER_BLOCKS, blocks, KARST_SIMD_BEST) &&
           blocks[karst_chunk_index(cell.x, cell.y, cell.z)] == KARST_BRICK;
}

static inline void update_until(host *game, karst_result status) {
    while (karst_world_save_status(game->world, NULL) != status) {
        host_frame(game);
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
}

#endif

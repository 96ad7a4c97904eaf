#include "world/host.h"

uint64_t hash_words(uint64_t hash, const void *words, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        hash ^= word;
        hash = random_bits(&hash);
    }
    return hash;
}

#define HASH_ARRAY(hash, array, count) hash_words((hash), (array), (count) * sizeof *(array))

uint64_t hash_meshes(const karst_event *event) {
    uint64_t hash = HASH_ARRAY(0, event->packed.quads, event->packed.quad_count);
    hash = HASH_ARRAY(hash, event->packed.faces, event->packed.face_count);
    hash = HASH_ARRAY(hash, event->far_blocks.quads, event->far_blocks.quad_count);
    hash =
        HASH_ARRAY(hash, event->packed.lamps, event->packed.lamps ? event->packed.face_count : 0);
    hash = HASH_ARRAY(hash, event->triangles.vertices, event->triangles.vertex_count);
    hash = HASH_ARRAY(hash, event->triangles.indices, event->triangles.index_count);
    hash = HASH_ARRAY(hash, event->smooth.vertices, event->smooth.vertex_count);
    return HASH_ARRAY(hash, event->smooth.indices, event->smooth.index_count);
}

host *host_create(const karst_world_desc *desc, karst_vec3 position) {
    host *game = test_memory(sizeof *game);
    assert_ok(karst_world_create(desc, &game->world, NULL));
    assert_ok(karst_world_add_viewer(game->world, position, &game->viewer, NULL));
    return game;
}

void host_destroy(host *game) {
    karst_world_destroy(game->world);
    free(game);
}

const shown_mesh *host_find(const host *game, karst_int3 origin) {
    for (size_t i = 0; i < game->mesh_count; i++) {
        if (!memcmp(&game->meshes[i].origin, &origin, sizeof origin)) {
            return &game->meshes[i];
        }
    }
    return NULL;
}

void host_take(host *game, const karst_event *event) {
    assert_int_equal(event->origin.x, event->chunk.x * KARST_CHUNK_SIZE);
    assert_int_equal(event->origin.y, event->chunk.y * KARST_CHUNK_SIZE);
    assert_int_equal(event->origin.z, event->chunk.z * KARST_CHUNK_SIZE);
    const shown_mesh *shown = host_find(game, event->origin);
    if (event->kind == KARST_EVENT_REMOVE) {
        assert_non_null(shown);
        game->meshes[shown - game->meshes] = game->meshes[--game->mesh_count];
        game->removals++;
        return;
    }
    assert_int_equal(event->kind, KARST_EVENT_MESH);
    if (shown) {
        game->meshes[shown - game->meshes] = game->meshes[--game->mesh_count];
        game->replacements++;
    }
    assert_true(event->packed.quad_count > 0 || event->triangles.index_count > 0 ||
                event->smooth.index_count > 0 || event->ground.samples);
    assert_true(game->mesh_count < HOST_MESH_LIMIT);
    game->meshes[game->mesh_count++] = (shown_mesh){event->origin, hash_meshes(event)};
    if (game->inspect) {
        game->inspect(game->context, event);
    }
}

void host_move(host *game, karst_vec3 position) {
    assert_ok(karst_world_move_viewer(game->world, game->viewer, position, NULL));
}

void host_frame(host *game) {
    assert_ok(karst_world_update(game->world, NULL));
    for (karst_event event; karst_world_poll(game->world, &event);) {
        host_take(game, &event);
    }
}

karst_result host_wait(host *game) {
    karst_event event;
    karst_result result;
    while ((result = karst_world_wait(game->world, &event, NULL)) == KARST_OK) {
        host_take(game, &event);
    }
    return result;
}

void host_settle(host *game) {
    assert_int_equal(host_wait(game), KARST_DONE);
    assert_int_equal(karst_world_get_stats(game->world).meshes, game->mesh_count);
}

uint64_t host_hash(const host *game, karst_int3 shift) {
    uint64_t sum = 0;
    for (size_t i = 0; i < game->mesh_count; i++) {
        const karst_int3 origin = game->meshes[i].origin;
        const karst_int3 moved = {origin.x - shift.x, origin.y - shift.y, origin.z - shift.z};
        sum += hash_words(game->meshes[i].hash, &moved, sizeof moved);
    }
    return sum;
}

karst_block host_block(const host *game, int32_t x, int32_t y, int32_t z) {
    karst_block block = 0;
    assert_ok(karst_world_get_block(game->world, (karst_int3){x, y, z}, &block, NULL));
    return block;
}

int host_sun(const host *game, int32_t x, int32_t y, int32_t z) {
    karst_light_levels light = {0};
    assert_ok(karst_world_get_light(game->world, (karst_int3){x, y, z}, &light, NULL));
    return light.sun;
}

// A server edits at random, and clients that join at any time end up with the same world.
#include "karst/network.h"

#include "voxel/editing.h"
#include "world/host.h"

#include <math.h>

enum { CHUNK_LIMIT = 64, CLIENT_LIMIT = 3, ACTIONS_PER_CLIENT = 24 };

typedef struct chunk_list {
    karst_int3 chunks[CHUNK_LIMIT];
    size_t count;
} chunk_list;

typedef struct client {
    host *game;
    chunk_list owed;
} client;

typedef struct session {
    karst_world_desc desc;
    host *server;
    client clients[CLIENT_LIMIT];
    size_t client_count;
    uint64_t seed;
    size_t replayed, sent_early; // Chunks: for an undo or a redo, and ahead of an edit.
    uint8_t bytes[KARST_CHUNK_BYTES_LIMIT];
} session;

static void send_chunk(session *all, client *to, karst_int3 chunk) {
    size_t size;
    assert_ok(karst_world_finish_edits(all->server->world, NULL));
    assert_ok(karst_world_encode_chunk(all->server->world, chunk, all->bytes, &size, NULL));
    assert_true(karst_world_apply_chunk(to->game->world, all->bytes, size, NULL) >= 0);
}

static void send_owed(session *all, client *to, size_t index) {
    send_chunk(all, to, to->owed.chunks[index]);
    to->owed.chunks[index] = to->owed.chunks[--to->owed.count];
}

static void send_owed_in(session *all, client *to, karst_box box) {
    for (size_t i = to->owed.count; i-- > 0;) {
        if (box_holds(chunks_of_box(box), to->owed.chunks[i])) {
            send_owed(all, to, i);
        }
    }
}

// The first is there from the start, the second takes all chunks at once, and the third by and by.
static void join(session *all) {
    client *joiner = &all->clients[all->client_count++];
    karst_world_desc desc = all->desc;
    desc.threads = all->client_count == 2 ? 2 : 0;
    joiner->game = host_create(&desc, (karst_vec3){0});
    assert_ok(karst_world_finish_edits(all->server->world, NULL));
    assert_ok(karst_world_list_edited(all->server->world, desc.map, joiner->owed.chunks,
                                      CHUNK_LIMIT, &joiner->owed.count, NULL));
    assert_in_range(joiner->owed.count, all->client_count > 1, CHUNK_LIMIT);
    if (all->client_count == 2) {
        send_owed_in(all, joiner, desc.map);
    }
}

// Most lie by the corner of a chunk.
static random_edit *invent_edit(session *all) {
    const karst_box corner = box_grown(box_of_voxel((karst_int3){0}), 8);
    const karst_box area = random_between(&all->seed, 0, 2) ? corner : all->desc.map;
    const karst_int3 at = random_voxel_in(box_intersection(area, all->desc.map), &all->seed);
    const karst_edit_kind kind = random_between(&all->seed, 0, KARST_EDIT_PAINT);
    random_edit *made = random_edit_create(kind ? kind : KARST_EDIT_FILL, at,
                                           karst_default_blocks()->count, &all->seed);
    if (!kind) {
        made->edit = karst_edit_fill(karst_shape_voxels(box_of_voxel(at)), KARST_RED_LAMP);
    }
    return made;
}

// The server applies the edit itself, so that the bytes must mean just the same.
static void edit_everywhere(session *all) {
    random_edit *made = invent_edit(all);
    karst_world *server = all->server->world;
    uint8_t bytes[1 << 14];
    size_t size;
    karst_edit_info info;
    assert_ok(karst_world_encode_edit(server, &made->edit, bytes, sizeof bytes, &size, NULL));
    assert_ok(karst_world_inspect_edit(server, bytes, size, &info, NULL));
    for (client *each = all->clients; each < all->clients + all->client_count; each++) {
        const size_t owed = each->owed.count;
        send_owed_in(all, each, info.bounds);
        all->sent_early += owed - each->owed.count;
        assert_true(karst_world_apply_edit(each->game->world, bytes, size, 64, NULL, NULL) >= 0);
    }
    assert_true(karst_world_edit(server, &made->edit, NULL, NULL) >= 0);
    random_edit_destroy(made);
}

static void replay_everywhere(session *all, bool forward) {
    karst_world *server = all->server->world;
    chunk_list step;
    assert_ok(karst_world_finish_edits(server, NULL));
    assert_ok((forward ? karst_world_list_redo : karst_world_list_undo)(
        server, step.chunks, CHUNK_LIMIT, &step.count, NULL));
    const karst_result result = (forward ? karst_world_redo : karst_world_undo)(server, NULL);
    assert_true(result >= 0 && (result == KARST_DONE) == (step.count == 0));
    for (size_t i = 0; i < step.count * all->client_count; i++) {
        send_chunk(all, &all->clients[i / step.count], step.chunks[i % step.count]);
    }
    all->replayed += step.count;
}

static void act(session *all) {
    const int32_t choice = random_between(&all->seed, 0, 9);
    if (choice < 2) {
        replay_everywhere(all, false);
        if (choice == 1) {
            replay_everywhere(all, true);
        }
        return;
    }
    karst_world_begin_group(all->server->world);
    for (int32_t left = choice == 2 ? 3 : 1; left > 0; left--) {
        edit_everywhere(all);
    }
    karst_world_end_group(all->server->world);
}

// Each world goes at its own pace, so that an edit is queued in one and not in another.
static void pass_time(session *all) {
    const size_t which = (size_t)random_between(&all->seed, 0, CLIENT_LIMIT);
    host_frame(which < all->client_count ? all->clients[which].game : all->server);
    client *latest = &all->clients[all->client_count - 1];
    if (latest->owed.count > 0 && which == 0) {
        send_owed(all, latest, random_bits(&all->seed) % latest->owed.count);
    }
}

typedef struct voxel_state {
    karst_block block;
    karst_ground ground;
    karst_light_levels light;
} voxel_state;

static uint64_t state_at(const karst_world *world, karst_int3 at) {
    voxel_state found = {0};
    if (karst_world_get_block(world, at, &found.block, NULL) != KARST_OK ||
        karst_world_get_ground(world, at, &found.ground, NULL) != KARST_OK ||
        karst_world_get_light(world, at, &found.light, NULL) != KARST_OK) {
        fail_msg("(%d, %d, %d) is not loaded", at.x, at.y, at.z);
    }
    return (uint64_t)found.block << 40 | (uint64_t)found.ground << 24 |
           (uint64_t)found.light.sun << 16 | found.light.lamps;
}

static void assert_same(host *server, host *replica, karst_box map) {
    host_settle(server);
    host_settle(replica);
    FOR_EACH_IN_BOX (at, map) {
        const uint64_t expected = state_at(server->world, at), found = state_at(replica->world, at);
        if (found != expected) {
            fail_msg("(%d, %d, %d) has block, ground and light %012llx, not %012llx", at.x, at.y,
                     at.z, (unsigned long long)found, (unsigned long long)expected);
        }
    }
    assert_true(server->mesh_count > 0);
    assert_int_equal(host_hash(replica, (karst_int3){0}), host_hash(server, (karst_int3){0}));
}

static void play_session(karst_generator generator, karst_box map, uint64_t seed) {
    session *all = test_memory(sizeof *all);
    all->seed = seed;
    all->desc = karst_world_defaults();
    all->desc.generator = generator;
    all->desc.map = map;
    all->desc.view_distance = all->desc.query_distance = 200;
    all->desc.detail_distance = INFINITY;
    all->desc.threads = 0;
    all->server = host_create(&all->desc, (karst_vec3){0});
    while (all->client_count < CLIENT_LIMIT) {
        join(all);
        for (int32_t i = 0; i < ACTIONS_PER_CLIENT; i++) {
            act(all);
            pass_time(all);
        }
    }
    assert_true(all->replayed > 0 && all->sent_early > 0);
    for (client *each = all->clients; each < all->clients + CLIENT_LIMIT; each++) {
        send_owed_in(all, each, map);
        assert_same(all->server, each->game, map);
        host_destroy(each->game);
    }
    host_destroy(all->server);
    free(all);
}

// KARST_SEED in the environment picks other edits.
static void play_on(uint32_t layer) {
    const char *chosen = getenv("KARST_SEED");
    const uint64_t seed = 8 * (chosen ? strtoull(chosen, NULL, 10) : 0) + layer;
    karst_biomes_desc biomes = karst_biomes_defaults();
    biomes.terrain.layer = layer;
    biomes.terrain.base_height = -20;
    karst_terrain_desc caves = karst_caves_defaults();
    caves.layer = layer;
    caves.base_height = 2;
    caves.amplitude = 8;
    play_session(karst_generator_caves(&caves), (karst_box){{-14, -14, -12}, {14, 12, 14}}, seed);
    // With a whole chunk, mostly of sky.
    play_session(karst_generator_biomes(&biomes), (karst_box){{-4, -24, -4}, {66, 66, 66}},
                 seed + 4);
}

TEST(clients_of_a_world_of_blocks_are_identical_to_it) {
    play_on(KARST_LAYER_BLOCKS);
}

TEST(clients_of_a_smooth_world_are_identical_to_it) {
    play_on(KARST_LAYER_GROUND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clients_of_a_world_of_blocks_are_identical_to_it),
        cmocka_unit_test(clients_of_a_smooth_world_are_identical_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// A server, a client and a late joiner keep one world. Calls stand in for the network.
#include <karst/karst.h>
#include <stdio.h>
#include <string.h>

enum { SERVER, CLIENT, JOINER, WORLDS };
enum { SIDE = 32, MOST_CHUNKS = 8 };

static const karst_box map = {{-16, 8, -16}, {16, 40, 16}};
static karst_world *worlds[WORLDS];
static karst_error error;

static bool create(karst_world **world) {
    const karst_terrain_desc hills = karst_hills_defaults();
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(&hills);
    desc.map = map;
    desc.query_distance = 64;
    return karst_world_create(&desc, world, &error) >= 0 &&
           karst_world_add_viewer(*world, (karst_vec3){0, 24, 0}, NULL, &error) >= 0;
}

// A client asks. The server takes nothing wider than 16 voxels, and passes on what it takes.
static bool request(int client, karst_edit edit) {
    uint8_t bytes[KARST_SHAPE_EDIT_BYTES];
    size_t size;
    bool done =
        karst_world_encode_edit(worlds[client], &edit, bytes, sizeof bytes, &size, &error) >= 0;
    for (int to = SERVER; done && to < WORLDS && worlds[to]; to++) {
        const int32_t limit = to == SERVER ? 16 : KARST_ANY_EDIT_SIZE;
        done = karst_world_apply_edit(worlds[to], bytes, size, limit, NULL, &error) >= 0;
    }
    printf("An edit of %zu bytes: %s.\n", size, done ? "applied" : error.message);
    return done;
}

static bool join(void) {
    static uint8_t bytes[KARST_CHUNK_BYTES_LIMIT];
    karst_int3 chunks[MOST_CHUNKS];
    size_t count = 0, size;
    bool done =
        create(&worlds[JOINER]) && karst_world_finish_edits(worlds[SERVER], &error) >= 0 &&
        karst_world_list_edited(worlds[SERVER], map, chunks, MOST_CHUNKS, &count, &error) >= 0;
    for (size_t i = 0; done && i < count; i++) {
        done = karst_world_encode_chunk(worlds[SERVER], chunks[i], bytes, &size, &error) >= 0 &&
               karst_world_apply_chunk(worlds[JOINER], bytes, size, &error) >= 0;
    }
    printf("The late joiner was sent %zu chunks.\n", count);
    return done;
}

static bool all_agree(void) {
    static karst_block blocks[WORLDS][SIDE * SIDE * SIDE];
    for (int i = 0; i < WORLDS; i++) {
        karst_event event;
        while (karst_world_wait(worlds[i], &event, &error) == KARST_OK) {
        }
        if (karst_world_read_blocks(worlds[i], map, blocks[i], &error) != KARST_OK ||
            memcmp(blocks[i], blocks[SERVER], sizeof blocks[i]) != 0) {
            return false;
        }
    }
    return true;
}

int main(void) {
    const karst_vec3 middle = {0, 24, 0};
    const bool done =
        create(&worlds[SERVER]) && create(&worlds[CLIENT]) &&
        request(CLIENT, karst_edit_fill(karst_shape_sphere(middle, 6), KARST_BRICK)) &&
        !request(CLIENT, karst_edit_fill(karst_shape_sphere(middle, 500), KARST_AIR)) && join() &&
        request(JOINER, karst_edit_fill(karst_shape_sphere(middle, 4), KARST_AIR)) && all_agree();
    puts(done ? "All three worlds are the same." : error.message);
    for (int i = 0; i < WORLDS; i++) {
        karst_world_destroy(worlds[i]);
    }
    return !done;
}

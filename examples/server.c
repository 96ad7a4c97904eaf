// A server with no meshes and no display. Its players walk, leave bricks behind them, and carry on
// from where they were when it is started again with the same file.
#include <karst/karst.h>
#include <karst/save_file.h>

#include <stdio.h>
#include <stdlib.h>

enum { PLAYERS = 2, TICKS_PER_SECOND = 20, TICKS = 5 * TICKS_PER_SECOND };

typedef struct game {
    karst_character players[PLAYERS];
    karst_int3 last_brick;
    int32_t ticks;
} game;

static karst_error error;

static karst_result must(karst_result result) {
    if (result < 0) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    return result;
}

// A real server would not wait: it would call karst_world_update, and sleep until its next tick.
static void wait_for_terrain(karst_world *world) {
    karst_event event;
    while (must(karst_world_wait(world, &event, &error)) != KARST_DONE) {
    }
}

static void tick(karst_world *world, game *state, const karst_viewer_id *viewers) {
    const karst_character_desc body = karst_character_defaults();
    for (int i = 0; i < PLAYERS; i++) {
        karst_character *player = &state->players[i];
        const karst_intent intent = {.velocity = {i % 2 ? -4 : 4, 0, 0},
                                     .jump = player->flags & KARST_CHARACTER_BLOCKED};
        must(karst_character_step(world, &body, &intent, 1.0 / TICKS_PER_SECOND, player, &error));
        must(karst_world_move_viewer(world, viewers[i], player->position, &error));

        const karst_ray down = {player->position, {0, -1, 0}, .length = 1};
        karst_hit floor;
        if (must(karst_raycast(world, &down, &floor, &error)) == KARST_HIT) {
            must(karst_world_set_block(world, floor.voxel, KARST_BRICK, &error));
            state->last_brick = floor.voxel;
        }
    }
    state->ticks++;
    // A blob is saved with the edits made so far, so after a crash the two still agree.
    must(karst_world_set_blob(world, "game", state, sizeof *state, &error));
}

int main(int argc, char **argv) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    desc.outputs = 0;
    desc.query_distance = 48;
    karst_save *save;
    karst_world *world;
    must(karst_save_open(argc > 1 ? argv[1] : "server.karst", NULL, &desc, &save, &error));
    must(karst_world_create(&desc, &world, &error));

    game state = {.players = {{.position = {0, 64, 0}}, {.position = {0, 64, 1000}}}};
    size_t saved_size;
    must(karst_world_get_blob(world, "game", &state, sizeof state, &saved_size, &error));
    karst_viewer_id viewers[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) {
        must(karst_world_add_viewer(world, state.players[i].position, &viewers[i], &error));
    }
    wait_for_terrain(world);
    karst_block block;
    if (saved_size > 0 &&
        karst_world_get_block(world, state.last_brick, &block, NULL) == KARST_OK) {
        printf("Resumed at tick %d, on %s.\n", state.ticks,
               karst_default_blocks()->types[block].name);
    }

    for (int i = 0; i < TICKS; i++) {
        tick(world, &state, viewers);
        wait_for_terrain(world);
    }
    must(karst_world_close(world, &error));
    karst_save_close(save);
    printf("Saved at tick %d, with a player at X = %.0f.\n", state.ticks,
           state.players[0].position.x);
    return 0;
}

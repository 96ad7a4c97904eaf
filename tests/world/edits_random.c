// Random edits, with terrain loading and unloading meanwhile, against worlds built afresh.
#include "world/edits_mirror.h"

enum { VOXELS_CHECKED_PER_ROUND = SHORTENED ? 250000 : 1900000, LEAST_CHECKS = 3 };

// Small, since each check reads all of one, but across corners of chunks and longer than light.
static const karst_box maps[] = {
    {{-14, -14, -12}, {14, 12, 14}},
    {{-40, -8, 59}, {70, 9, 68}},
    {{-69, -70, -5}, {-58, 70, 5}},
    {{-2, -67, -2}, {66, 70, 66}}, // Whole chunks of rock and of sky.
};

// Few enough that each is often picked: those of the hills, two lamps and the clear ones.
static karst_block_table table_of_every_kind(void) {
    static const karst_block kept[] = {KARST_RED_LAMP,   KARST_CRYSTAL,         KARST_WATER,
                                       KARST_WATER,      KARST_GLASS,           KARST_OAK_LEAVES,
                                       KARST_TALL_GRASS, KARST_GLOWING_MUSHROOM};
    karst_block_table table = *karst_default_blocks();
    table.count = KARST_SNOW + 1;
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        table.types[table.count++] = karst_default_blocks()->types[kept[i]];
    }
    karst_block_type flame = karst_solid_block("flame", (karst_rgba){255, 120, 0, 255});
    flame.flags = 0;
    flame.glow = KARST_GLOW(15, 9, 2);
    table.types[table.count++] = flame;
    return table;
}

// Hills of blocks through caves of ground.
static karst_result fill_both_layers(void *context, const karst_fill *fill, karst_error *error) {
    karst_terrain_desc terrain = *(const karst_terrain_desc *)context;
    terrain.layer = fill->blocks ? KARST_LAYER_BLOCKS : KARST_LAYER_GROUND;
    terrain.seed += terrain.layer;
    const karst_generator one =
        (fill->blocks ? karst_generator_hills : karst_generator_caves)(&terrain);
    return one.fill(one.context, fill, error);
}

// Most are of the layer that the world began with, and many are of one block.
static void edit_at_random(mirror *both, uint64_t *seed) {
    const karst_int3 at = random_voxel_in(both->desc.map, seed);
    const uint32_t layers = both->desc.generator.layers, types = both->desc.blocks->count;
    const bool of_ground = random_between(seed, 0, 9) < (layers == KARST_LAYER_GROUND  ? 7
                                                         : layers & KARST_LAYER_GROUND ? 5
                                                                                       : 1);
    const karst_edit_kind kind =
        of_ground ? random_between(seed, KARST_EDIT_WRITE_GROUND, KARST_EDIT_PAINT)
                  : random_between(seed, -1, KARST_EDIT_STAMP);
    if (kind < KARST_EDIT_FILL) {
        const karst_block block =
            (karst_block)max_i32(random_between(seed, -6, (int32_t)types - 1), 0);
        assert_true(mirror_edit(both, edit_of_box(box_of_voxel(at), block)) >= 0);
        return;
    }
    random_edit *made = random_edit_create(kind, at, types, seed);
    if (kind == KARST_EDIT_FILL && random_between(seed, 0, 1)) {
        made->edit.block = KARST_AIR;
    }
    if (random_between(seed, 0, 9) == 0) {
        const karst_box wide = box_grown(both->desc.map, 30);
        const karst_box box =
            box_union(box_of_voxel(at), box_of_voxel(random_voxel_in(wide, seed)));
        made->edit.shape =
            karst_shape_voxels(box_union(box, box_of_voxel(random_voxel_in(wide, seed))));
    }
    assert_true(mirror_edit(both, made->edit) >= 0);
    random_edit_destroy(made);
}

static void set_lamp_at_random(mirror *both, uint64_t *seed) {
    const size_t slot = (size_t)random_between(seed, 0, MIRROR_LAMP_LIMIT - 1);
    const mirrored_lamp lamp = both->lamps[slot];
    const bool strolls = lamp.id && random_between(seed, 0, 1);
    const karst_box around = strolls ? box_of_voxel(karst_voxel_at(lamp.position)) : both->desc.map;
    const karst_int3 at = random_voxel_in(box_grown(around, 1), seed);
    const karst_glow glow =
        strolls ? lamp.glow : (karst_glow)max_i32(random_between(seed, -900, 0xFFF), 0);
    assert_ok(mirror_set_lamp(both, slot, (karst_vec3){at.x + 0.2, at.y + 0.9, at.z}, glow));
}

static void act_at_random(mirror *both, uint64_t *seed) {
    const int32_t choice = random_between(seed, 0, 19);
    if (choice < 3 && !both->open_groups) {
        for (int32_t left = random_between(seed, 1, 3); left > 0; left--) {
            assert_true((choice ? mirror_undo(both) : mirror_redo(both)) >= 0);
        }
        assert_true(choice < 2 || mirror_redo(both) >= 0);
    } else if (choice < 6) {
        set_lamp_at_random(both, seed);
    } else if (choice == 6) {
        mirror_begin_group(both);
    } else if (choice < 12 && both->open_groups) {
        edit_at_random(both, seed);
        mirror_end_group(both);
    } else {
        edit_at_random(both, seed);
    }
}

// Sends the viewer far enough for some of the map to unload, or all of it. With another view
// distance, chunks have meshes and cannot be queried, or the reverse.
static void wander(mirror *both, uint64_t *seed) {
    const karst_int3 way = random_voxel_in(box_grown(box_of_voxel((karst_int3){0}), 1), seed);
    const double far = both->desc.view_distance + random_between(seed, -40, 300);
    const karst_vec3 home = both->home;
    host_move(both->game,
              (karst_vec3){home.x + way.x * far, home.y + way.y * far, home.z + way.z * far});
    const double views[] = {0, both->desc.view_distance, 1000};
    assert_ok(
        karst_world_set_view_distance(both->game->world, views[random_between(seed, 0, 2)], NULL));
    if (random_between(seed, 0, 1)) {
        host_settle(both->game);
    }
}

// One action on a settled world, or a burst of them with only updates between.
static void play_until_next_check(mirror *both, uint64_t *seed) {
    const bool burst = random_between(seed, 0, 2) == 0;
    for (int32_t left = burst ? random_between(seed, 2, 12) : 1; left > 0; left--) {
        if (random_between(seed, 0, 5) == 0) {
            wander(both, seed);
        }
        act_at_random(both, seed);
        for (int32_t frames = random_between(seed, -1, 3); frames > 0; frames--) {
            host_frame(both->game);
        }
    }
    if (random_between(seed, 0, 3) == 0) {
        assert_ok(karst_world_finish_edits(both->game->world, NULL));
    }
}

static void play_round(karst_world_desc desc, uint64_t *seed) {
    mirror *both = mirror_create(desc);
    const size_t checks = LEAST_CHECKS + VOXELS_CHECKED_PER_ROUND / box_volume(desc.map);
    for (size_t check = 0; check < checks; check++) {
        play_until_next_check(both, seed);
        mirror_check(both);
    }
    assert_true(checks < 80 || (both->queued_count > 0 && both->game->removals > 0));
    while (both->open_groups) {
        mirror_end_group(both);
    }
    wander(both, seed);
    while (both->present > 0) {
        assert_true(mirror_undo(both) >= 0);
    }
    mirror_check(both);
    assert_int_equal(mirror_undo(both), KARST_DONE);
    mirror_destroy(both);
}

// KARST_SEED in the environment picks other edits.
static void play_on(uint32_t layers) {
    const char *chosen = getenv("KARST_SEED");
    uint64_t seed = 4 * (chosen ? strtoull(chosen, NULL, 10) : 0) + layers;
    const karst_block_table table = table_of_every_kind();
    for (size_t round = 0; round < 2 * COUNT_OF(maps); round++) {
        karst_terrain_desc terrain = karst_caves_defaults();
        terrain.seed = (uint32_t)random_bits(&seed);
        terrain.base_height = 2;
        terrain.amplitude = 8;
        terrain.frequency = 0.04F;
        terrain.layer = layers;
        karst_world_desc desc = karst_world_defaults();
        desc.generator =
            layers == (KARST_LAYER_BLOCKS | KARST_LAYER_GROUND)
                ? (karst_generator){.fill = fill_both_layers, .layers = layers, .context = &terrain}
                : karst_generator_caves(&terrain);
        desc.blocks = &table;
        desc.map = maps[round / 2];
        desc.iso = round == 3 ? 100 : KARST_DEFAULT_ISO;
        desc.outputs = KARST_OUTPUT_PACKED | (round % 3 == 0 ? KARST_OUTPUT_TRIANGLES : 0);
        desc.threads = round % 2 ? 3 : 0;
        desc.jobs_per_frame = random_between(&seed, 1, 30);
        play_round(desc, &seed);
    }
}

TEST(an_edited_world_of_blocks_equals_one_built_afresh) {
    play_on(KARST_LAYER_BLOCKS);
}

TEST(an_edited_world_of_ground_equals_one_built_afresh) {
    play_on(KARST_LAYER_GROUND);
}

TEST(an_edited_world_of_both_equals_one_built_afresh) {
    play_on(KARST_LAYER_BLOCKS | KARST_LAYER_GROUND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edited_world_of_blocks_equals_one_built_afresh),
        cmocka_unit_test(an_edited_world_of_ground_equals_one_built_afresh),
        cmocka_unit_test(an_edited_world_of_both_equals_one_built_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

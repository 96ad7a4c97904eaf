// Streamed blocks against the same region computed whole.
#include "twins/block_mesh.h"
#include "world/region.h"
#include "world/scene.h"

typedef struct face_check {
    whole region;
    uint64_t faces_seen;
} face_check;

static twin_cell cell_at(const void *context, karst_int3 voxel) {
    const whole *region = context;
    if (!box_holds(region->map, voxel)) {
        return (twin_cell){.sun = KARST_LIGHT_OUTSIDE};
    }
    const size_t index = box_index(region->map, voxel);
    const karst_block block = region->blocks[index];
    const uint32_t flags = region->table->types[block].flags;
    const bool is_ground = (float)karst_ground_density(region->ground[index]) < KARST_DEFAULT_ISO;
    return (twin_cell){block, flags & KARST_BLOCK_HIDES_FACES, region->sun[index],
                       .clear = flags & KARST_BLOCK_CLEAR,
                       .is_ground = is_ground || flags & KARST_BLOCK_STOPS_LIGHT};
}

static karst_face expected_face(const whole *region, karst_int3 voxel, int side) {
    return twin_face((twin_scene){cell_at, region}, voxel, side,
                     KARST_SHADE_OCCLUSION | KARST_SHADE_LIGHT);
}

static void compare_mesh(void *context, const karst_event *event) {
    face_check *check = context;
    static twin_faces faces;
    assert_true(twin_spread_mesh(&event->packed, &faces));
    const karst_box box = box_of_chunk(karst_chunk_at(event->origin));
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        for (size_t i = 0; i < KARST_CHUNK_VOLUME; i++) {
            if (faces.sides[side][i]) {
                assert_int_equal(faces.sides[side][i],
                                 expected_face(&check->region, voxel_in(box, i), side));
                check->faces_seen++;
            }
        }
    }
}

static void assert_streams_as_whole(const karst_world_desc *desc) {
    face_check check = {.region = whole_compute(desc)};
    assert_streams_alike(*desc, &check.region, compare_mesh, &check);
    uint64_t faces = 0;
    for (size_t i = 0; i < box_volume(desc->map); i++) {
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            faces += expected_face(&check.region, voxel_in(desc->map, i), side) != 0;
        }
    }
    assert_int_equal(check.faces_seen, faces);
    whole_free(&check.region);
}

TEST(hills) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    desc.map = (karst_box){{-70, -66, -10}, {70, 70, 66}};
    assert_streams_as_whole(&desc);
}

TEST(caves_and_overhangs_of_blocks_with_every_kind_of_flag) {
    karst_block_table table = *karst_default_blocks();
    table.types[KARST_SAND].flags = 0;
    table.types[KARST_SNOW].flags = KARST_BLOCK_STOPS_SUN;
    table.types[KARST_PLANKS].flags = KARST_BLOCK_STOPS_LIGHT;
    for (uint64_t trial = 0; trial < 2; trial++) {
        uint64_t seed = trial;
        scene boxes = {.ground = 20};
        karst_world_desc desc = scene_world(&boxes, trial == 0);
        desc.blocks = &table;
        desc.map = (karst_box){{-30, -70, -67}, {90, 80, 20}};
        while (boxes.count < SCENE_BOX_LIMIT) {
            const karst_int3 low = voxel_in(desc.map, random_bits(&seed) % box_volume(desc.map));
            const karst_box box = {low,
                                   {low.x + random_between(&seed, 1, 30),
                                    low.y + random_between(&seed, 1, 20),
                                    low.z + random_between(&seed, 1, 30)}};
            const int32_t pick = random_between(&seed, -8, KARST_PLANKS);
            scene_add(&boxes, box, (karst_block)max_i32(pick, KARST_AIR));
        }
        assert_streams_as_whole(&desc);
    }
}

TEST(one_block_at_a_chunks_corner_in_a_hollow_that_spans_eight_chunks) {
    scene corner = {.ground = 66};
    scene_add(&corner, (karst_box){{63, 63, 63}, {66, 65, 65}}, KARST_AIR);
    scene_add(&corner, (karst_box){{65, 63, 63}, {66, 66, 64}}, KARST_AIR);
    scene_add(&corner, (karst_box){{63, 63, 63}, {64, 64, 64}}, KARST_BRICK);
    karst_world_desc desc = scene_world(&corner, true);
    desc.map = (karst_box){{40, 40, 40}, {90, 90, 90}};
    assert_streams_as_whole(&desc);
}

TEST(ground_that_ends_on_a_chunk_border_and_ground_that_fills_the_map) {
    for (int32_t ground = 64; ground <= 192; ground += 128) {
        scene flat = {.ground = ground};
        karst_world_desc desc = scene_world(&flat, true);
        desc.map = (karst_box){{-1, -2, -1}, {66, 128, 66}};
        assert_streams_as_whole(&desc);
    }
}

TEST(water_glass_leaves_and_plants_across_chunk_borders) {
    static const karst_block blocks[] = {KARST_AIR, KARST_WATER,      KARST_GLASS,     KARST_STONE,
                                         KARST_ICE, KARST_OAK_LEAVES, KARST_TALL_GRASS};
    uint64_t seed = 5;
    scene boxes = {.ground = -60};
    karst_world_desc desc = scene_world(&boxes, false);
    desc.map = (karst_box){{-3, -66, -3}, {67, 80, 67}};
    scene_add(&boxes, (karst_box){{-3, -60, -3}, {67, 68, 67}}, KARST_WATER);
    while (boxes.count < SCENE_BOX_LIMIT) {
        const karst_int3 at = {random_between(&seed, -9, 70), random_between(&seed, -25, -7),
                               random_between(&seed, -9, 70)};
        const karst_int3 high = {at.x, at.y + (boxes.count % 2 ? 98 : 0), at.z};
        scene_add(&boxes, box_grown(box_of_voxel(high), random_between(&seed, 0, 6)),
                  blocks[random_bits(&seed) % COUNT_OF(blocks)]);
    }
    assert_streams_as_whole(&desc);
}

// Smooth hills, with water up to height 0 in each voxel that is not solid and the one under it.
static karst_result fill_lakes(void *context, const karst_fill *fill, karst_error *error) {
    const karst_generator hills = karst_generator_hills(context);
    if (fill->ground) {
        return hills.fill(context, fill, error);
    }
    const karst_int3 size = fill->region.size;
    const size_t volume = (size_t)size.x * (size_t)size.y * (size_t)size.z;
    karst_fill above = {fill->region, .ground = test_memory(volume * sizeof(karst_ground))};
    above.region.origin.y++;
    for (size_t i = 0; i < volume; i++) {
        above.ground[i] = KARST_GROUND_AIR;
    }
    const karst_result result = hills.fill(context, &above, error);
    for (size_t i = 0; i < volume; i++) {
        const bool is_low = fill->region.origin.y + (int32_t)i / (size.x * size.z) < 0;
        const bool is_open = (float)karst_ground_density(above.ground[i]) > KARST_DEFAULT_ISO;
        fill->blocks[i] = is_low && is_open ? KARST_WATER : KARST_AIR;
    }
    free(above.ground);
    return result;
}

TEST(lakes_among_smooth_hills_whose_surface_lies_on_a_chunk_border) {
    karst_terrain_desc terrain = karst_hills_defaults();
    terrain.layer = KARST_LAYER_GROUND;
    terrain.base_height = 0;
    terrain.frequency = 0.05F;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = (karst_generator){
        .fill = fill_lakes, .layers = KARST_LAYER_BLOCKS | KARST_LAYER_GROUND, .context = &terrain};
    desc.map = (karst_box){{-40, -20, -70}, {70, 12, 4}};
    assert_streams_as_whole(&desc);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hills),
        cmocka_unit_test(caves_and_overhangs_of_blocks_with_every_kind_of_flag),
        cmocka_unit_test(one_block_at_a_chunks_corner_in_a_hollow_that_spans_eight_chunks),
        cmocka_unit_test(ground_that_ends_on_a_chunk_border_and_ground_that_fills_the_map),
        cmocka_unit_test(water_glass_leaves_and_plants_across_chunk_borders),
        cmocka_unit_test(lakes_among_smooth_hills_whose_surface_lies_on_a_chunk_border),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

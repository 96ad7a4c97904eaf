#include "fuzz/site.h"

karst_world_desc site_desc(uint32_t layer) {
    static karst_terrain_desc hills;
    hills = karst_hills_defaults();
    hills.layer = layer;
    hills.base_height = 5;
    hills.amplitude = 2;
    hills.octaves = 1;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(&hills);
    desc.map = site_map;
    desc.query_distance = 64;
    desc.outputs = 0;
    desc.threads = 0;
    return desc;
}

karst_world *site_world(void) {
    static karst_world *world;
    if (!world) {
        const karst_world_desc desc = site_desc(KARST_LAYER_GROUND);
        assert_ok(karst_world_create(&desc, &world, NULL));
        assert_ok(karst_world_add_viewer(world, (karst_vec3){0}, NULL, NULL));
        settle_world(world);
    }
    return world;
}

site_voxels site_read(const karst_world *world) {
    site_voxels found;
    assert_ok(karst_world_read_blocks(world, site_map, found.blocks, NULL));
    assert_ok(karst_world_read_ground(world, site_map, found.ground, NULL));
    karst_block highest = 0;
    for (size_t i = 0; i < SITE_VOLUME; i++) {
        highest = found.blocks[i] > highest ? found.blocks[i] : highest;
    }
    assert_true(highest < karst_default_blocks()->count);
    return found;
}

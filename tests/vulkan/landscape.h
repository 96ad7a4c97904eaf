// Generated landscapes with several levels of detail, for the tests of the horizon.
#ifndef VULKAN_LANDSCAPE_H
#define VULKAN_LANDSCAPE_H

#include "karst/karst.h"
#include "vulkan/rig.h"

typedef struct landscape {
    karst_generator (*generator)(const karst_terrain_desc *desc);
    karst_terrain_desc terrain;
    double view_distance, detail_distance;
    karst_box map; // The default one, if it is all zeros.
} landscape;

static const uint32_t BOTH_LAYERS[] = {KARST_LAYER_BLOCKS, KARST_LAYER_GROUND};

// Its updates run their jobs themselves, so that a test takes the same course every time.
static inline karst_scene *landscape_scene(landscape land, uint32_t layer) {
    land.terrain.layer = layer;
    karst_world_desc world = karst_world_defaults();
    world.generator = land.generator(&land.terrain);
    world.map = land.map.max.x ? land.map : world.map;
    world.view_distance = land.view_distance;
    world.detail_distance = land.detail_distance;
    world.query_distance = 0;
    world.threads = 0;
    karst_scene *scene;
    assert_ok(karst_scene_create(device, &world, NULL, &scene, NULL));
    return scene;
}

#endif

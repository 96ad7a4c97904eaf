#include "site.h"

#include "base/coordinates.h"

enum { LISTED_LIMIT = 1 << 18 };

double random_real(uint64_t *seed, double low, double high) {
    return low + (high - low) * (double)(random_bits(seed) >> 11) * 0x1p-53;
}

vec random_vec(uint64_t *seed, double reach) {
    const double x = random_real(seed, -reach, reach), y = random_real(seed, -reach, reach);
    return (vec){x, y, random_real(seed, -reach, reach)};
}

static double hashed(karst_int3 voxel) {
    uint64_t seed = (uint32_t)(voxel.x + 1031 * voxel.y + 1048583 * voxel.z);
    return random_real(&seed, 0, 1);
}

static double caves(vec p) {
    const double tunnels = sin(p.x * 0.31) * cos(p.y * 0.43) + sin(p.y * 0.43) * cos(p.z * 0.29) +
                           sin(p.z * 0.29) * cos(p.x * 0.31);
    return 2 * tunnels + 0.3 + 0.8 * hashed(vec_floor(p));
}

static double white_noise(vec point) {
    return fabs(point.y) > 3 ? 4 : 8 * hashed(vec_floor(point)) - 2;
}

static karst_block rubble(karst_int3 voxel) {
    const double chance = hashed((karst_int3){voxel.z, voxel.x, voxel.y});
    const bool is_slab =
        (voxel.y & 7) == 0 && hashed((karst_int3){voxel.x >> 2, voxel.y, voxel.z >> 2}) < 0.3;
    return is_slab          ? KARST_PLANKS
           : chance < 0.015 ? KARST_BRICK
           : chance < 0.03  ? SITE_MIST
                            : KARST_AIR;
}

const site_plan rough_sites[ROUGH_SITE_COUNT] = {
    {.block = rubble},
    {.ground = caves},
    {.ground = white_noise, .iso = 100},
    {rubble, caves, .origin = {5000000, 0, -5000000}},
    {rubble, caves, .origin = {64 - KARST_COORDINATE_LIMIT, -1024, KARST_COORDINATE_LIMIT - 64}},
};

karst_block site_floor(karst_int3 voxel) {
    return (karst_block)(voxel.y < 0 ? KARST_STONE : KARST_AIR);
}

double site_plain(vec point) {
    return point.y;
}

static karst_ground ground_at(const site_plan *plan, karst_int3 voxel) {
    const double distance = plan->ground(vec_add(vec_of(voxel), vec_splat(0.5)));
    const double density = lesser(greater(128 + KARST_DENSITY_PER_STEP * distance, 0), 255);
    return karst_ground_of((uint8_t)density,
                           voxel.x < 0 ? KARST_MATERIAL_SAND : KARST_MATERIAL_DIRT);
}

static karst_result fill(void *context, const karst_fill *request, karst_error *error) {
    (void)error;
    const site_plan *plan = context;
    const karst_int3 corner = int3_sub(request->region.origin, plan->origin);
    const karst_box box = {corner, int3_add(corner, request->region.size)};
    FOR_EACH_IN_BOX (voxel, box) {
        if (request->blocks) {
            request->blocks[box_index(box, voxel)] = plan->block(voxel);
        } else {
            request->ground[box_index(box, voxel)] = ground_at(plan, voxel);
        }
    }
    return KARST_OK;
}

karst_world_desc site_desc(const site_plan *plan) {
    static karst_block_table table;
    table = *karst_default_blocks();
    table.types[SITE_MIST].flags = 0;

    karst_world_desc desc = karst_world_defaults();
    desc.generator = (karst_generator){.fill = fill,
                                       .layers = (plan->block ? KARST_LAYER_BLOCKS : 0) |
                                                 (plan->ground ? KARST_LAYER_GROUND : 0),
                                       .context = (void *)plan,
                                       .context_size = sizeof *plan};
    desc.blocks = &table;
    desc.iso = plan->iso > 0 ? plan->iso : desc.iso;
    const int32_t radius = plan->radius ? plan->radius : SITE_RADIUS;
    desc.map = box_moved(
        (karst_box){{-radius, -SITE_RADIUS, -radius}, {radius, SITE_RADIUS, radius}}, plan->origin);
    desc.threads = 0;
    return desc;
}

static void keep_triangles(twin_terrain *terrain, const karst_event *event, karst_int3 origin) {
    const karst_smooth_triangles *mesh = &event->smooth;
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        vec corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            const float *at = mesh->vertices[mesh->indices[first + i]].position;
            corners[i] =
                vec_add((vec){at[0], at[1], at[2]}, vec_of(int3_sub(event->origin, origin)));
        }
        assert_true(terrain->triangle_count < LISTED_LIMIT);
        terrain->triangles[terrain->triangle_count++] =
            twin_triangle_of(corners[0], corners[1], corners[2]);
    }
}

site site_create(site_plan plan) {
    const karst_world_desc desc = site_desc(&plan);
    site place = {.terrain = {.triangles = test_memory(LISTED_LIMIT * sizeof(twin_triangle)),
                              .blocks = test_memory(LISTED_LIMIT * sizeof(karst_int3))}};
    assert_ok(karst_world_create(&desc, &place.world, NULL));
    assert_ok(karst_world_add_viewer(place.world, vec_of(plan.origin), &place.viewer, NULL));
    karst_event event;
    while (karst_world_wait(place.world, &event, NULL) == KARST_OK) {
        keep_triangles(&place.terrain, &event, plan.origin);
    }
    FOR_EACH_IN_BOX (voxel, desc.map) {
        karst_block block;
        assert_ok(karst_world_get_block(place.world, voxel, &block, NULL));
        if (desc.blocks->types[block].flags & KARST_BLOCK_COLLIDES) {
            assert_true(place.terrain.block_count < LISTED_LIMIT);
            place.terrain.blocks[place.terrain.block_count++] = int3_sub(voxel, plan.origin);
        }
    }
    return place;
}

void site_destroy(site *place) {
    karst_world_destroy(place->world);
    free(place->terrain.triangles);
    free(place->terrain.blocks);
}

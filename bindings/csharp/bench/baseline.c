// The work of Program.cs, in C. Each function gives a checksum, which must equal that from C#.
#include <karst/karst.h>
#include <time.h>

enum { CALLS = 200000, SIDE = 128 };

KARST_API double baseline_seconds(void);
KARST_API int64_t baseline_stream(uint32_t layer, int32_t converts);
KARST_API int64_t baseline_generate(void);
KARST_API karst_world *baseline_load(void);
KARST_API int64_t baseline_set_blocks(karst_world *world);
KARST_API int64_t baseline_get_blocks(const karst_world *world);
KARST_API int64_t baseline_cast_rays(const karst_world *world);

// Of the whole process, so that the runtime's own threads count too.
double baseline_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static karst_world *create(karst_generator generator, double query_distance) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = generator;
    desc.threads = 0;
    desc.query_distance = query_distance;
    karst_world *world = NULL;
    karst_world_create(&desc, &world, NULL);
    karst_world_add_viewer(world, (karst_vec3){0, 40, 0}, NULL, NULL);
    return world;
}

static int64_t count_indices(karst_world *world, karst_engine_mesher *mesher) {
    int64_t indices = 0;
    karst_event event;
    karst_engine_mesh mesh;
    while (karst_world_wait(world, &event, NULL) == KARST_OK) {
        if (mesher) {
            karst_mesh_for_engine(mesher, &event.triangles, &event.smooth, &mesh, NULL);
        }
        indices +=
            mesher ? mesh.index_count : event.triangles.index_count + event.smooth.index_count;
    }
    return indices;
}

static int64_t stream(karst_generator generator, karst_engine_mesher *mesher) {
    karst_world *world = create(generator, 0);
    const int64_t indices = count_indices(world, mesher);
    karst_world_destroy(world);
    return indices;
}

int64_t baseline_stream(uint32_t layer, int32_t converts) {
    karst_biomes_desc biomes = karst_biomes_defaults();
    biomes.terrain.layer = layer;
    karst_engine_desc unity = karst_engine_defaults();
    unity.conventions = KARST_ENGINE_LEFT_HANDED | KARST_ENGINE_CLOCKWISE | KARST_ENGINE_V_UP;
    karst_engine_mesher *mesher = NULL;
    if (converts) {
        karst_engine_mesher_create(&unity, &mesher, NULL);
    }
    const int64_t indices = stream(karst_generator_biomes(&biomes), mesher);
    karst_engine_mesher_destroy(mesher);
    return indices;
}

static karst_result fill_steps(void *context, const karst_fill *fill, karst_error *error) {
    (void)context;
    (void)error;
    const karst_region region = fill->region;
    karst_block *blocks = fill->blocks;
    for (int32_t j = 0; j < region.size.y; j++) {
        const int32_t y = region.origin.y + j * region.step;
        for (int32_t k = 0; k < region.size.z; k++, blocks += region.size.x) {
            const int32_t z = region.origin.z + k * region.step;
            for (int32_t i = 0; i < region.size.x; i++) {
                const int32_t x = region.origin.x + i * region.step;
                blocks[i] = y < ((x ^ z) >> 2 & 31) ? KARST_STONE : KARST_AIR;
            }
        }
    }
    return KARST_OK;
}

static karst_result bound_steps(void *context, const karst_region *region, karst_simd simd,
                                karst_span *span, karst_error *error) {
    (void)context;
    (void)region;
    (void)simd;
    (void)error;
    *span = (karst_span){0, 32, 1};
    return KARST_OK;
}

int64_t baseline_generate(void) {
    return stream((karst_generator){.fill = fill_steps, .bound = bound_steps}, NULL);
}

karst_world *baseline_load(void) {
    karst_world *world = create(karst_generator_hills(NULL), 2 * SIDE);
    count_indices(world, NULL);
    return world;
}

static karst_int3 voxel_of(int32_t call) {
    return (karst_int3){call % SIDE, 20 + call / (SIDE * SIDE), call / SIDE % SIDE};
}

int64_t baseline_set_blocks(karst_world *world) {
    int64_t applied = 0;
    karst_error error;
    for (int32_t call = 0; call < CALLS; call++) {
        const karst_block block = call < CALLS / 2 ? KARST_BRICK : KARST_AIR;
        applied +=
            karst_world_set_block(world, voxel_of(call % (CALLS / 2)), block, &error) == KARST_OK;
    }
    return applied;
}

int64_t baseline_get_blocks(const karst_world *world) {
    int64_t sum = 0;
    for (int32_t call = 0; call < CALLS; call++) {
        karst_block block = KARST_AIR;
        karst_world_get_block(world, voxel_of(call), &block, NULL);
        sum += block;
    }
    return sum;
}

int64_t baseline_cast_rays(const karst_world *world) {
    int64_t sum = 0;
    karst_error error;
    for (int32_t call = 0; call < CALLS; call++) {
        const karst_int3 from = voxel_of(call);
        const karst_ray ray = {{from.x, 64, from.z}, {0.5, -1, 0.25}, 100, 0};
        karst_hit hit = {0};
        karst_raycast(world, &ray, &hit, &error);
        sum += hit.voxel.y;
    }
    return sum;
}

#include "forecast.h"

#include "failure.h"
#include "geometry.h"

#define SAMPLES 32
#define FEW_CHUNKS 2048
#define MINIATURE_DETAIL 32 // Voxels.
#define FAR_CAUTION 0.9     // The share of its estimate that a coarser level counts for.
#define MARGIN 4 // Voxels round a chunk, enough for its mesh to be as in the whole world.

// Of chunks along one axis.
typedef struct range {
    double first, count;
} range;

// A column, and those of its chunks that may have a mesh.
typedef struct stack {
    double x, z;
    range surface;
    range floor; // The underside of the map, if that lies lower.
} stack;

typedef struct amount {
    double vertices, triangles;
} amount;

static range chunks_between(double low, double high) {
    const double first = floor(low / KARST_CHUNK_SIZE);
    return (range){first, low < high ? ceil(high / KARST_CHUNK_SIZE) - first : 0};
}

static range chunks_in_reach(double low, double high, double centre, double reach) {
    return chunks_between(fmax(low, centre - reach), fmin(high, centre + reach));
}

// Multiples of these irrational steps spread evenly through a cube, and line up with no pattern.
static double pick(range among, int axis, int sample) {
    static const double steps[] = {0.8191725134, 0.6710436067, 0.5497004779};
    return among.first + floor(among.count * fmod(0.5 + sample * steps[axis], 1));
}

static karst_vec3 chunk_centre(double x, double y, double z) {
    return vec3_along((karst_vec3){0}, (karst_vec3){x + 0.5, y + 0.5, z + 0.5}, KARST_CHUNK_SIZE);
}

static karst_int3 nearest_in(karst_box map, karst_vec3 centre, double offset) {
    return karst_voxel_at(box_nearest(map, vec3_along(centre, (karst_vec3){1, 1, 1}, offset)));
}

static karst_box map_round_chunk(karst_box map, karst_vec3 centre) {
    const double half = KARST_CHUNK_SIZE / 2.0 + MARGIN;
    return (karst_box){nearest_in(map, centre, -half), nearest_in(map, centre, half)};
}

static karst_result bound_stack(const karst_world_desc *world, karst_vec3 viewer, stack *s,
                                karst_error *error) {
    const karst_box map = world->map;
    const karst_vec3 centre = chunk_centre(s->x, 0, s->z);
    karst_box box = map_round_chunk(map, centre);
    box.min.y = map.min.y;
    box.max.y = map.max.y;
    karst_span span;
    TRY(world->generator.bound(world->generator.context, &(karst_region){box.min, box_size(box), 1},
                               world->simd, &span, error));
    const double away = hypot(centre.x - viewer.x, centre.z - viewer.z);
    const double reach = sqrt(fmax(0, pow(world->view_distance, 2) - pow(away, 2)));
    s->surface =
        chunks_in_reach(fmax(span.bottom, map.min.y), fmin(span.top, map.max.y), viewer.y, reach);
    // Ground closes just outside its map. The underside of blocks merges into almost nothing.
    if (span.solid_below && world->generator.layers & KARST_LAYER_GROUND) {
        s->floor = chunks_in_reach(map.min.y - 1, map.min.y, viewer.y, reach);
        if (s->surface.count > 0 && s->floor.first == s->surface.first) {
            s->floor.count = 0;
        }
    }
    return KARST_OK;
}

static void add_mesh(const karst_event *event, double weight, amount *sum) {
    const double indices = event->triangles.index_count + event->smooth.index_count;
    const double quads = event->packed.quad_count + event->far_blocks.quad_count;
    sum->vertices += weight * (event->triangles.vertex_count + event->smooth.vertex_count);
    sum->triangles += weight * (indices / 3 + 2 * quads);
}

static karst_result add_meshes(karst_world *world, karst_vec3 viewer, double weight, amount *sum,
                               karst_error *error) {
    TRY(karst_world_add_viewer(world, viewer, NULL, error));
    karst_event event;
    karst_result result;
    while ((result = karst_world_wait(world, &event, error)) == KARST_OK) {
        add_mesh(&event, weight, sum);
    }
    return result;
}

// One chunk stands for them all. It is built in a world of its own, with no tall sky to light.
static karst_result add_chunks(karst_world_desc desc, const stack *s, range heights, int sample,
                               amount *sum, karst_error *error) {
    if (heights.count == 0) {
        return KARST_OK;
    }
    const karst_vec3 centre = chunk_centre(s->x, pick(heights, 1, sample), s->z);
    desc.map = map_round_chunk(desc.map, centre);
    desc.view_distance = 1;
    desc.threads = 0;
    karst_world *world;
    TRY(karst_world_create(&desc, &world, error));
    const karst_result result = add_meshes(world, centre, heights.count, sum, error);
    karst_world_destroy(world);
    return result;
}

// From the mean less two standard errors, so that a lone dense chunk counts for nothing.
static uint64_t least_total(const double values[SAMPLES], double columns) {
    double mean = 0, variance = 0;
    for (int i = 0; i < SAMPLES; i++) {
        mean += values[i] / SAMPLES;
    }
    for (int i = 0; i < SAMPLES; i++) {
        variance += pow(values[i] - mean, 2) / (SAMPLES - 1);
    }
    return (uint64_t)(columns * fmax(0, mean - 2 * sqrt(variance / SAMPLES)));
}

static karst_result forecast_full_detail(const karst_world_desc *world, karst_vec3 viewer,
                                         forecast *out, karst_error *error) {
    const karst_box map = world->map;
    const range xs = chunks_in_reach(map.min.x, map.max.x, viewer.x, world->view_distance);
    const range zs = chunks_in_reach(map.min.z, map.max.z, viewer.z, world->view_distance);
    const double columns = xs.count * zs.count;
    if (columns * chunks_between(map.min.y - 1.0, map.max.y).count <= FEW_CHUNKS) {
        return KARST_OK; // Whatever the bounds, which take a while to find.
    }
    stack stacks[SAMPLES] = {0};
    double chunks = 0;
    for (int i = 0; i < SAMPLES; i++) {
        stacks[i] = (stack){.x = pick(xs, 0, i), .z = pick(zs, 2, i)};
        TRY(bound_stack(world, viewer, &stacks[i], error));
        chunks += (stacks[i].surface.count + stacks[i].floor.count) * columns / SAMPLES;
    }
    if (chunks <= FEW_CHUNKS) {
        return KARST_OK;
    }
    double vertices[SAMPLES], triangles[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        amount sum = {0};
        TRY(add_chunks(*world, &stacks[i], stacks[i].surface, i, &sum, error));
        TRY(add_chunks(*world, &stacks[i], stacks[i].floor, i, &sum, error));
        vertices[i] = sum.vertices;
        triangles[i] = sum.triangles;
    }
    *out = (forecast){least_total(vertices, columns), least_total(triangles, columns)};
    return KARST_OK;
}

// The columns of a level's chunks that lie in its ring around the viewer.
static double columns_of_level(const karst_world_desc *world, karst_vec3 viewer, int level) {
    const double outer = fmin(ldexp(world->detail_distance, level), world->view_distance);
    const double inner = fmin(ldexp(world->detail_distance, level - 1), outer);
    const double area =
        box_area_within(world->map, viewer, outer) - box_area_within(world->map, viewer, inner);
    return area / pow(KARST_CHUNK_SIZE << level, 2);
}

typedef struct level_sample {
    amount meshes;
    double columns;
} level_sample;

static karst_result sample_levels(karst_world *world, karst_vec3 viewer, level_sample *levels,
                                  karst_error *error) {
    TRY(karst_world_add_viewer(world, viewer, NULL, error));
    karst_chunk_id last = {0};
    karst_event event;
    karst_result result;
    while ((result = karst_world_wait(world, &event, error)) == KARST_OK) {
        const karst_chunk_id id = event.chunk;
        if (id.part == 0) {
            add_mesh(&event, 1, &levels[id.level].meshes);
            // A column's chunks come together.
            levels[id.level].columns += id.level != last.level || id.x != last.x || id.z != last.z;
            last = id;
        }
    }
    return result;
}

// The same view with very little full detail has a few columns of each level, which stand for all.
static karst_result add_coarser_levels(const karst_world_desc *real, karst_vec3 viewer,
                                       forecast *out, karst_error *error) {
    karst_world_desc miniature = *real;
    double columns[KARST_LEVEL_LIMIT + 1], all_columns = 0;
    for (int level = 1; level <= KARST_LEVEL_LIMIT; level++) {
        columns[level] = columns_of_level(real, viewer, level);
        all_columns += columns[level];
        if (columns[level] > 0) {
            miniature.view_distance = fmin(MINIATURE_DETAIL << level, real->view_distance);
        }
    }
    if (all_columns <= FEW_CHUNKS) {
        return KARST_OK;
    }
    miniature.detail_distance = MINIATURE_DETAIL;
    miniature.coarse_first = 0;
    miniature.memory_budget = UINT64_MAX;
    karst_world *world;
    TRY(karst_world_create(&miniature, &world, error));
    level_sample levels[KARST_LEVEL_LIMIT + 1] = {0};
    const karst_result result = sample_levels(world, viewer, levels, error);
    karst_world_destroy(world);
    for (int level = 1; level <= KARST_LEVEL_LIMIT; level++) {
        const double weight = FAR_CAUTION * columns[level] / fmax(levels[level].columns, 1);
        out->vertices += (uint64_t)(weight * levels[level].meshes.vertices);
        out->triangles += (uint64_t)(weight * levels[level].meshes.triangles);
    }
    return result < 0 ? result : KARST_OK;
}

karst_result forecast_meshes(const karst_world_desc *world, karst_vec3 viewer, forecast *out,
                             karst_error *error) {
    *out = (forecast){0};
    karst_world_desc near = *world;
    near.view_distance = fmin(world->view_distance, world->detail_distance);
    TRY(forecast_full_detail(&near, viewer, out, error));
    return near.view_distance < world->view_distance ? add_coarser_levels(world, viewer, out, error)
                                                     : KARST_OK;
}

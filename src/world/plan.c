// Which columns and chunks the viewers want.
#include "base/coordinates.h"
#include "base/result.h"
#include "world/world.h"

#include <math.h>

enum {
    UNLOAD_MARGIN = 32,
    CHUNK_DIAGONAL = 111,
};

static double square(double value) {
    return value * value;
}

static reach reach_of(double distance, bool wanted) {
    const double load = distance + VIEWER_SLACK;
    const double keep = load + UNLOAD_MARGIN;
    return wanted ? (reach){square(load), square(keep), square(keep + CHUNK_DIAGONAL)}
                  : (reach){-1, -1, -1};
}

static karst_box column_box(const karst_world *world, int32_t x, int32_t z) {
    karst_box box = box_of_chunk((karst_int3){x, 0, z});
    box.min.y = world->columns.extent.min.y * KARST_CHUNK_SIZE;
    box.max.y = world->columns.extent.max.y * KARST_CHUNK_SIZE;
    return box;
}

double karst_column_distance_squared(const karst_world *world, const column *stack) {
    return karst_viewers_distance_squared(
        &world->viewers, &stack->viewers,
        column_box(world, stack->entry.place.x, stack->entry.place.z));
}

double karst_chunk_distance_squared(const karst_world *world, const column *stack, int32_t y) {
    return karst_viewers_distance_squared(&world->viewers, &stack->viewers,
                                          box_of_chunk(chunk_place(stack, y)));
}

karst_box karst_chunks_around(const karst_world *world, karst_vec3 centre, double radius) {
    const karst_int3 low = karst_chunk_at(karst_voxel_at(
        (karst_vec3){centre.x - radius - 1, centre.y - radius - 1, centre.z - radius - 1}));
    const karst_int3 high = karst_chunk_at(
        karst_voxel_at((karst_vec3){centre.x + radius, centre.y + radius, centre.z + radius}));
    return box_intersection((karst_box){low, {high.x + 1, high.y + 1, high.z + 1}},
                            world->columns.extent);
}

// Claims the columns within a distance of a viewer for this plan: only those that exist, or all.
static karst_result claim_columns(karst_world *world, uint32_t index, double distance_squared,
                                  bool create, karst_error *error) {
    const karst_vec3 anchor = world->viewers.items[index].anchor;
    const karst_box around = karst_chunks_around(world, anchor, sqrt(distance_squared));
    for (int32_t z = around.min.z; z < around.max.z; z++) {
        for (int32_t x = around.min.x; x < around.max.x; x++) {
            if (karst_distance_squared(anchor, column_box(world, x, z)) > distance_squared) {
                continue;
            }
            column *stack = create ? karst_column_obtain(&world->columns, x, z)
                                   : column_find(&world->columns, x, z);
            if (!stack && create) {
                return out_of_memory(error);
            }
            if (stack && stack->plan != world->plan.number) {
                stack->plan = world->plan.number;
                stack->viewers = (viewer_set){0};
            }
            if (stack) {
                viewer_set_add(&stack->viewers, index);
            }
        }
    }
    return KARST_OK;
}

static karst_result claim_for_all(karst_world *world, double distance_squared, bool create,
                                  karst_error *error) {
    for (uint32_t i = 0; distance_squared >= 0 && i < world->viewers.count; i++) {
        TRY(claim_columns(world, i, distance_squared, create, error));
    }
    return KARST_OK;
}

static bool add_goal(karst_world *world, goal_queue *queue, goal added) {
    const double threshold = square(NEAREST_FIRST_DISTANCE);
    if (added.distance_squared > threshold) {
        karst_box box = node_box(coarser(added.stack->entry.place, SQUARE_LEVEL), SQUARE_LEVEL);
        box.min.y = INT32_MIN;
        box.max.y = INT32_MAX;
        added.distance_squared = fmax(
            threshold, karst_viewers_distance_squared(&world->viewers, &added.stack->viewers, box));
    }
    return karst_goals_add(queue, &world->memory.allocator, added);
}

static bool add_column_goal(void *context, void *record) {
    column *stack = record;
    karst_world *world = context;
    plan *next = &world->plan;
    if (stack->plan != next->number) {
        return true;
    }
    const goal wanted = {karst_column_distance_squared(world, stack), stack, 0, 0};
    if (wanted.distance_squared > fmax(next->view.load, next->queries.load)) {
        return true;
    }
    next->outdated |= stack->has_span ? karst_plan_chunks(world, stack, NULL) < 0
                                      : !add_goal(world, &next->columns, wanted);
    return true;
}

karst_result karst_plan_renew(karst_world *world, karst_error *error) {
    plan *next = &world->plan;
    if (!world->levels.are_on && karst_coarsest_level(world) > 0) {
        TRY(karst_levels_start(world, error));
    }
    next->number++;
    next->has_leftovers = false;
    next->view = reach_of(world->desc.view_distance, world->desc.outputs && !world->levels.are_on);
    next->queries = reach_of(world->desc.query_distance, world->desc.query_distance > 0);
    goals_clear(&next->columns);
    goals_clear(&next->chunks);
    // A plan that only clears leftovers keeps the anchors that the tree of levels was made for.
    for (uint32_t i = 0; next->outdated && i < world->viewers.count; i++) {
        world->viewers.items[i].anchor = world->viewers.items[i].position;
    }

    // Unloading comes first and allocates nothing, so a world short of memory can always recover.
    TRY(claim_for_all(world, fmax(next->view.near, next->queries.near), false, error));
    karst_unload_unwanted(world);
    TRY(claim_for_all(world, fmax(next->view.load, next->queries.load), true, error));

    next->outdated = false;
    karst_table_filter(&world->columns.records, add_column_goal, world);
    return next->outdated ? out_of_memory(error) : KARST_OK;
}

voxels karst_known_voxels(const karst_world *world, const column *stack, int32_t y) {
    const chunk_record *record = chunk_find(&world->columns, stack, y);
    if (record && record->contents.detail != VOXELS_UNKNOWN) {
        return record->contents;
    }
    const edited_chunk *edited = archive_find(&world->edits.chunks, chunk_place(stack, y));
    return edited && (edited->layers || is_awake(edited))
               ? edited->awake
               : karst_voxels_from_span(&world->desc, stack->span, chunk_place(stack, y));
}

bool karst_wants_mesh(const karst_world *world, const column *stack, int32_t y) {
    if (world->levels.are_on) {
        return node_find(&world->levels, chunk_place(stack, y), 0);
    }
    return stack->plan == world->plan.number &&
           karst_chunk_distance_squared(world, stack, y) <= world->plan.view.load;
}

uint32_t karst_products_lacking(const karst_world *world, const column *stack, int32_t y,
                                uint32_t products) {
    const chunk_record *record = chunk_find(&world->columns, stack, y);
    products &= record ? ~record->products : UINT32_MAX;
    if (products & PRODUCT_MESH) {
        const voxels contents = karst_known_voxels(world, stack, y);
        products &= voxels_may_show(&contents) ? UINT32_MAX : ~(uint32_t)PRODUCT_MESH;
    }
    return products;
}

// The chunks of a column that may have faces, apart from those on the underside of the map.
static height_range surface_of(const karst_world *world, const column *stack) {
    const karst_box map = generated_box(&world->desc);
    const karst_box box = column_box(world, stack->entry.place.x, stack->entry.place.z);
    const bool at_edge = box.min.x <= map.min.x || box.max.x >= map.max.x ||
                         box.min.z <= map.min.z || box.max.z >= map.max.z;
    const int32_t bottom = !stack->span.solid_below ? stack->span.bottom
                           : at_edge                ? map.min.y
                                                    : stack->span.bottom - 1;
    const height_range generated = {chunk_of(bottom), chunk_of(stack->span.top - 1)};
    return heights_union(generated.lowest <= generated.highest ? generated : no_heights,
                         stack->near_edits);
}

static int32_t underside_of(const karst_world *world) {
    return chunk_of(generated_box(&world->desc).min.y);
}

bool karst_may_have_faces(const karst_world *world, const column *stack, int32_t y) {
    const height_range surface = surface_of(world, stack);
    return (y >= surface.lowest && y <= surface.highest) || y == underside_of(world);
}

static karst_result add_chunk_goal(karst_world *world, column *stack, int32_t y,
                                   karst_error *error) {
    const double distance = karst_chunk_distance_squared(world, stack, y);
    const bool is_seen = distance <= world->plan.view.load && karst_may_have_faces(world, stack, y);
    const uint32_t products = (is_seen ? PRODUCT_MESH : 0) |
                              (distance <= world->plan.queries.load ? PRODUCT_QUERIES : 0U);
    if (karst_products_lacking(world, stack, y, products) &&
        !add_goal(world, &world->plan.chunks, (goal){distance, stack, y, products})) {
        world->plan.outdated = true;
        return out_of_memory(error);
    }
    return KARST_OK;
}

karst_result karst_plan_chunks(karst_world *world, column *stack, karst_error *error) {
    const height_range surface = surface_of(world, stack);
    const int32_t underside = underside_of(world);
    const karst_box extent = world->columns.extent;
    const bool queried = karst_column_distance_squared(world, stack) <= world->plan.queries.load;
    const height_range range = queried ? (height_range){extent.min.y, extent.max.y - 1} : surface;
    for (int32_t y = range.lowest; y <= range.highest; y++) {
        if (y != underside) {
            TRY(add_chunk_goal(world, stack, y, error));
        }
    }
    return add_chunk_goal(world, stack, underside, error);
}

bool karst_column_is_meshed(const karst_world *world, const column *stack) {
    if (!stack->has_span) {
        return false;
    }
    const height_range surface = surface_of(world, stack);
    for (int32_t y = surface.lowest; y <= surface.highest; y++) {
        if (karst_products_lacking(world, stack, y, PRODUCT_MESH)) {
            return false;
        }
    }
    const int32_t underside = underside_of(world);
    return karst_chunk_distance_squared(world, stack, underside) > world->plan.view.load ||
           !karst_products_lacking(world, stack, underside, PRODUCT_MESH);
}

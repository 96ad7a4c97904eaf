#include "vulkan/meshes/extents.h"

#include "base/coordinates.h"
#include "base/result.h"
#include "vulkan/meshes/face_order.h"

#include <math.h>

enum {
    QUAD_LIMIT = KARST_CHUNK_VOLUME * KARST_SIDE_COUNT,
    // More than any chunk's ground gives, and few enough for one draw on every device.
    GROUND_VERTEX_LIMIT = 1 << 20,
    GROUND_INDEX_LIMIT = 1 << 24,
};

static const mesh_bounds NO_BOUNDS = {{INFINITY, INFINITY, INFINITY},
                                      {-INFINITY, -INFINITY, -INFINITY}};
static const karst_box NO_BOX = {{INT16_MAX, INT16_MAX, INT16_MAX}, {0, 0, 0}};

static void enclose(mesh_bounds *bounds, const float low[3], const float high[3]) {
    for (int k = 0; k < 3; k++) {
        bounds->low[k] = low[k] < bounds->low[k] ? low[k] : bounds->low[k];
        bounds->high[k] = high[k] > bounds->high[k] ? high[k] : bounds->high[k];
    }
}

static inline void enclose_quad(karst_box *box, int axis, karst_int3 corner, uint32_t width,
                                uint32_t height) {
    const int32_t u = (int32_t)width, v = (int32_t)height;
    const karst_int3 size = axis == 0   ? (karst_int3){0, v, u}
                            : axis == 1 ? (karst_int3){u, 0, v}
                                        : (karst_int3){u, v, 0};
    *box =
        (karst_box){{min_i32(box->min.x, corner.x), min_i32(box->min.y, corner.y),
                     min_i32(box->min.z, corner.z)},
                    {max_i32(box->max.x, corner.x + size.x), max_i32(box->max.y, corner.y + size.y),
                     max_i32(box->max.z, corner.z + size.z)}};
}

// `across` and `up` are the sizes of the box's units, in voxels.
static mesh_bounds bounds_of(karst_box box, float across, float up) {
    return (mesh_bounds){
        {(float)box.min.x * across, (float)box.min.y * up, (float)box.min.z * across},
        {(float)box.max.x * across, (float)box.max.y * up, (float)box.max.z * across}};
}

static karst_result check_sides(const uint32_t starts[KARST_SIDE_COUNT + 1],
                                const karst_clear_counts clear[KARST_SIDE_COUNT],
                                uint32_t quad_count, karst_error *error) {
    REQUIRE(quad_count <= QUAD_LIMIT, error, "the mesh has more quads than a chunk can");
    REQUIRE(starts[0] == 0 && starts[KARST_SIDE_COUNT] == quad_count, error,
            "the mesh's sides do not add up to its quads");
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        REQUIRE(starts[side] <= starts[side + 1], error, "the mesh's sides are out of order");
        REQUIRE((uint64_t)clear[side].cut_out + clear[side].translucent <=
                    starts[side + 1] - starts[side],
                error, "a side of the mesh has more clear quads than quads");
    }
    return KARST_OK;
}

static void set_side(group_extents *group, int side, karst_range quads, mesh_bounds bounds) {
    if (quads.count > 0) {
        group->whole = group->used_sides ? group->whole : NO_BOUNDS;
        enclose(&group->whole, bounds.low, bounds.high);
        group->used_sides |= 1u << side;
        group->quads[side] = quads;
        group->sides[side] = bounds;
    }
}

// Plants run from the first of them to the end of what is cut out.
static void find_groups(const karst_quad_mesh *packed, int side, karst_range groups[GROUP_COUNT]) {
    const karst_range cut_out = karst_quad_range(packed, side, KARST_PASS_CUT_OUT);
    uint32_t cubes = 0;
    while (cubes < cut_out.count &&
           !(packed->quads[cut_out.first + cubes].shape & KARST_QUAD_SLANTED)) {
        cubes++;
    }
    groups[GROUP_OPAQUE] = karst_quad_range(packed, side, KARST_PASS_OPAQUE);
    groups[GROUP_CUT_OUT] = (karst_range){cut_out.first, cubes};
    groups[GROUP_PLANTS] = (karst_range){cut_out.first + cubes, cut_out.count - cubes};
    groups[GROUP_TRANSLUCENT] = karst_quad_range(packed, side, KARST_PASS_TRANSLUCENT);
}

static karst_result measure_packed(const karst_quad_mesh *packed, int side, karst_range quads,
                                   bool are_plants, group_extents *group, karst_error *error) {
    karst_box box = NO_BOX;
    bool fits = true;
    uint32_t shapes = 0;
    for (uint32_t i = 0; i < quads.count; i++) {
        const karst_quad quad = packed->quads[quads.first + i];
        const uint32_t width = karst_quad_width(quad), height = karst_quad_height(quad);
        enclose_quad(&box, side / 2, karst_quad_block(quad), width, height);
        fits &= quad.face + (uint64_t)width * height <= packed->face_count;
        shapes |= quad.shape;
    }
    REQUIRE(fits, error, "a quad has faces past the end of its mesh");
    REQUIRE(!(shapes & QUAD_LONE_FACE), error, "a quad's shape has an unknown bit");
    mesh_bounds bounds = bounds_of(box, 1, 1);
    bounds.low[side / 2] += are_plants ? 0 : (float)(side % 2);
    bounds.high[side / 2] += are_plants ? 1 : (float)(side % 2);
    set_side(group, side, quads, bounds);
    return KARST_OK;
}

karst_result karst_packed_extents(const karst_quad_mesh *packed, quad_extents *extents,
                                  karst_error *error) {
    REQUIRE(packed->quads && packed->faces, error, "the mesh is not a packed one");
    REQUIRE(packed->face_count <= QUAD_LIMIT, error, "the mesh has more faces than a chunk can");
    TRY(check_sides(packed->side_starts, packed->clear, packed->quad_count, error));
    REQUIRE(karst_lone_faces_list(packed, NULL) <= QUAD_LIMIT, error,
            "the mesh has more translucent faces than a chunk can");
    extents->count = packed->quad_count;
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        karst_range groups[GROUP_COUNT];
        find_groups(packed, side, groups);
        for (int i = 0; i < GROUP_COUNT; i++) {
            TRY(measure_packed(packed, side, groups[i], i == GROUP_PLANTS, &extents->groups[i],
                               error));
        }
    }
    return KARST_OK;
}

static void measure_far(const karst_far_mesh *far_mesh, int side, karst_range quads,
                        group_extents *group) {
    const float cell = (float)(1 << far_mesh->level);
    karst_box box = NO_BOX;
    for (uint32_t i = 0; i < quads.count; i++) {
        const karst_far_quad quad = far_mesh->quads[quads.first + i];
        enclose_quad(&box, side / 2, karst_far_quad_corner(quad), karst_far_quad_width(quad),
                     karst_far_quad_height(quad));
    }
    set_side(group, side, quads, bounds_of(box, cell, cell / KARST_CELL_NOTCHES));
}

karst_result karst_far_extents(const karst_far_mesh *far_mesh, quad_extents *extents,
                               karst_error *error) {
    REQUIRE(far_mesh->quads, error, "the far mesh's quads are NULL");
    REQUIRE(far_mesh->level >= 0 && far_mesh->level <= KARST_LEVEL_LIMIT, error,
            "a far mesh's level runs from 0 to %d, not %d", KARST_LEVEL_LIMIT, far_mesh->level);
    TRY(check_sides(far_mesh->side_starts, far_mesh->clear, far_mesh->quad_count, error));
    extents->count = far_mesh->quad_count;
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        const karst_range sea = karst_far_range(far_mesh, side, KARST_PASS_TRANSLUCENT);
        const uint32_t first = far_mesh->side_starts[side];
        measure_far(far_mesh, side, (karst_range){first, sea.first - first},
                    &extents->groups[GROUP_OPAQUE]);
        measure_far(far_mesh, side, sea, &extents->groups[GROUP_TRANSLUCENT]);
    }
    return KARST_OK;
}

static void add_water(water_extents *water, float height, float area) {
    if (height >= water->height) {
        *water = (water_extents){height, area + (height == water->height ? water->area : 0)};
    }
}

water_extents karst_packed_water(const karst_quad_mesh *packed, const bool *is_water) {
    water_extents water = {-INFINITY, 0};
    const karst_range tops = karst_quad_range(packed, KARST_SIDE_POS_Y, KARST_PASS_TRANSLUCENT);
    for (uint32_t i = 0; i < tops.count; i++) {
        const karst_quad quad = packed->quads[tops.first + i];
        uint32_t wet = 0;
        for (uint32_t k = 0; k < karst_quad_width(quad) * karst_quad_height(quad); k++) {
            wet += is_water[karst_face_block(packed->faces[quad.face + k])];
        }
        if (wet > 0) {
            add_water(&water, (float)karst_quad_block(quad).y + 1, (float)wet);
        }
    }
    return water;
}

water_extents karst_far_water(const karst_far_mesh *far_mesh) {
    water_extents water = {-INFINITY, 0};
    const float cell = (float)(1 << far_mesh->level);
    const karst_range tops = karst_far_range(far_mesh, KARST_SIDE_POS_Y, KARST_PASS_TRANSLUCENT);
    for (uint32_t i = 0; i < tops.count; i++) {
        const karst_far_quad quad = far_mesh->quads[tops.first + i];
        add_water(&water, (float)karst_far_quad_corner(quad).y * cell / KARST_CELL_NOTCHES,
                  (float)(karst_far_quad_width(quad) * karst_far_quad_height(quad)) * cell * cell);
    }
    return water;
}

karst_result karst_smooth_extents(const karst_smooth_triangles *smooth, mesh_bounds *bounds,
                                  karst_error *error) {
    REQUIRE(smooth->vertices && smooth->indices, error, "the smooth mesh's arrays are NULL");
    REQUIRE(smooth->vertex_count <= GROUND_VERTEX_LIMIT &&
                smooth->index_count <= GROUND_INDEX_LIMIT,
            error, "the smooth mesh is larger than a chunk's can be");
    REQUIRE(smooth->index_count % 3 == 0, error, "the smooth mesh ends within a triangle");
    uint32_t highest = 0;
    for (uint32_t i = 0; i < smooth->index_count; i++) {
        highest = smooth->indices[i] > highest ? smooth->indices[i] : highest;
    }
    REQUIRE(highest < smooth->vertex_count, error, "an index is past the end of the vertices");
    mesh_bounds found = NO_BOUNDS;
    for (uint32_t i = 0; i < smooth->vertex_count; i++) {
        enclose(&found, smooth->vertices[i].position, smooth->vertices[i].position);
    }
    *bounds = found;
    return KARST_OK;
}

mesh_bounds karst_whole_bounds(const quad_extents *quads, const mesh_bounds *ground) {
    mesh_bounds whole = ground ? *ground : NO_BOUNDS;
    for (const group_extents *group = quads->groups; group < quads->groups + GROUP_COUNT; group++) {
        if (group->used_sides) {
            enclose(&whole, group->whole.low, group->whole.high);
        }
    }
    return whole;
}

// A region's triangles: each chunk is meshed as for drawing, and cut to the region.
#include "base/memory.h"
#include "physics/checks.h"
#include "physics/space.h"

#define NO_VERTEX UINT32_MAX

enum { SIDES_AND_CENTRE = KARST_SIDE_COUNT + 1 };

typedef struct position {
    float x, y, z;
} position;

// What meshing a chunk's blocks needs.
typedef struct block_scratch {
    karst_block one_type[KARST_CHUNK_VOLUME]; // Stands for the blocks, so that all types merge.
    karst_bits bits[SIDES_AND_CENTRE];
} block_scratch;

struct karst_collider_mesher {
    karst_allocator allocator;
    karst_simd simd;
    karst_block_mesher *blocks;
    karst_smooth_mesher *ground;
    block_scratch *scratch;

    // These grow on demand.
    position *positions;
    uint32_t *indices;
    uint32_t *renumbered; // For each vertex of a chunk's ground, its number in the collider.
    uint32_t vertex_count, index_count;
};

karst_result karst_collider_mesher_create(const karst_allocator *allocator, karst_simd simd,
                                          karst_collider_mesher **mesher, karst_error *error) {
    REQUIRE(mesher, error, "the place for the mesher is NULL");
    *mesher = NULL;
    TRY(check_allocator(allocator, error));
    const karst_allocator own = allocator_or_default(allocator);
    karst_collider_mesher *made = memory_allocate(&own, sizeof *made);
    if (!made) {
        return out_of_memory(error);
    }
    *made =
        (karst_collider_mesher){own, simd, .scratch = memory_allocate(&own, sizeof(block_scratch))};
    karst_result result = made->scratch
                              ? karst_block_mesher_create(&own, simd, &made->blocks, error)
                              : out_of_memory(error);
    if (result == KARST_OK) {
        result = karst_smooth_mesher_create(&own, simd, &made->ground, error);
    }
    if (result != KARST_OK) {
        karst_collider_mesher_destroy(made);
        return result;
    }
    memset(made->scratch->one_type, KARST_STONE, KARST_CHUNK_VOLUME);
    *mesher = made;
    return KARST_OK;
}

void karst_collider_mesher_destroy(karst_collider_mesher *mesher) {
    if (!mesher) {
        return;
    }
    karst_block_mesher_destroy(mesher->blocks);
    karst_smooth_mesher_destroy(mesher->ground);
    memory_release(&mesher->allocator, mesher->scratch);
    memory_release(&mesher->allocator, mesher->positions);
    memory_release(&mesher->allocator, mesher->indices);
    memory_release(&mesher->allocator, mesher->renumbered);
    memory_release(&mesher->allocator, mesher);
}

// One chunk's share of a region.
typedef struct piece {
    karst_int3 corner; // The chunk's lowest voxel.
    vec offset;        // The same, from the region's.
    karst_box kept;    // In the chunk's coordinates.
} piece;

static karst_result make_room(karst_collider_mesher *mesher, uint32_t vertices, uint32_t indices,
                              karst_error *error) {
    const bool fits =
        MEMORY_RESERVE(&mesher->allocator, mesher->positions,
                       (size_t)mesher->vertex_count + vertices) &&
        MEMORY_RESERVE(&mesher->allocator, mesher->indices, (size_t)mesher->index_count + indices);
    return fits ? KARST_OK : out_of_memory(error);
}

static vec vec_of_floats(const float v[3]) {
    return (vec){v[0], v[1], v[2]};
}

static uint32_t add_vertex(karst_collider_mesher *mesher, const piece *part, vec at) {
    at = vec_add(at, part->offset);
    mesher->positions[mesher->vertex_count] = (position){(float)at.x, (float)at.y, (float)at.z};
    return mesher->vertex_count++;
}

// The blocks that count in the chunk of a voxel, which may be written to `bits`.
static const karst_bits *counted_blocks(const karst_collider_mesher *mesher, space *around,
                                        karst_int3 voxel, karst_bits *bits) {
    const chunk_view *view = space_chunk(around, voxel);
    if (!view || !view->filled) {
        return NULL;
    }
    if (!view->blocks) {
        return space_counts(around, view->uniform_block) ? karst_bits_full() : NULL;
    }
    karst_bits_from_blocks(bits, view->blocks, around->blocks, around->block_flags, mesher->simd);
    return bits;
}

// Adds the part of a quad whose blocks are kept.
static void add_quad(karst_collider_mesher *mesher, const piece *part,
                     const karst_block_triangles *mesh, uint32_t quad) {
    const karst_block_vertex *corners = &mesh->vertices[4 * quad];
    const karst_bounds kept = {vec_of(part->kept.min), vec_of(part->kept.max)};
    karst_bounds face = bounds_about(vec_of_floats(corners->position), vec_splat(0));
    for (int i = 1; i < 4; i++) {
        const vec corner = vec_of_floats(corners[i].position);
        face = (karst_bounds){vec_min(face.min, corner), vec_max(face.max, corner)};
    }
    // The centres of the blocks behind the face.
    const vec normal = vec_unit((vec){corners->normal[0], corners->normal[1], corners->normal[2]});
    const vec inset = vec_scale(vec_sub(vec_splat(1), vec_abs(normal)), 0.5);
    const karst_bounds centres = {vec_along(vec_add(face.min, inset), normal, -0.5),
                                  vec_along(vec_sub(face.max, inset), normal, -0.5)};
    if (!bounds_meet(&centres, &kept)) {
        return;
    }
    for (uint32_t i = 0; i < 6; i++) {
        mesher->indices[mesher->index_count++] =
            mesher->vertex_count + mesh->indices[6 * quad + i] - 4 * quad;
    }
    for (int i = 0; i < 4; i++) {
        add_vertex(mesher, part, bounds_nearest(kept, vec_of_floats(corners[i].position)));
    }
}

static karst_result add_blocks(karst_collider_mesher *mesher, space *around, const piece *part,
                               karst_error *error) {
    karst_bits *spare = mesher->scratch->bits;
    karst_block_input input = {.blocks = mesher->scratch->one_type,
                               .filled = counted_blocks(mesher, around, part->corner, spare++)};
    if (!input.filled) {
        return KARST_OK;
    }
    input.hides_faces[KARST_NEIGHBOURHOOD_CENTRE] = input.filled;
    const karst_box neighbours = {{-1, -1, -1}, {2, 2, 2}};
    FOR_EACH_IN_BOX (at, neighbours) {
        if (abs(at.x) + abs(at.y) + abs(at.z) == 1) {
            const karst_int3 voxel = int3_add(part->corner, box_of_chunk(at).min);
            input.hides_faces[karst_neighbour_index(at.x, at.y, at.z)] =
                counted_blocks(mesher, around, voxel, spare++);
        }
    }
    karst_quad_mesh quads;
    karst_block_triangles mesh;
    TRY(karst_mesh_plain(mesher->blocks, &input, 0, &quads, error));
    TRY(karst_mesh_triangles(mesher->blocks, &quads, NULL, &mesh, error));
    TRY(make_room(mesher, mesh.vertex_count, mesh.index_count, error));
    for (uint32_t quad = 0; quad < quads.quad_count; quad++) {
        add_quad(mesher, part, &mesh, quad);
    }
    return KARST_OK;
}

// No triangle lies within a face of its cell, so its centre tells which cell that is.
static karst_int3 cell_of_triangle(const karst_smooth_triangles *mesh, const uint32_t indices[3]) {
    vec sum = vec_splat(0);
    for (int i = 0; i < 3; i++) {
        sum = vec_add(sum, vec_of_floats(mesh->vertices[indices[i]].position));
    }
    return vec_floor(vec_along(vec_splat(-0.5), sum, 1.0 / 3));
}

static karst_result add_ground(karst_collider_mesher *mesher, space *around, const piece *part,
                               karst_error *error) {
    const chunk_view *view = space_chunk(around, part->corner);
    if (!view || !view->may_have_surface) {
        return KARST_OK;
    }
    const karst_ground_input input = {.samples = view->ground, .iso = around->last_solid};
    karst_smooth_triangles mesh;
    TRY(karst_mesh_ground(mesher->ground, &input, &mesh, error));
    TRY(make_room(mesher, mesh.vertex_count, mesh.index_count, error));
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->renumbered, mesh.vertex_count)) {
        return out_of_memory(error);
    }
    memset(mesher->renumbered, 255, mesh.vertex_count * sizeof *mesher->renumbered);
    for (uint32_t first = 0; first < mesh.index_count; first += 3) {
        if (!box_holds(part->kept, cell_of_triangle(&mesh, &mesh.indices[first]))) {
            continue;
        }
        for (uint32_t i = first; i < first + 3; i++) {
            uint32_t *number = &mesher->renumbered[mesh.indices[i]];
            if (*number == NO_VERTEX) {
                *number = add_vertex(mesher, part,
                                     vec_of_floats(mesh.vertices[mesh.indices[i]].position));
            }
            mesher->indices[mesher->index_count++] = *number;
        }
    }
    return KARST_OK;
}

static karst_result check_region(karst_box region, karst_error *error) {
    TRY(check_position(vec_of(region.min), "the region", error));
    TRY(check_position(vec_of(region.max), "the region", error));
    REQUIRE(!box_is_empty(region), error, "the region is empty");
    const double size = vec_reach(vec_sub(vec_of(region.max), vec_of(region.min)));
    return check_amount(size, 0, KARST_COLLIDER_LIMIT, "the region's size", error);
}

karst_result karst_mesh_collider(karst_collider_mesher *mesher, const karst_world *world,
                                 karst_box region, karst_filter filter, karst_collider *collider,
                                 karst_error *error) {
    REQUIRE(mesher && world && collider, error, "the mesher, the world or the collider is NULL");
    TRY(check_region(region, error));
    TRY(check_filter(filter, error));
    if (!karst_world_is_ready(world, box_grown(region, 1))) {
        *collider = (karst_collider){.origin = region.min};
        return KARST_NOT_READY;
    }
    space around;
    karst_space_open(&around, world, filter, vec_of(region.min));
    mesher->vertex_count = mesher->index_count = 0;
    const karst_box chunks = chunks_of_box(region);
    FOR_EACH_IN_BOX (chunk, chunks) {
        const karst_box whole = box_of_chunk(chunk);
        const karst_int3 back = int3_sub((karst_int3){0, 0, 0}, whole.min);
        const piece part = {whole.min, space_corner(&around, whole.min),
                            box_moved(box_intersection(whole, region), back)};
        TRY(filter & KARST_FILTER_NO_BLOCKS ? KARST_OK : add_blocks(mesher, &around, &part, error));
        TRY(filter & KARST_FILTER_NO_GROUND ? KARST_OK : add_ground(mesher, &around, &part, error));
    }
    *collider = (karst_collider){region.min, (const float *)mesher->positions, mesher->indices,
                                 mesher->vertex_count, mesher->index_count};
    return KARST_OK;
}

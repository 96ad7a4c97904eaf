// A region's triangles: the part of each chunk that lies in it is meshed as for drawing.
#include "base/memory.h"
#include "physics/checks.h"
#include "physics/space.h"
#include "voxel/arrays.h"
#include "voxel/blocks_range.h"

typedef struct position {
    float x, y, z;
} position;

// What meshing a chunk's blocks needs.
typedef struct block_scratch {
    karst_block one_type[KARST_CHUNK_VOLUME]; // Stands for the blocks, so that all types merge.
    karst_bits kept, centre, sides[KARST_SIDE_COUNT];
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
    karst_ground *samples; // Of one chunk's part.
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
    memory_release(&mesher->allocator, mesher->samples);
    memory_release(&mesher->allocator, mesher);
}

// One chunk's share of a region.
typedef struct piece {
    karst_int3 corner; // The chunk's lowest voxel.
    karst_box kept;    // In the chunk's coordinates.
} piece;

// Triangles from either mesher.
typedef struct source_mesh {
    const void *vertices; // Each starts with its position.
    size_t vertex_size;
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
} source_mesh;

_Static_assert(offsetof(karst_block_vertex, position) == 0 &&
                   offsetof(karst_smooth_vertex, position) == 0,
               "vertices start with their positions");

#define SOURCE_OF(mesh)                                                                            \
    (source_mesh) {                                                                                \
        (mesh).vertices, sizeof *(mesh).vertices, (mesh).indices, (mesh).vertex_count,             \
            (mesh).index_count                                                                     \
    }

static karst_result append(karst_collider_mesher *mesher, source_mesh mesh, vec offset,
                           karst_error *error) {
    const uint32_t first = mesher->vertex_count;
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->positions, (size_t)first + mesh.vertex_count) ||
        !MEMORY_RESERVE(&mesher->allocator, mesher->indices,
                        (size_t)mesher->index_count + mesh.index_count)) {
        return out_of_memory(error);
    }
    const position by = {(float)offset.x, (float)offset.y, (float)offset.z};
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        position at;
        memcpy(&at, (const char *)mesh.vertices + i * mesh.vertex_size, sizeof at);
        mesher->positions[first + i] = (position){at.x + by.x, at.y + by.y, at.z + by.z};
    }
    uint32_t *indices = mesher->indices + mesher->index_count;
    for (size_t i = 0; i < mesh.index_count; i++) {
        indices[i] = first + mesh.indices[i];
    }
    mesher->vertex_count += mesh.vertex_count;
    mesher->index_count += mesh.index_count;
    return KARST_OK;
}

// The blocks that count in a chunk, at least at the heights of `needed`, a box in the chunk's
// coordinates. They may be written to `bits`.
static const karst_bits *counted_blocks(const karst_collider_mesher *mesher, space *around,
                                        karst_int3 corner, karst_box needed, karst_bits *bits) {
    needed = box_intersection(needed, box_of_chunk((karst_int3){0}));
    const chunk_view *view = box_is_empty(needed) ? NULL : space_chunk(around, corner);
    if (!view || !view->filled) {
        return NULL;
    }
    if (!view->blocks) {
        return space_counts(around, view->uniform_block) ? karst_bits_full() : NULL;
    }
    const slab_guess slabs = {view->filled->used_slabs & bits_between(needed.min.y, needed.max.y),
                              0};
    karst_bits_from_slabs(bits, view->blocks, slabs, around->blocks, around->block_flags,
                          mesher->simd);
    return bits;
}

static karst_result add_blocks(karst_collider_mesher *mesher, space *around, const piece *part,
                               karst_error *error) {
    block_scratch *scratch = mesher->scratch;
    const karst_box needed = box_grown(part->kept, 1);
    const karst_bits *own = counted_blocks(mesher, around, part->corner, needed, &scratch->centre);
    if (!own) {
        return KARST_OK;
    }
    karst_bits_clip(&scratch->kept, own, part->kept);
    karst_block_input input = {.blocks = scratch->one_type, .filled = &scratch->kept};
    input.hides_faces[KARST_NEIGHBOURHOOD_CENTRE] = own;
    karst_bits *spare = scratch->sides;
    const karst_box neighbours = {{-1, -1, -1}, {2, 2, 2}};
    FOR_EACH_IN_BOX (at, neighbours) {
        if (abs(at.x) + abs(at.y) + abs(at.z) == 1) {
            const karst_int3 offset = box_of_chunk(at).min;
            input.hides_faces[karst_neighbour_index(at.x, at.y, at.z)] = counted_blocks(
                mesher, around, int3_add(part->corner, offset), box_from(offset, needed), spare++);
        }
    }
    karst_quad_mesh quads;
    karst_block_triangles mesh;
    TRY(karst_mesh_plain(mesher->blocks, &input, 0, &quads, error));
    TRY(karst_mesh_triangles(mesher->blocks, &quads, NULL, &mesh, error));
    return append(mesher, SOURCE_OF(mesh), space_corner(around, part->corner), error);
}

static karst_result add_ground(karst_collider_mesher *mesher, space *around, const piece *part,
                               karst_error *error) {
    const chunk_view *view = space_chunk(around, part->corner);
    if (!view || !view->may_have_surface) {
        return KARST_OK;
    }
    const karst_box box = box_stretched(part->kept, 0, 1);
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->samples, box_volume(box))) {
        return out_of_memory(error);
    }
    const karst_box bordered = box_stretched(box_of_chunk((karst_int3){0}), 1, 2);
    copy_out_part(mesher->samples, box, view->ground, bordered, sizeof *mesher->samples);
    const karst_grid grid = {{{0, 0, 0}, box_size(box), 1}, mesher->samples};
    karst_smooth_triangles mesh;
    TRY(karst_mesh_grid(mesher->ground, &grid, around->last_solid, &mesh, error));
    return append(mesher, SOURCE_OF(mesh), space_corner(around, int3_add(part->corner, box.min)),
                  error);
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
        const piece part = {whole.min, box_from(whole.min, box_intersection(whole, region))};
        TRY(filter & KARST_FILTER_NO_BLOCKS ? KARST_OK : add_blocks(mesher, &around, &part, error));
        TRY(filter & KARST_FILTER_NO_GROUND ? KARST_OK : add_ground(mesher, &around, &part, error));
    }
    *collider = (karst_collider){region.min, (const float *)mesher->positions, mesher->indices,
                                 mesher->vertex_count, mesher->index_count};
    return KARST_OK;
}

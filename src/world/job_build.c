// The job that lights a chunk and meshes it.
#include "base/memory.h"
#include "base/result.h"
#include "light/relight.h"
#include "world/cells.h"
#include "world/job.h"

static uint64_t full_slabs(const voxels *contents, bits_role role) {
    return contents->bits[role] ? contents->bits[role]->full_slabs : 0;
}

// Whether the chunk is full of blocks in a role, and those around it leave them no face.
static bool is_buried(const surroundings *near, bits_role role) {
    static const struct {
        karst_int3 offset;
        uint64_t touching_slabs;
    } sides[] = {{{-1, 0, 0}, UINT64_MAX},        {{1, 0, 0}, UINT64_MAX},
                 {{0, -1, 0}, (uint64_t)1 << 63}, {{0, 1, 0}, 1},
                 {{0, 0, -1}, UINT64_MAX},        {{0, 0, 1}, UINT64_MAX}};
    bool buried = full_slabs(&near->around[KARST_NEIGHBOURHOOD_CENTRE], role) == UINT64_MAX;
    for (size_t i = 0; buried && i < COUNT_OF(sides); i++) {
        const karst_int3 at = sides[i].offset;
        const voxels *next = &near->around[karst_neighbour_index(at.x, at.y, at.z)];
        const uint64_t covered = full_slabs(next, role) | full_slabs(next, BITS_HIDES_FACES);
        buried = (sides[i].touching_slabs & ~covered) == 0;
    }
    return buried;
}

static bool has_liquid_near(const surroundings *near) {
    bool any = false;
    for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        any |= near->around[i].bits[BITS_LIQUID] != NULL;
    }
    return any;
}

// A neighbour's liquid may reach into the ground of a chunk that has no blocks of its own.
static bool may_have_shore(const surroundings *near) {
    return near->around[KARST_NEIGHBOURHOOD_CENTRE].has_surface && has_liquid_near(near);
}

static bool blocks_may_show(const job *work) {
    const surroundings *near = &work->near;
    return (near->around[KARST_NEIGHBOURHOOD_CENTRE].bits[BITS_FILLED] || may_have_shore(near)) &&
           !is_buried(near, BITS_HIDES_FACES) && !is_buried(near, BITS_LIQUID);
}

static bool has_lamps_near(const surroundings *near) {
    uint32_t lamps = near->free_lamp_count;
    for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        lamps |= near->around[i].lamps.count;
    }
    return lamps != 0;
}

// Whether a face or a vertex may take its light from a cell that stops light, as where blocks meet
// ground. Uniform sun says nothing of such cells.
static bool may_look_into_dark_cells(const job *work, const voxels *own) {
    bool dark_yet_clear = false;
    bool any_blocks = false;
    for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        const karst_bits *const *bits = work->near.around[i].bits;
        dark_yet_clear |=
            bits[BITS_STOPS_LIGHT] && bits[BITS_STOPS_LIGHT] != bits[BITS_HIDES_FACES];
        any_blocks |= bits[BITS_FILLED] != NULL;
    }
    return (own->bits[BITS_FILLED] && dark_yet_clear) || (own->has_surface && any_blocks);
}

static karst_result flood(const job_context *context, job *work, job_scratch *scratch,
                          karst_light *light) {
    if (!scratch->lighter) {
        TRY(karst_lighter_create(&context->memory->allocator, context->desc->simd,
                                 &scratch->lighter, &work->error));
    }
    const double start = karst_job_clock();
    light_scene scene;
    karst_light_scene_of(context->desc, &work->near, &scene);
    *light = karst_flood_light(scratch->lighter, &scene.input);
    work->seconds.light += karst_job_clock() - start;
    return KARST_OK;
}

static karst_result expand_sun(const job_context *context, job *work, job_scratch *scratch,
                               karst_light *light) {
    if (!MEMORY_RESERVE(&context->memory->allocator, scratch->bytes, KARST_LIGHT_VOLUME)) {
        return out_of_memory(&work->error);
    }
    light_scene scene;
    karst_light_scene_of(context->desc, &work->near, &scene);
    karst_expand_sun(&scene.input, light->uniform_sun, scratch->bytes, context->desc->simd);
    light->sun = scratch->bytes;
    return KARST_OK;
}

// NULL for NULL, and if memory runs out.
static const void *copy_to_buffer(heap *memory, buffer_kind kind, const void *array) {
    void *copy = array ? karst_buffer_create(memory, kind) : NULL;
    return copy ? memcpy(copy, array, karst_buffer_size(copy)) : NULL;
}

static karst_result keep_light(const job_context *context, job *work, karst_light light) {
    work->light =
        (karst_light){copy_to_buffer(context->memory, BUFFER_SUN, light.sun), light.uniform_sun,
                      copy_to_buffer(context->memory, BUFFER_LAMPLIGHT, light.lamps)};
    const bool is_whole = !work->light.sun == !light.sun && !work->light.lamps == !light.lamps;
    return is_whole ? KARST_OK : out_of_memory(&work->error);
}

// The sea's liquid, or else the table's first.
static karst_block shore_block(const karst_world_desc *desc) {
    karst_block block = desc->generator.sea.block;
    for (uint32_t type = 1; !block && type < desc->blocks->count; type++) {
        block = has_role(desc->blocks, (int)type, BITS_LIQUID) ? (karst_block)type : KARST_AIR;
    }
    return block;
}

// Returns `clear`, or NULL if the chunk has only opaque faces.
static const karst_clear_input *find_clear(const karst_world_desc *desc, const surroundings *near,
                                           karst_clear_input *clear) {
    const karst_bits *const *own = near->around[KARST_NEIGHBOURHOOD_CENTRE].bits;
    if (!own[BITS_CUT_OUT] && !own[BITS_PLANT] && !own[BITS_TRANSLUCENT] && !own[BITS_LIQUID] &&
        !may_have_shore(near)) {
        return NULL;
    }
    for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        const karst_bits *const *bits = near->around[i].bits;
        clear->cut_out[i] = bits[BITS_CUT_OUT];
        clear->translucent[i] = bits[BITS_TRANSLUCENT];
        clear->liquid[i] = bits[BITS_LIQUID];
        clear->ground[i] = bits[BITS_STOPS_LIGHT];
    }
    clear->plants = own[BITS_PLANT];
    clear->shore = shore_block(desc);
    return clear;
}

static karst_result mesh_blocks(const job_context *context, job *work, job_scratch *scratch,
                                const voxels *own, const karst_light *light, karst_event *event) {
    const karst_world_desc *desc = context->desc;
    if (!scratch->block_mesher) {
        TRY(karst_block_mesher_create(&context->memory->allocator, desc->simd,
                                      &scratch->block_mesher, &work->error));
    }
    const void *blocks =
        karst_cells_whole(own, LAYER_BLOCKS, &context->memory->allocator, &scratch->cells);
    if (!blocks) {
        return out_of_memory(&work->error);
    }
    karst_clear_input clear;
    karst_block_input input = {blocks, own->bits[BITS_FILLED], .light = light,
                               .clear = find_clear(desc, &work->near, &clear)};
    for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        input.hides_faces[i] = work->near.around[i].bits[BITS_HIDES_FACES];
    }
    // Triangles go first, because they outlast the mesher's next quads.
    karst_block_mesher *mesher = scratch->block_mesher;
    if (desc->outputs & KARST_OUTPUT_TRIANGLES) {
        karst_quad_mesh plain;
        TRY(karst_mesh_plain(mesher, &input, desc->triangle_shading, &plain, &work->error));
        TRY(karst_mesh_triangles(mesher, &plain, desc->blocks, &event->triangles, &work->error));
    }
    if (desc->outputs & KARST_OUTPUT_PACKED) {
        TRY(karst_mesh_packed(mesher, &input, &event->packed, &work->error));
    }
    return KARST_OK;
}

static karst_result mesh(const job_context *context, job *work, job_scratch *scratch,
                         const voxels *own, const karst_light *light) {
    const double start = karst_job_clock();
    karst_event event = {.kind = KARST_EVENT_MESH,
                         .chunk = {work->chunk.x, work->chunk.y, work->chunk.z, 0, 0},
                         .origin = box_of_chunk(work->chunk).min};
    if (blocks_may_show(work)) {
        TRY(mesh_blocks(context, work, scratch, own, light, &event));
    }
    const karst_ground_input ground = {own->ground, *light, context->desc->iso, 0};
    if (own->has_surface && context->desc->outputs & KARST_OUTPUT_GROUND_SAMPLES) {
        event.ground = ground;
    } else if (own->has_surface) {
        if (!scratch->smooth_mesher) {
            TRY(karst_smooth_mesher_create(&context->memory->allocator, context->desc->simd,
                                           &scratch->smooth_mesher, &work->error));
        }
        TRY(karst_mesh_ground(scratch->smooth_mesher, &ground, &event.smooth, &work->error));
    }
    if (event.packed.quad_count || event.triangles.index_count || event.smooth.index_count ||
        event.ground.samples) {
        work->mesh = karst_chunk_mesh_create(&context->memory->allocator, &event);
        if (!work->mesh) {
            return out_of_memory(&work->error);
        }
    }
    work->seconds.mesh += karst_job_clock() - start;
    return KARST_OK;
}

karst_result karst_job_build(const job_context *context, job *work, job_scratch *scratch) {
    const voxels *own = &work->near.around[KARST_NEIGHBOURHOOD_CENTRE];
    const bool meshing =
        work->products & PRODUCT_MESH && (own->has_surface || blocks_may_show(work));
    const bool keeping = work->products & PRODUCT_QUERIES;
    if ((meshing || keeping) && own->detail == VOXELS_BITS) {
        TRY(karst_job_generate(context, work, work->chunk.y, &work->generated));
        own = &work->generated;
    }
    const bool shading = meshing && meshes_are_lit(context->desc);
    karst_light light = work->light;
    if (!work->has_light && (keeping || shading)) {
        TRY(flood(context, work, scratch, &light));
    }
    if (keeping) {
        TRY(keep_light(context, work, light));
    }
    if (!shading) {
        light = (karst_light){.uniform_sun = KARST_FULL_SUN};
    } else if (!light.sun && light.uniform_sun && may_look_into_dark_cells(work, own)) {
        TRY(expand_sun(context, work, scratch, &light));
    }
    light.lamps = has_lamps_near(&work->near) ? light.lamps : NULL;
    return meshing ? mesh(context, work, scratch, own, &light) : KARST_OK;
}

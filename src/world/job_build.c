// The job that lights a chunk and meshes it.
#include "base/coordinates.h"
#include "base/memory.h"
#include "base/result.h"
#include "world/job.h"

static bool hides_every_face(const job *work, int32_t dx, int32_t dy, int32_t dz) {
    const karst_bits *bits = work->around[karst_neighbour_index(dx, dy, dz)].bits[BITS_HIDES_FACES];
    return bits && bits->full_slabs == UINT64_MAX;
}

static bool blocks_may_show(const job *work) {
    const bool buried = hides_every_face(work, 0, 0, 0) && hides_every_face(work, -1, 0, 0) &&
                        hides_every_face(work, 1, 0, 0) && hides_every_face(work, 0, -1, 0) &&
                        hides_every_face(work, 0, 1, 0) && hides_every_face(work, 0, 0, -1) &&
                        hides_every_face(work, 0, 0, 1);
    return !buried && work->around[KARST_NEIGHBOURHOOD_CENTRE].bits[BITS_FILLED];
}

// The part of the map around a chunk, moved so that the chunk's lowest voxel is at `origin`.
static karst_box map_around(karst_box map, karst_int3 chunk, karst_int3 origin) {
    const karst_int3 low = box_of_chunk(chunk).min;
    const karst_box around =
        box_union(box_of_chunk((karst_int3){chunk.x - 1, chunk.y - 1, chunk.z - 1}),
                  box_of_chunk((karst_int3){chunk.x + 1, chunk.y + 1, chunk.z + 1}));
    return box_moved(box_intersection(map, around),
                     (karst_int3){origin.x - low.x, origin.y - low.y, origin.z - low.z});
}

static karst_light flood(const job_context *context, job *work, karst_lighter *lighter) {
    const double start = karst_job_clock();
    const karst_int3 origin = {0, light_height(context->desc, work->chunk.y), 0};
    const karst_box map = map_around(context->desc->map, work->chunk, origin);
    karst_light_input input = {.origin = origin, .map = &map};
    for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        input.stops_light[i] = work->around[i].bits[BITS_STOPS_LIGHT];
    }
    memcpy(input.skies, work->skies, sizeof input.skies);
    const karst_light light = karst_flood_light(lighter, &input);
    work->seconds.light += karst_job_clock() - start;
    return light;
}

static karst_result keep_light(const job_context *context, job *work, karst_light light) {
    if (light.sun) {
        uint8_t *copy = karst_buffer_create(context->memory, BUFFER_LIGHT);
        if (!copy) {
            return out_of_memory(&work->error);
        }
        light.sun = memcpy(copy, light.sun, KARST_LIGHT_VOLUME);
    }
    work->light = light;
    return KARST_OK;
}

static karst_result mesh_blocks(const job_context *context, job *work, job_scratch *scratch,
                                const voxels *own, const karst_light *light, karst_event *event) {
    const karst_world_desc *desc = context->desc;
    karst_block_input input = {own->blocks, own->bits[BITS_FILLED], .light = light};
    if (!input.blocks) {
        if (!MEMORY_RESERVE(&context->memory->allocator, scratch->uniform_blocks,
                            KARST_CHUNK_VOLUME)) {
            return out_of_memory(&work->error);
        }
        input.blocks = memset(scratch->uniform_blocks, own->uniform_block, KARST_CHUNK_VOLUME);
    }
    for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        input.hides_faces[i] = work->around[i].bits[BITS_HIDES_FACES];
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
                         .chunk = {work->chunk.x, work->chunk.y, work->chunk.z, 0},
                         .origin = box_of_chunk(work->chunk).min};
    if (blocks_may_show(work)) {
        TRY(mesh_blocks(context, work, scratch, own, light, &event));
    }
    const karst_ground_input ground = {own->ground, *light, context->desc->iso, 0};
    if (own->has_surface && context->desc->outputs & KARST_OUTPUT_GROUND_SAMPLES) {
        event.ground = ground;
    } else if (own->has_surface) {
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

static bool meshes_are_lit(const karst_world_desc *desc) {
    return desc->outputs & KARST_OUTPUT_PACKED || desc->triangle_shading & KARST_SHADE_LIGHT;
}

karst_result karst_job_build(const job_context *context, job *work, job_scratch *scratch) {
    const voxels *own = &work->around[KARST_NEIGHBOURHOOD_CENTRE];
    const bool meshing =
        work->products & PRODUCT_MESH && (own->has_surface || blocks_may_show(work));
    const bool keeping = work->products & PRODUCT_QUERIES;
    if ((meshing || keeping) && own->detail == VOXELS_BITS) {
        TRY(karst_job_generate(context, work, work->chunk.y, &work->generated));
        own = &work->generated;
    }
    karst_light light = {.uniform_sun = KARST_FULL_SUN};
    if (keeping || (meshing && meshes_are_lit(context->desc))) {
        light = flood(context, work, scratch->lighter);
    }
    if (keeping) {
        TRY(keep_light(context, work, light));
    }
    return meshing ? mesh(context, work, scratch, own, &light) : KARST_OK;
}

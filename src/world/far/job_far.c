// The job that meshes chunks of one column at a coarse level, and their seams. It makes a pass for
// each footprint: the column's own, which has the bodies and the level seams, and each wall's.
#include "base/memory.h"
#include "world/far/part.h"
#include "world/saving/reading.h"

static int32_t pass_of(int32_t part) {
    const int32_t side = part - FIRST_SEAM;
    return side == KARST_SIDE_NEG_Y || side == KARST_SIDE_POS_Y ? BODY : part;
}

static karst_box all_read(const far_job *far, const far_part *part, int32_t which) {
    return karst_part_cells(far, part, which,
                            far->has_layer[LAYER_GROUND] ? LAYER_GROUND : LAYER_BLOCKS);
}

static bool is_worth_meshing(const far_job *far, const far_part *part) {
    return shows_sea(far, part) || karst_part_may_show(far, part, LAYER_BLOCKS) ||
           karst_part_may_show(far, part, LAYER_GROUND);
}

static karst_result make_part(const far_job *far, far_part *part) {
    job *work = far->work;
    for (int32_t which = first_stack(part); which < KARST_SEAM_LEVELS; which++) {
        TRY(karst_stack_reach(far, &far->scratch->stacks[which], all_read(far, part, which)));
    }
    const double start = karst_job_clock();
    const karst_int3 chunk = chunk_of_part(far, part);
    const int32_t size = KARST_CHUNK_SIZE << work->level;
    karst_event event = {.kind = KARST_EVENT_MESH,
                         .chunk = {chunk.x, chunk.y, chunk.z, work->level, part->part},
                         .origin = {chunk.x * size, chunk.y * size, chunk.z * size}};
    if (shows_sea(far, part) || karst_part_may_show(far, part, LAYER_BLOCKS)) {
        TRY(karst_part_mesh_blocks(far, part, &event));
    }
    if (karst_part_may_show(far, part, LAYER_GROUND)) {
        TRY(karst_part_mesh_ground(far, part, &event));
    }
    if (event.far_blocks.quad_count || event.triangles.index_count || event.smooth.index_count ||
        event.ground.samples) {
        part->mesh = karst_chunk_mesh_create(far->allocator, &event);
        if (!part->mesh) {
            return out_of_memory(&work->error);
        }
    }
    work->seconds.mesh += karst_job_clock() - start;
    return KARST_OK;
}

// Starts the stacks that a pass reads, and tells them how far down it will go.
static karst_result prepare_pass(const far_job *far, int32_t pass) {
    const job *work = far->work;
    far_stack *both = far->scratch->stacks;
    bool is_started[KARST_SEAM_LEVELS] = {false};
    for (const far_part *part = work->parts; part < work->parts + work->part_count; part++) {
        if (pass_of(part->part) != pass) {
            continue;
        }
        for (int32_t which = first_stack(part); which < KARST_SEAM_LEVELS; which++) {
            const far_part widest = {.part = which == KARST_SEAM_COARSE ? pass : part->part};
            if (!is_started[which]) {
                TRY(karst_stack_start(far, &both[which], work->level - (which == KARST_SEAM_FINE),
                                      all_read(far, &widest, which)));
            }
            is_started[which] = true;
        }
        if (!is_worth_meshing(far, part)) {
            continue;
        }
        for (int32_t which = first_stack(part); which < KARST_SEAM_LEVELS; which++) {
            both[which].lowest = min_i32(both[which].lowest, all_read(far, part, which).min.y);
        }
    }
    return KARST_OK;
}

static bool has_layer(const far_job *far, layer_index layer) {
    const int32_t level = far->work->level;
    const karst_box all = box_grown(all_coordinates(), 1);
    return generates(far->desc, layer) ||
           !box_is_empty(karst_edited_hull(far, level, layer, all)) ||
           !box_is_empty(karst_edited_hull(far, level - 1, layer, all));
}

karst_result karst_job_far(const job_context *context, job *work, job_scratch *scratch) {
    const karst_allocator *allocator = &context->memory->allocator;
    if (!scratch->far) {
        scratch->far = memory_allocate_zeroed(allocator, sizeof *scratch->far);
    }
    if (!scratch->far) {
        return out_of_memory(&work->error);
    }
    for (size_t i = 0; i < work->source_count; i++) {
        TRY(karst_fetch_digest(context, &work->sources[i], &work->error));
    }
    far_job far = {context,      context->desc,           allocator, work,
                   scratch->far, &scratch->smooth_mesher, {false}};
    for (layer_index layer = 0; layer < LAYERS; layer++) {
        far.has_layer[layer] = has_layer(&far, layer);
    }
    for (int32_t pass = BODY; pass < FIRST_SEAM + KARST_SIDE_COUNT; pass++) {
        TRY(prepare_pass(&far, pass));
        for (size_t i = 0; i < work->part_count && !work->cancelled; i++) {
            if (pass_of(work->parts[i].part) == pass && is_worth_meshing(&far, &work->parts[i])) {
                TRY(make_part(&far, &work->parts[i]));
            }
        }
    }
    return KARST_OK;
}

void karst_far_scratch_destroy(heap *memory, far_scratch *scratch) {
    if (!scratch) {
        return;
    }
    for (int32_t which = 0; which < KARST_SEAM_LEVELS; which++) {
        memory_release(&memory->allocator, scratch->stacks[which].sky);
        memory_release(&memory->allocator, scratch->stacks[which].cells);
        memory_release(&memory->allocator, scratch->sun[which]);
        memory_release(&memory->allocator, scratch->cropped[which]);
    }
    karst_far_mesher_destroy(scratch->mesher);
    memory_release(&memory->allocator, scratch->edits);
    memory_release(&memory->allocator, scratch);
}

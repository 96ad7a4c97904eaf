// The job that meshes chunks of one column at a coarse level, and their seams. It makes a pass for
// each footprint: the column's own, which has the bodies and the level seams, and each wall's.
#include "base/memory.h"
#include "mesh/far/sunlight.h"
#include "voxel/ground.h"
#include "world/far/sea.h"
#include "world/far/shade.h"
#include "world/far/stack.h"
#include "world/saving/reading.h"

enum { BODY = 0, FIRST_SEAM = 1, PARTS = FIRST_SEAM + KARST_SIDE_COUNT };

static int32_t pass_of(int32_t part) {
    const int32_t side = part - FIRST_SEAM;
    return side == KARST_SIDE_NEG_Y || side == KARST_SIDE_POS_Y ? BODY : part;
}

// A part reads the stacks from this one on.
static uint32_t first_stack(const far_part *part) {
    return part->part == BODY ? KARST_SEAM_COARSE : KARST_SEAM_FINE;
}

static karst_int3 chunk_of_part(const far_job *far, const far_part *part) {
    return (karst_int3){far->work->chunk.x, part->y, far->work->chunk.z};
}

static int32_t size_in(uint32_t which) {
    return which == KARST_SEAM_FINE ? 2 * KARST_CHUNK_SIZE : KARST_CHUNK_SIZE;
}

// The cells of a layer that a part reads from a stack. Those of ground enclose those of blocks.
static karst_box cells_read(const far_job *far, const far_part *part, uint32_t which,
                            layer_index layer) {
    const karst_int3 chunk = chunk_of_part(far, part);
    if (part->part == BODY) {
        return layer == LAYER_GROUND ? layer_box(layer, chunk) : box_grown(box_of_chunk(chunk), 1);
    }
    const int32_t side = part->part - FIRST_SEAM, size = size_in(which);
    return box_moved(layer == LAYER_GROUND ? karst_seam_box((uint32_t)side, which)
                                           : karst_far_seam_box(side, size),
                     (karst_int3){chunk.x * size, chunk.y * size, chunk.z * size});
}

static karst_box all_read(const far_job *far, const far_part *part, uint32_t which) {
    return cells_read(far, part, which, far->has_layer[LAYER_GROUND] ? LAYER_GROUND : LAYER_BLOCKS);
}

static far_contents contents_of(const far_job *far, const far_part *part, uint32_t which,
                                layer_index layer) {
    // Ground's border shades a surface, but makes none.
    const karst_box box = box_grown(cells_read(far, part, which, layer), -(layer == LAYER_GROUND));
    return karst_stack_contents(far, &far->scratch->stacks[which], layer, box);
}

static bool may_show(const far_job *far, const far_part *part, layer_index layer) {
    if (!far->has_layer[layer]) {
        return false;
    }
    const far_contents coarse = contents_of(far, part, KARST_SEAM_COARSE, layer);
    return coarse == FAR_MIXED ||
           (part->part != BODY && contents_of(far, part, KARST_SEAM_FINE, layer) != coarse);
}

static bool shows_sea(const far_job *far, const far_part *part) {
    return part->part == BODY &&
           karst_may_show_sea(far->desc, far->work->level, chunk_of_part(far, part));
}

static bool is_worth_meshing(const far_job *far, const far_part *part) {
    return shows_sea(far, part) || may_show(far, part, LAYER_BLOCKS) ||
           may_show(far, part, LAYER_GROUND);
}

static void crop(void *to, karst_box box, void *from, karst_box whole) {
    karst_cells_copy(&(cell_array){to, box, LAYER_BLOCKS, 0},
                     &(cell_array){from, whole, LAYER_BLOCKS, 0}, box);
}

// A box of heights, as one of their bytes.
static karst_box bytes_of_sky(karst_box box) {
    return (karst_box){{box.min.x * 4, 0, box.min.z}, {box.max.x * 4, 1, box.max.z}};
}

// Points into the window, or to a copy where the part is narrower.
static karst_result read_blocks(const far_job *far, const far_part *part, uint32_t which,
                                karst_far_cells *cells) {
    const far_stack *stack = &far->scratch->stacks[which];
    const karst_box box = cells_read(far, part, which, LAYER_BLOCKS);
    const far_window slices = window_slices(&stack->window, box.min.y, box.max.y);
    *cells = (karst_far_cells){slices.blocks, slices.tops, stack->sky, part->y * size_in(which)};
    if (box_encloses(box, slices.box)) {
        return KARST_OK;
    }
    const size_t sky_bytes = box_area(box) * sizeof *stack->sky, count = box_volume(box);
    if (!MEMORY_RESERVE(far->allocator, far->scratch->cropped[which], sky_bytes + 2 * count)) {
        return out_of_memory(&far->work->error);
    }
    uint8_t *sky = far->scratch->cropped[which], *blocks = sky + sky_bytes, *tops = blocks + count;
    const karst_box local = box_moved(box, (karst_int3){-slices.box.min.x, 0, 0});
    const karst_box whole = box_moved(slices.box, (karst_int3){-slices.box.min.x, 0, 0});
    crop(sky, bytes_of_sky(local), stack->sky, bytes_of_sky(whole));
    crop(blocks, local, slices.blocks, whole);
    crop(tops, local, slices.tops, whole);
    *cells = (karst_far_cells){blocks, tops, (const void *)sky, cells->chunk_y};
    return KARST_OK;
}

// What faces out from under the map is lit, as at full detail.
static void light_underside(const far_job *far, const far_part *part, const karst_far_mesh *mesh) {
    const int32_t floor = karst_far_map(far->desc, mesh->level, LAYER_BLOCKS).min.y;
    const int64_t cells = floor - (int64_t)part->y * size_in(first_stack(part));
    if (cells >= 0) {
        karst_far_light_below(far->scratch->mesher, mesh, cells * KARST_CELL_NOTCHES);
    }
}

static void dim_sea_bed(const far_job *far, const far_part *part, const karst_far_mesh *mesh) {
    const karst_int3 chunk = chunk_of_part(far, part);
    const int32_t size = size_in(first_stack(part));
    const int64_t height = sea_height(far->desc) - (int64_t)chunk.y * size * (1 << mesh->level);
    if (sea_casts_shadow(far->desc) && height > 0) {
        const karst_box map = karst_far_map(far->desc, mesh->level, LAYER_BLOCKS);
        karst_far_dim_under_sea(far->scratch->mesher, mesh, height,
                                box_moved(map, (karst_int3){-chunk.x * size, 0, -chunk.z * size}));
    }
}

static karst_result mesh_cells(const far_job *far, const far_part *part, karst_far_mesh *quads) {
    karst_error *error = &far->work->error;
    karst_far_seam input = {.level = far->work->level, .side = part->part - FIRST_SEAM};
    TRY(read_blocks(far, part, KARST_SEAM_COARSE, &input.coarse));
    if (part->part == BODY) {
        TRY(karst_mesh_far(far->scratch->mesher, &input.coarse, input.level, quads, error));
    } else {
        TRY(read_blocks(far, part, KARST_SEAM_FINE, &input.fine));
        TRY(karst_mesh_far_seam(far->scratch->mesher, &input, quads, error));
    }
    dim_sea_bed(far, part, quads);
    light_underside(far, part, quads);
    return KARST_OK;
}

static karst_result mesh_blocks(const far_job *far, const far_part *part, karst_event *event) {
    karst_error *error = &far->work->error;
    if (!far->scratch->mesher) {
        TRY(karst_far_mesher_create(far->allocator, far->desc->simd, &far->scratch->mesher, error));
    }
    karst_far_mesher *mesher = far->scratch->mesher;
    karst_far_mesh quads = {.level = far->work->level};
    if (may_show(far, part, LAYER_BLOCKS)) {
        TRY(mesh_cells(far, part, &quads));
    }
    if (shows_sea(far, part)) {
        TRY(karst_mesh_sea(far, chunk_of_part(far, part), &quads));
    }
    if (far->desc->outputs & KARST_OUTPUT_PACKED) {
        event->far_blocks = quads;
    }
    return far->desc->outputs & KARST_OUTPUT_TRIANGLES
               ? karst_far_triangles(mesher, &quads, far->desc->blocks, &event->triangles, error)
               : KARST_OK;
}

static karst_result read_ground(const far_job *far, const far_part *part, uint32_t which,
                                karst_seam_slab *slab) {
    const far_stack *stack = &far->scratch->stacks[which];
    const karst_simd simd = far->desc->simd;
    const karst_box box = cells_read(far, part, which, LAYER_GROUND);
    const far_window slices = window_slices(&stack->window, box.min.y, box.max.y);
    *slab = (karst_seam_slab){slices.ground, {.uniform_sun = KARST_FULL_SUN}};

    // What lies under the map is lit, as at full detail.
    const karst_box map = karst_far_map(far->desc, slices.level, LAYER_GROUND);
    const far_window shady =
        window_slices(&slices, max_i32(max_i32(stack->varied.min.y, map.min.y), box.min.y + 1),
                      min_i32(stack->varied.max.y, box.max.y - 1));
    const uint8_t solid = highest_solid_density(far->desc->iso);
    const bool has_shade = PICK_KERNEL(has_shade, simd)(stack->sky, &shady, solid);
    // A vertex under the sea may take its light from the first slice above.
    const far_window sunken =
        window_slices(&shady, INT32_MIN, ((sea_height(far->desc) - 1) >> slices.level) + 2);
    const bool is_sunken = sea_casts_shadow(far->desc) && !box_is_empty(sunken.box);
    if (!has_shade && !is_sunken) {
        return KARST_OK;
    }
    const karst_box lit = part->part == BODY ? box_stretched(box, 0, -1) : box;
    if (!MEMORY_RESERVE(far->allocator, far->scratch->sun[which], box_volume(lit))) {
        return out_of_memory(&far->work->error);
    }
    uint8_t *sun = memset(far->scratch->sun[which], KARST_FULL_SUN, box_volume(lit));
    if (has_shade) {
        PICK_KERNEL(shade_ground, simd)(stack->sky, &shady, sun, lit);
    }
    if (is_sunken) {
        PICK_KERNEL(shade_sea_bed, simd)(&sunken, map, sea_height(far->desc), solid, sun, lit);
    }
    slab->light.sun = sun;
    return KARST_OK;
}

static bool has_surface(const karst_world_desc *desc, const karst_ground *samples) {
    const ground_range range = PICK_KERNEL(find_ground_range, desc->simd)(samples);
    const uint8_t solid = highest_solid_density(desc->iso);
    return karst_ground_density(range.lowest) <= solid &&
           karst_ground_density(range.highest) > solid;
}

static karst_result mesh_ground(const far_job *far, const far_part *part, karst_event *event) {
    const karst_world_desc *desc = far->desc;
    karst_error *error = &far->work->error;
    karst_seam_input seam = {.iso = desc->iso,
                             .level = (uint32_t)far->work->level,
                             .side = (uint32_t)(part->part - FIRST_SEAM)};
    for (uint32_t which = first_stack(part); which < KARST_SEAM_LEVELS; which++) {
        TRY(read_ground(far, part, which, &seam.slabs[which]));
    }
    const karst_seam_slab *own = &seam.slabs[KARST_SEAM_COARSE];
    const karst_ground_input body = {own->samples, own->light, seam.iso, seam.level};
    if (part->part == BODY && desc->outputs & KARST_OUTPUT_GROUND_SAMPLES) {
        event->ground = has_surface(desc, body.samples) ? body : event->ground;
        return KARST_OK;
    }
    if (!*far->smooth_mesher) {
        TRY(karst_smooth_mesher_create(far->allocator, desc->simd, far->smooth_mesher, error));
    }
    return part->part == BODY ? karst_mesh_ground(*far->smooth_mesher, &body, &event->smooth, error)
                              : karst_mesh_seam(*far->smooth_mesher, &seam, &event->smooth, error);
}

static karst_result make_part(const far_job *far, far_part *part) {
    job *work = far->work;
    for (uint32_t which = first_stack(part); which < KARST_SEAM_LEVELS; which++) {
        TRY(karst_stack_reach(far, &far->scratch->stacks[which], all_read(far, part, which)));
    }
    const double start = karst_job_clock();
    const karst_int3 chunk = chunk_of_part(far, part);
    const int32_t size = KARST_CHUNK_SIZE << work->level;
    karst_event event = {.kind = KARST_EVENT_MESH,
                         .chunk = {chunk.x, chunk.y, chunk.z, work->level, part->part},
                         .origin = {chunk.x * size, chunk.y * size, chunk.z * size}};
    if (shows_sea(far, part) || may_show(far, part, LAYER_BLOCKS)) {
        TRY(mesh_blocks(far, part, &event));
    }
    if (may_show(far, part, LAYER_GROUND)) {
        TRY(mesh_ground(far, part, &event));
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
        for (uint32_t which = first_stack(part); which < KARST_SEAM_LEVELS; which++) {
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
        for (uint32_t which = first_stack(part); which < KARST_SEAM_LEVELS; which++) {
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
    for (int32_t pass = BODY; pass < PARTS; pass++) {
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
    for (uint32_t which = 0; which < KARST_SEAM_LEVELS; which++) {
        memory_release(&memory->allocator, scratch->stacks[which].sky);
        memory_release(&memory->allocator, scratch->stacks[which].cells);
        memory_release(&memory->allocator, scratch->sun[which]);
        memory_release(&memory->allocator, scratch->cropped[which]);
    }
    karst_far_mesher_destroy(scratch->mesher);
    memory_release(&memory->allocator, scratch->edits);
    memory_release(&memory->allocator, scratch);
}

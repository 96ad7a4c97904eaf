#include "world/far/sea.h"

#include "base/memory.h"
#include "voxel/ground.h"
#include "world/far/digest.h"

// The ground's triangles are flat, and so stray this far in density from what its samples say.
enum { SHORE_MARGIN = 4 };

// Where the surface cuts a chunk.
typedef struct waterline {
    karst_int3 corner; // The first cell that it runs through or tops.
    int32_t notches;   // Over that cell's floor.
    float share;       // Of the way from that slice of ground to the next.
    float least_open;  // The density from which ground may lie under it.
    karst_box samples; // Those of ground that are in the map, from the corner.
} waterline;

static waterline waterline_of(const karst_world_desc *desc, int32_t level, karst_int3 chunk) {
    const int32_t step = 1 << level, slice = (sea_height(desc) - 1) >> level;
    const int32_t height = sea_height(desc) - slice * step;
    const karst_int3 corner = {chunk.x * KARST_CHUNK_SIZE, slice, chunk.z * KARST_CHUNK_SIZE};
    return (waterline){
        corner, karst_cell_top(height, step), ((float)height - 0.5F) / (float)step,
        (float)highest_solid_density(desc->iso) + 0.5F - SHORE_MARGIN,
        box_moved(samples_in(desc->map, level), (karst_int3){-corner.x, 0, -corner.z})};
}

static size_t row_start(const far_window *window, const waterline *line, int32_t z) {
    return box_index(window->box, (karst_int3){line->corner.x, line->corner.y, line->corner.z + z});
}

static uint64_t open_blocks(const far_window *window, const waterline *line, int32_t z) {
    const size_t first = row_start(window, line, z);
    uint64_t open = 0;
    for (size_t x = 0; x < KARST_CHUNK_SIZE; x++) {
        const int32_t filled = notches_of(window->blocks[first + x], window->tops[first + x]);
        open |= (uint64_t)(filled < line->notches) << x;
    }
    return open;
}

// The cells that have an open sample at either end, on one of their edges along X.
static uint64_t open_ground(const far_window *window, const waterline *line, int32_t z) {
    const karst_ground *below = window->ground + row_start(window, line, z);
    const karst_ground *above = below + box_area(window->box);
    uint64_t open = 0;
    const karst_box map = line->samples;
    const int32_t end =
        z >= map.min.z && z < map.max.z ? min_i32(map.max.x, KARST_CHUNK_SIZE + 1) : 0;
    for (int32_t x = max_i32(map.min.x, 0); x < end; x++) {
        const float low = karst_ground_density(below[x]), high = karst_ground_density(above[x]);
        const uint64_t is_open = low + (high - low) * line->share >= line->least_open;
        open |= (x < KARST_CHUNK_SIZE ? is_open << x : 0) | (x > 0 ? is_open << (x - 1) : 0);
    }
    return open;
}

static void keep_open_cells(const far_job *far, const far_window *window, const waterline *line,
                            far_sea *sea) {
    const bool is_smooth = far->has_layer[LAYER_GROUND];
    uint64_t near_edge = is_smooth ? open_ground(window, line, 0) : UINT64_MAX;
    for (int32_t z = 0; z < KARST_CHUNK_SIZE; z++) {
        const uint64_t far_edge = is_smooth ? open_ground(window, line, z + 1) : UINT64_MAX;
        sea->rows[z] &= (near_edge | far_edge) & open_blocks(window, line, z);
        near_edge = far_edge;
    }
}

static void cover_map(const karst_world_desc *desc, int32_t level, karst_int3 chunk, far_sea *sea) {
    const karst_box own = box_of_chunk(chunk);
    const karst_box in_map = box_intersection(own, karst_far_map(desc, level, LAYER_BLOCKS));
    memset(sea->rows, 0, sizeof sea->rows);
    for (int32_t z = in_map.min.z; !box_is_empty(in_map) && z < in_map.max.z; z++) {
        sea->rows[z - own.min.z] = UINT64_MAX >> (KARST_CHUNK_SIZE - box_size(in_map).x)
                                                     << (in_map.min.x - own.min.x);
    }
}

// Liquid does not flow, so what edits have dug out of dry land stays dry.
static karst_result keep_generated_sea(const far_job *far, const far_window *edited,
                                       const waterline *line, far_sea *sea) {
    const size_t count = box_volume(edited->box);
    if (!memory_reserve(far->allocator, &far->scratch->edits, count, sizeof(karst_ground) + 2)) {
        return out_of_memory(&far->work->error);
    }
    karst_ground *ground = far->scratch->edits;
    uint8_t *bytes = (uint8_t *)(ground + count);
    const far_window given = {edited->box, edited->level, ground, bytes, bytes + count};
    for (layer_index layer = 0; layer < LAYERS; layer++) {
        TRY(karst_far_generate(far->desc, &given, layer, &far->work->error));
    }
    keep_open_cells(far, &given, line, sea);
    return KARST_OK;
}

// Finds the cells where the terrain lies under the surface.
static karst_result find_surface(const far_job *far, karst_int3 chunk, far_sea *sea) {
    const int32_t level = far->work->level;
    const waterline line = waterline_of(far->desc, level, chunk);
    const far_window slices = window_slices(&far->scratch->stacks[KARST_SEAM_COARSE].window,
                                            line.corner.y, line.corner.y + 2);
    sea->block = far->desc->generator.sea.block;
    sea->notch = local_of(line.corner.y) * KARST_CELL_NOTCHES + line.notches;
    cover_map(far->desc, level, chunk, sea);
    keep_open_cells(far, &slices, &line, sea);
    const bool is_edited = !box_is_empty(karst_edited_hull(far, level, LAYER_BLOCKS, slices.box)) ||
                           !box_is_empty(karst_edited_hull(far, level, LAYER_GROUND, slices.box));
    return is_edited ? keep_generated_sea(far, &slices, &line, sea) : KARST_OK;
}

static bool holds_surface(const karst_world_desc *desc, int32_t level, int32_t chunk_y) {
    return has_sea(desc) && chunk_of((sea_height(desc) - 1) >> level) == chunk_y;
}

bool karst_may_show_sea(const karst_world_desc *desc, int32_t level, karst_int3 chunk) {
    bool may_show = holds_surface(desc, level, chunk.y);
    for (int32_t side = 0; side < KARST_SIDE_COUNT; side++) {
        may_show |= karst_may_have_sea_wall(desc, level, chunk, side);
    }
    return may_show;
}

karst_result karst_mesh_sea(const far_job *far, karst_int3 chunk, karst_far_mesh *mesh) {
    karst_far_mesher *mesher = far->scratch->mesher;
    bool fits = true;
    if (holds_surface(far->desc, far->work->level, chunk.y)) {
        far_sea sea;
        TRY(find_surface(far, chunk, &sea));
        fits = karst_far_add_sea(mesher, &sea, mesh);
    }
    for (int32_t side = 0; side < KARST_SIDE_COUNT && fits; side++) {
        if (karst_may_have_sea_wall(far->desc, far->work->level, chunk, side)) {
            far_sea_wall face;
            TRY(karst_find_sea_wall(far, chunk, side, &face));
            fits = karst_far_add_sea_wall(mesher, &face, mesh);
        }
    }
    return fits ? KARST_OK : out_of_memory(&far->work->error);
}

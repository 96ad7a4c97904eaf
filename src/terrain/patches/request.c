// Cutting a request into patches, and taking each through the stages.
#include "terrain/patches/request.h"

#include "base/coordinates.h"
#include "base/result.h"
#include "terrain/patches/survey_memo.h"
#include "terrain/region.h"

#include <math.h>
#include <string.h>

enum { TUNNEL_WIDTH = 8 }; // Of built-in caves, which are left out at such steps and above.

static const float FAR_CAVE_DEPTH = 16; // Of the mouths of roofed caves, at steps above 1.
static const float MOUTH_RIM = 1;       // Voxels of bare rock around a cave.

// Rows too long for one patch are cut into whole vectors.
static int32_t patch_width(const karst_region *region) {
    return region->size.x <= PATCH_WIDTH ? PATCH_WIDTH : KARST_CHUNK_SIZE;
}

// A patch of a region's columns, from column (x, z) on.
static flat_grid columns_from(const karst_region *region, int32_t x, int32_t z) {
    return columns_within(region, x, z, patch_width(region), PATCH_DEPTH);
}

static karst_result shape(const request *job, const flat_grid *grid, int32_t finest,
                          surface *ground) {
    const karst_terrain_desc *desc = job->desc;
    const karst_terrain_hook *hook = surface_hook(desc, finest);
    if (hook->sample) {
        return karst_terrain_ask_surface(hook, grid, job->simd, ground, job->error);
    }
    job->form.shape(desc, grid, finest, ground);
    return KARST_OK;
}

static flat_grid with_margin(flat_grid grid) {
    return (flat_grid){grid.x - grid.step, grid.z - grid.step, grid.width + 2, grid.depth + 2,
                       grid.step};
}

// Has the memo, if there is one, know the heights of a whole region and its margin.
OWN_FRAME static karst_result memorise(const request *job, const karst_region *region) {
    const flat_grid all = with_margin(columns_within(region, 0, 0, PATCH_WIDTH, PATCH_WIDTH));
    survey_memo *memo = job->memo;
    if (!memo || karst_knows_heights(memo, &all)) {
        return KARST_OK;
    }
    memo->surveyed = (flat_grid){0};
    for (int32_t z = 0; z < all.depth; z += SURFACE_DEPTH) {
        const flat_grid part = {all.x, all.z + (int64_t)z * all.step, all.width,
                                min_i32(SURFACE_DEPTH, all.depth - z), all.step};
        surface ground;
        TRY(shape(job, &part, all.step, &ground));
        for (int32_t row = 0; row < part.depth; row++) {
            memcpy(memo->heights[z + row], ground.heights[row], (size_t)all.width * sizeof(float));
        }
    }
    memo->surveyed = all;
    return KARST_OK;
}

// The margin that a patch shares with the next along Z.
typedef struct overlap {
    float heights[2][SURFACE_PITCH];
    int64_t x, z; // Of that patch.
    bool is_known;
} overlap;

static karst_result shape_with_margin(const request *job, const flat_grid *grid, overlap *shared,
                                      surface *ground) {
    const int32_t known = shared->is_known && shared->x == grid->x && shared->z == grid->z ? 2 : 0;
    const flat_grid rest = {grid->x - grid->step, grid->z + (int64_t)(known - 1) * grid->step,
                            grid->width + 2, grid->depth + 2 - known, grid->step};
    TRY(shape(job, &rest, grid->step, ground));
    if (known) {
        memmove(ground->heights + known, ground->heights,
                (size_t)rest.depth * sizeof *ground->heights);
        memcpy(ground->heights, shared->heights, sizeof shared->heights);
    }
    *shared =
        (overlap){.x = grid->x, .z = grid->z + (int64_t)grid->depth * grid->step, .is_known = true};
    memcpy(shared->heights, ground->heights + grid->depth, sizeof shared->heights);
    return KARST_OK;
}

OWN_FRAME static karst_result survey(const request *job, const flat_grid *grid, overlap *shared,
                                     strata *columns) {
    surface ground = {0};
    if (job->memo) {
        const flat_grid wider = with_margin(*grid);
        karst_recall_heights(job->memo, &wider, &ground);
    } else {
        TRY(shape_with_margin(job, grid, shared, &ground));
    }
    PICK_KERNEL(measure_slopes, job->simd)(grid, &ground, columns);
    return KARST_OK;
}

static karst_result shape_finely(const request *job, const flat_grid *grid, spot_run spots,
                                 surface ground[SPOT_COUNT]) {
    if (job->form.shape_finely && !job->desc->surface.sample) {
        job->form.shape_finely(job->desc, grid, spots, ground);
        return KARST_OK;
    }
    for (int32_t spot = spots.first; spot < spots.end; spot++) {
        const flat_grid moved = {grid->x + (spot == SPOT_EAST), grid->z + (spot == SPOT_SOUTH),
                                 grid->width, grid->depth, grid->step};
        TRY(shape(job, &moved, 1, &ground[spot]));
    }
    return KARST_OK;
}

// A smoothed surface has gentler slopes and lower peaks, which would trade rock and snow for grass.
// So far columns take the bands that they have at full detail, and every share stays as it is.
OWN_FRAME static karst_result band_far_columns(const request *job, const flat_grid *grid,
                                               strata *fine, strata *columns) {
    surface ground[SPOT_COUNT] = {0};
    const bool has_heights = is_sharp(job->desc, job->form.sharp_step, grid->step);
    for (ptrdiff_t z = 0; has_heights && z < grid->depth; z++) {
        memcpy(ground[SPOT_HERE].heights[z], &columns->heights[z * grid->width],
               (size_t)grid->width * sizeof(float));
    }
    TRY(shape_finely(job, grid, (spot_run){has_heights ? SPOT_EAST : SPOT_HERE, SPOT_COUNT},
                     ground));
    PICK_KERNEL(measure_fine_slopes, job->simd)(grid, ground, fine);
    job->form.band(job->desc, grid, fine, columns);
    return KARST_OK;
}

// Caves that are left out still bare the rock around their mouths. One level slice through them
// marks the same share of the surface, and near the usual height the same places.
OWN_FRAME static void mark_cave_mouths(const request *job, const flat_grid *grid, strata *columns) {
    const uint8_t rock = job->desc->layer == KARST_LAYER_GROUND ? KARST_MATERIAL_ROCK : KARST_STONE;
    const karst_region slice = {
        {(int32_t)grid->x, (int32_t)job->desc->base_height, (int32_t)grid->z},
        {grid->width, 1, grid->depth},
        grid->step};
    _Alignas(64) float distances[PATCH_ROOM];
    job->form.carve(job->desc->seed, &slice, distances);
    for (int32_t i = 0; i < grid->width * grid->depth; i++) {
        if (distances[i] > -MOUTH_RIM) {
            columns->cover[i] = columns->soil[i] = rock;
        }
    }
}

// Built-in caves also stop near the level of the deepest valleys, so that a map which holds the
// surface has no holes in its floor.
static carving_reach reach_of(const karst_terrain_desc *desc, landform form, int32_t step) {
    if (step > 1 && (float)step > desc->carve_depth) {
        return (carving_reach){0};
    }
    if (form.has_roofs && step > 1) {
        return (carving_reach){step < TUNNEL_WIDTH ? fminf(desc->carve_depth, FAR_CAVE_DEPTH) : 0,
                               -INFINITY};
    }
    if (desc->carving.sample || form.has_roofs) {
        return (carving_reach){desc->carve_depth, -INFINITY};
    }
    const float scale = desc->amplitude > desc->carve_depth ? desc->amplitude : desc->carve_depth;
    return (carving_reach){form.carve && step < TUNNEL_WIDTH ? desc->carve_depth : 0,
                           desc->base_height - 0.55F * scale};
}

// Whether any of a patch's slices comes near enough to the surface for its bands, or what grows on
// them, to show.
static bool shows_bands(const request *job, const patch *target, const strata *columns) {
    const karst_span span = span_of(job, columns, 0, target->grid.width * target->grid.depth);
    const int64_t highest = slice_height(target, target->slices - 1);
    const int64_t top = (int64_t)span.top + (job->form.overgrow ? TALLEST_GROWTH : 0);
    const int64_t depth = (int64_t)DRIFT_CELLS * target->grid.step + DEEPEST_SOIL;
    return target->bottom < top && highest + depth >= span.bottom;
}

static karst_result fill_and_carve(const request *job, const patch *target, const strata *columns) {
    if (target->ground) {
        PICK_KERNEL(fill_ground, job->simd)(columns, target);
    } else {
        PICK_KERNEL(fill_blocks, job->simd)(columns, target);
    }
    if (job->reach.depth > 0) {
        TRY(karst_carve_patch(job, columns, target));
    }
    if (job->form.add_layers) {
        job->form.add_layers(columns, target);
    }
    return KARST_OK;
}

OWN_FRAME static karst_result fill_far_surface(const request *job, const patch *target,
                                               strata *columns) {
    strata fine = {0};
    TRY(band_far_columns(job, &target->grid, &fine, columns));
    const bool has_caves =
        job->form.carve && !job->desc->carving.sample && job->desc->carve_depth > 0;
    if (has_caves && !job->form.has_roofs && job->reach.depth == 0) {
        mark_cave_mouths(job, &target->grid, columns);
    }
    TRY(fill_and_carve(job, target, columns));
    return job->form.overgrow
               ? job->form.overgrow(job->desc, &fine, columns, target, job->simd, job->error)
               : KARST_OK;
}

static karst_result fill_land(const request *job, const patch *target, strata *columns) {
    const flat_grid *grid = &target->grid;
    if (grid->step == 1) {
        if (target->bottom < span_of(job, columns, 0, grid->width * grid->depth).top &&
            !karst_recall_bands(job->memo, grid, columns)) {
            job->form.band(job->desc, grid, columns, columns);
            karst_keep_bands(job->memo, grid, columns);
        }
    } else if (shows_bands(job, target, columns)) {
        return fill_far_surface(job, target, columns);
    }
    return fill_and_carve(job, target, columns);
}

static karst_result fill_patch(const request *job, const patch *target, overlap *shared,
                               strata *columns) {
    const bool is_furnished = job->form.furnish && target->grid.step == 1;
    TRY(survey(job, &target->grid, shared, columns));
    if (target->ground || job->desc->layer != KARST_LAYER_GROUND) {
        TRY(fill_land(job, target, columns));
    }
    return is_furnished ? job->form.furnish(job->desc, columns, target, job->simd, job->error)
                        : KARST_OK;
}

karst_result karst_terrain_fill(const karst_terrain_desc *desc, landform form, survey_memo *memo,
                                const karst_fill *fill, karst_error *error) {
    TRY(karst_terrain_check_desc(desc, error));
    const bool wants_furniture = form.furnish && fill && fill->blocks && !fill->ground;
    const bool is_ground = desc->layer == KARST_LAYER_GROUND && !wants_furniture;
    REQUIRE(fill && (is_ground ? fill->ground != NULL : fill->blocks != NULL), error,
            "the request or its array of %s is NULL", is_ground ? "ground" : "blocks");
    TRY(karst_simd_check(fill->simd, error));
    const karst_region *region = &fill->region;
    TRY(check_lattice(region, error));
    const bool is_far_furniture =
        desc->layer == KARST_LAYER_GROUND && !is_ground && region->step > 1;
    if (region->size.y == 0 || is_far_furniture) {
        return KARST_OK;
    }

    const request job = {desc, form, memo, reach_of(desc, form, region->step), fill->simd, error};
    TRY(memorise(&job, region));
    strata columns = {0};
    overlap shared = {0};
    patch target = {
        .bottom = region->origin.y,
        .slices = region->size.y,
        .blocks = is_ground ? NULL : fill->blocks,
        .ground = is_ground ? fill->ground : NULL,
        .tops = fill->tops,
        .row_pitch = (size_t)region->size.x,
        .slice_pitch = (size_t)region->size.x * (size_t)region->size.z,
    };
    for (int32_t z = 0; z < region->size.z; z += PATCH_DEPTH) {
        for (int32_t x = 0; x < region->size.x; x += patch_width(region)) {
            target.grid = columns_from(region, x, z);
            target.first = (size_t)z * target.row_pitch + (size_t)x;
            TRY(fill_patch(&job, &target, &shared, &columns));
        }
    }
    return KARST_OK;
}

karst_result karst_terrain_bound(const karst_terrain_desc *desc, landform form, survey_memo *memo,
                                 const karst_region *region, karst_simd simd, karst_span *span,
                                 karst_error *error) {
    TRY(karst_terrain_check_desc(desc, error));
    REQUIRE(span, error, "the place for the span is NULL");
    TRY(karst_simd_check(simd, error));
    TRY(check_lattice_columns(region, error));
    REQUIRE(region->size.x > 0 && region->size.z > 0, error, "the region has no columns to bound");

    const request job = {desc, form, memo, reach_of(desc, form, region->step), simd, error};
    TRY(memorise(&job, region));
    strata columns = {0};
    overlap shared = {0};
    int32_t bottom = INT32_MAX, top = INT32_MIN;
    for (int32_t z = 0; z < region->size.z; z += PATCH_DEPTH) {
        for (int32_t x = 0; x < region->size.x; x += patch_width(region)) {
            const flat_grid grid = columns_from(region, x, z);
            TRY(survey(&job, &grid, &shared, &columns));
            const karst_span part = span_of(&job, &columns, 0, grid.width * grid.depth);
            bottom = min_i32(bottom, part.bottom);
            top = max_i32(top, part.top);
        }
    }
    // The lowest column's top block is on show, so it belongs inside the span.
    const int64_t shown =
        desc->layer == KARST_LAYER_GROUND ? bottom : (int64_t)bottom - region->step;
    *span = (karst_span){shown < INT32_MIN ? INT32_MIN : (int32_t)shown, top, 1};
    return KARST_OK;
}

// Answering questions about the land, a batch of columns at a time.
#include "base/result.h"
#include "terrain/biomes/stages.h"
#include "terrain/region.h"

// A cave whose wall comes this near to the surface may have changed it.
static const float MOUTH_REACH = 4.5F;

typedef struct query {
    const karst_biomes_desc *desc;
    int32_t step;
    karst_simd simd;
    karst_error *error;
    bool is_glance;
} query;

static karst_result ask_hook(const query *job, const karst_terrain_hook *hook,
                             const column_batch *batch, int32_t spot, int32_t step,
                             float *heights) {
    surface ground;
    for (int32_t i = 0; i < batch->count; i++) {
        const flat_grid one = {(int64_t)batch->x[i] + (spot == SPOT_EAST),
                               (int64_t)batch->z[i] + (spot == SPOT_SOUTH), 1, 1, step};
        TRY(karst_terrain_ask_surface(hook, &one, job->simd, &ground, job->error));
        heights[i] = ground.heights[0][0];
    }
    return KARST_OK;
}

static karst_result shape(const query *job, const column_batch *batch, spot_run spots, int32_t step,
                          float *const heights[]) {
    const karst_terrain_hook *hook = surface_hook(&job->desc->terrain, step);
    if (!hook->sample) {
        PICK_KERNEL(shape_batch, job->simd)(job->desc, batch, spots, step, heights);
        return KARST_OK;
    }
    for (int32_t spot = spots.first; spot < spots.end; spot++) {
        TRY(ask_hook(job, hook, batch, spot, step, heights[spot]));
    }
    return KARST_OK;
}

// Keeps the flag of a column whose roof is thin only if a cave is near.
static karst_result confirm_mouth(const query *job, karst_int3 voxel, karst_land *land) {
    const karst_terrain_desc *terrain = &job->desc->terrain;
    float distance = -INFINITY;
    if (terrain->carve_depth > 0) {
        TRY(karst_terrain_ask_carving(terrain, PICK_KERNEL(carve_caverns, job->simd),
                                      &(karst_region){voxel, {1, 1, 1}, 1}, job->simd, &distance,
                                      job->error));
    }
    if (!(distance > -MOUTH_REACH)) {
        land->flags &= (uint8_t)~KARST_LAND_CAVE_MOUTH;
    }
    return KARST_OK;
}

static karst_result answer(const query *job, column_batch *batch, karst_land *land) {
    _Alignas(64) float east[BATCH_COLUMNS], south[BATCH_COLUMNS], far[BATCH_COLUMNS];
    TRY(shape(job, batch, (spot_run){SPOT_HERE, SPOT_COUNT}, 1,
              (float *[]){batch->heights, east, south}));
    const karst_terrain_desc *terrain = &job->desc->terrain;
    const bool is_blurred = !is_sharp(terrain, sharp_step_of(terrain), job->step);
    if (is_blurred) {
        TRY(shape(job, batch, HERE_ALONE, job->step, (float *[]){far}));
    }
    for (int32_t i = 0; i < batch->count; i++) {
        const float along_x = east[i] - batch->heights[i], along_z = south[i] - batch->heights[i];
        batch->slopes[i] = sqrtf(along_x * along_x + along_z * along_z);
    }
    PICK_KERNEL(describe_batch, job->simd)(job->desc, batch, land);
    for (int32_t i = 0; i < batch->count; i++) {
        land[i].height = is_blurred ? far[i] : batch->heights[i];
        if (land[i].flags & KARST_LAND_CAVE_MOUTH) {
            const karst_int3 top = {batch->x[i], top_of(batch->heights[i]) - 1, batch->z[i]};
            TRY(confirm_mouth(job, top, &land[i]));
        }
    }
    return KARST_OK;
}

static karst_result glance(const query *job, column_batch *batch, karst_land *land) {
    TRY(shape(job, batch, HERE_ALONE, 1, (float *[]){batch->heights}));
    PICK_KERNEL(describe_batch, job->simd)(job->desc, batch, land);
    for (int32_t i = 0; i < batch->count; i++) {
        land[i].height = batch->heights[i];
    }
    return KARST_OK;
}

static karst_result check_query(const query *job) {
    TRY(karst_biomes_check_desc(job->desc, job->error));
    REQUIRE(job->step >= 1, job->error, "the step must be 1 or more, not %d", job->step);
    return karst_simd_check(job->simd, job->error);
}

// Asks about a list of columns, or if that is NULL about those of a region.
static karst_result answer_all(const query *job, const karst_xz *list, const karst_region *region,
                               size_t count, karst_land *land) {
    TRY(check_query(job));
    REQUIRE(land || count == 0, job->error, "the array for the land is NULL");
    column_batch batch = {0};
    for (size_t done = 0; done < count; done += BATCH_COLUMNS) {
        batch.count = (int32_t)(count - done < BATCH_COLUMNS ? count - done : BATCH_COLUMNS);
        for (int32_t i = 0; i < batch.count; i++) {
            const int64_t at = (int64_t)done + i;
            batch.x[i] = list ? list[at].x
                              : (int32_t)(region->origin.x + at % region->size.x * region->step);
            batch.z[i] = list ? list[at].z
                              : (int32_t)(region->origin.z + at / region->size.x * region->step);
        }
        TRY((job->is_glance ? glance : answer)(job, &batch, land + done));
    }
    return KARST_OK;
}

karst_result karst_land_at(const karst_biomes_desc *desc, const karst_xz *columns, size_t count,
                           int32_t step, karst_simd simd, karst_land *land, karst_error *error) {
    REQUIRE(columns || count == 0, error, "the columns are NULL");
    const query job = {karst_biomes_or_defaults(desc), step, simd, error, false};
    return answer_all(&job, columns, NULL, count, land);
}

karst_result karst_land_grid(const karst_biomes_desc *desc, const karst_region *region,
                             karst_simd simd, karst_land *land, karst_error *error) {
    TRY(check_lattice_columns(region, error));
    const query job = {karst_biomes_or_defaults(desc), region->step, simd, error, false};
    return answer_all(&job, NULL, region, (size_t)region->size.x * (size_t)region->size.z, land);
}

karst_result karst_glance_at_land(const karst_biomes_desc *desc, const karst_xz *columns,
                                  size_t count, karst_land *land, karst_error *error) {
    const query job = {desc, 1, KARST_SIMD_BEST, error, true};
    return answer_all(&job, columns, NULL, count, land);
}

const karst_biome *karst_biome_at(const karst_biomes_desc *desc, int32_t x, int32_t z) {
    desc = karst_biomes_or_defaults(desc);
    karst_land land = {0};
    return karst_glance_at_land(desc, &(karst_xz){x, z}, 1, &land, NULL) < 0
               ? NULL
               : &desc->biomes.biomes[land.biome];
}

// The stage's entry points: which entries a request needs, and in which form.
#include "terrain/structures/stage.h"

#include "base/dispatch.h"
#include "base/result.h"
#include "terrain/region.h"
#include "terrain/structures/halves.h"
#include "terrain/structures/kinds.h"
#include "terrain/structures/placement.h"

// Whether its smallest is a cell across. A tall, thin structure lasts for longer if it is rare,
// since there are few to look for.
static bool is_drawn_singly(const karst_structure *entry, int32_t step) {
    const float width = has_leaves(entry)
                            ? 2 * karst_crown_radius(entry, (float)entry->min_height)
                            : (float)(2 * karst_structure_reach(entry, entry->min_height) + 1);
    return (float)step <= width || step <= min_i32(karst_structure_tallest(entry), entry->spacing);
}

static karst_result start_request(const karst_structure_stage *stage, const karst_region *region,
                                  karst_simd simd, request *job, karst_error *error) {
    REQUIRE(stage && stage->land_at, error, "the structure stage, or its land_at, is NULL");
    REQUIRE(stage->layer <= KARST_LAYER_GROUND, error,
            "the structure stage's layer must be one KARST_LAYER_* bit, not %u", stage->layer);
    TRY(karst_simd_check(simd, error));
    TRY(karst_structure_rules_check(stage->table, error));
    *job = (request){stage, stage->table, *region, simd, error, 0, 0, 0, 0};
    const bool has_columns = region->size.x > 0 && region->size.z > 0;
    for (uint32_t index = 0; has_columns && index < stage->table->count; index++) {
        const karst_structure *entry = &stage->table->entries[index];
        const entry_set bit = (uint32_t)(entry->density > 0) << index;
        if (entry->kind == KARST_STRUCTURE_PLANT) {
            job->plants |= region->step == 1 ? bit : 0;
            continue;
        }
        job->sited |= bit;
        if (is_drawn_singly(entry, region->step)) {
            job->singly |= bit;
        } else if (has_leaves(entry)) {
            job->canopy |= bit;
        }
    }
    return KARST_OK;
}

// Those of a set that can reach the request's heights from the heights of the land.
static entry_set within_reach(const request *job, entry_set set) {
    const karst_interval land = job->stage->heights;
    if (land.min == 0 && land.max == 0) {
        return set;
    }
    const double step = job->region.step, slack = step > 1 ? 8 * step : 2;
    const double bottom = job->region.origin.y, top = bottom + job->region.size.y * step;
    entry_set near = 0;
    FOR_EACH_BIT(index, set) {
        const karst_structure *entry = &job->table->entries[index];
        near |= (uint32_t)(top + slack + depth_of(entry) > land.min &&
                           bottom - slack - karst_structure_tallest(entry) < land.max)
                << index;
    }
    return near;
}

karst_result karst_structures_clothe(const karst_structure_stage *stage, const karst_fill *fill,
                                     int32_t width, int32_t depth, karst_error *error) {
    karst_region part = fill->region;
    part.size = (karst_int3){width, part.size.y, depth};
    request job;
    TRY(start_request(stage, &part, fill->simd, &job, error));
    const bool is_land_layer = (stage->layer == KARST_LAYER_GROUND) == (fill->ground != NULL);
    if (is_land_layer && within_reach(&job, job.canopy)) {
        return karst_fill_canopy(&job, fill);
    }
    return fill->blocks && within_reach(&job, job.plants) ? karst_fill_plants(&job, fill)
                                                          : KARST_OK;
}

static void paint(void *context, const placed *what) {
    karst_paint_structure(context, what);
}

karst_result karst_structures_raise(const karst_structure_stage *stage, roster *known,
                                    const karst_fill *fill, karst_error *error) {
    request job;
    TRY(start_request(stage, &fill->region, fill->simd, &job, error));
    job.singly = fill->blocks ? within_reach(&job, job.singly) : 0;
    karst_fill target = *fill;
    return karst_visit_structures(&job, known, paint, &target);
}

karst_result karst_structures_fill(const karst_structure_stage *stage, const karst_fill *fill,
                                   karst_error *error) {
    REQUIRE(fill && !fill->blocks != !fill->ground, error,
            "the request must have blocks or ground");
    TRY(check_lattice(&fill->region, error));
    TRY(karst_structures_clothe(stage, fill, fill->region.size.x, fill->region.size.z, error));
    return karst_structures_raise(stage, NULL, fill, error);
}

static void widen(void *context, const placed *what) {
    karst_span *span = context;
    span->bottom = min_i32(span->bottom, what->root.y - depth_of(what->entry));
    span->top = max_i32(span->top, what->root.y + what->height);
}

karst_result karst_structures_widen(const karst_structure_stage *stage, roster *known,
                                    const karst_region *region, karst_simd simd, karst_span *span,
                                    karst_error *error) {
    REQUIRE(span, error, "the span is NULL");
    TRY(check_lattice_columns(region, error));
    request job;
    TRY(start_request(stage, region, simd, &job, error));
    // Plants, and a canopy of blocks, stand on the region's own land.
    int32_t rise = job.plants != 0;
    FOR_EACH_BIT(index, stage->layer == KARST_LAYER_GROUND ? 0 : job.canopy) {
        rise = max_i32(rise, karst_structure_tallest(&job.table->entries[index]));
    }
    karst_span all = *span;
    all.top = min_i32(all.top, INT32_MAX - rise) + rise;
    TRY(karst_visit_structures(&job, known, widen, &all));
    *span = all;
    return KARST_OK;
}

karst_result karst_structures_bound(const karst_structure_stage *stage, const karst_region *region,
                                    karst_simd simd, karst_span *span, karst_error *error) {
    return karst_structures_widen(stage, NULL, region, simd, span, error);
}

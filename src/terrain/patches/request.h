// What the patches of one request share.
#ifndef KARST_TERRAIN_PATCHES_REQUEST_H
#define KARST_TERRAIN_PATCHES_REQUEST_H

#include "terrain/patches/patch.h"

// The scratch of one stage must be off the stack before the next starts.
#define OWN_FRAME __attribute__((noinline))

typedef struct request {
    const karst_terrain_desc *desc;
    landform form;
    survey_memo *memo; // May be NULL.
    carving_reach reach;
    karst_simd simd;
    karst_error *error;
} request;

static inline karst_span span_of(const request *job, const strata *columns, int32_t first,
                                 int32_t count) {
    return PICK_KERNEL(span_columns, job->simd)(columns, first, count, job->desc->layer,
                                                job->reach);
}

// Hollows out a filled patch.
karst_result karst_carve_patch(const request *job, const strata *columns, const patch *target);

#endif

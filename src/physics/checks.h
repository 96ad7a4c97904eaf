// The refusals that queries share.
#ifndef KARST_PHYSICS_CHECKS_H
#define KARST_PHYSICS_CHECKS_H

#include "base/result.h"
#include "physics/bounds.h"

#include <float.h>

static inline karst_result check_filter(karst_filter filter, karst_error *error) {
    const karst_filter known = KARST_FILTER_NO_BLOCKS | KARST_FILTER_NO_GROUND |
                               KARST_FILTER_ANY_BLOCK | KARST_FILTER_PLANTS | KARST_FILTER_LIQUIDS;
    REQUIRE(!(filter & ~known), error, "the filter %#x has unknown bits", filter);
    return KARST_OK;
}

static inline karst_result check_position(vec position, const char *name, karst_error *error) {
    REQUIRE(vec_is_within(position, KARST_COORDINATE_LIMIT), error,
            "%s must lie between -%d and %d, not at %g, %g, %g", name, KARST_COORDINATE_LIMIT,
            KARST_COORDINATE_LIMIT, position.x, position.y, position.z);
    return KARST_OK;
}

static inline karst_result check_amount(double amount, double least, double limit, const char *name,
                                        karst_error *error) {
    REQUIRE(amount >= least && amount <= DBL_MAX, error,
            "%s must be finite and at least %g, not %g", name, least, amount);
    if (amount > limit) {
        return FAIL(error, KARST_ERROR_LIMIT, "%s is %g; the limit is %g", name, amount, limit);
    }
    return KARST_OK;
}

// For a motion or a velocity.
static inline karst_result check_reach(vec v, const char *name, karst_error *error) {
    REQUIRE(vec_is_within(v, DBL_MAX), error, "%s must be finite, not %g, %g, %g", name, v.x, v.y,
            v.z);
    return check_amount(vec_reach(v), 0, KARST_REACH_LIMIT, name, error);
}

static inline karst_result check_bounds(karst_bounds box, karst_error *error) {
    const double thinnest = 4 * KARST_TOUCH_DEPTH;
    TRY(check_position(box.min, "the box", error));
    TRY(check_position(box.max, "the box", error));
    const vec size = vec_sub(box.max, box.min);
    TRY(check_amount(size.x, thinnest, KARST_BODY_LIMIT, "the box's size along X", error));
    TRY(check_amount(size.y, thinnest, KARST_BODY_LIMIT, "the box's size along Y", error));
    return check_amount(size.z, thinnest, KARST_BODY_LIMIT, "the box's size along Z", error);
}

#endif

#include "view/survey.h"

#include "failure.h"
#include "view/heights.h"

#define LATTICE 16 // Samples along each side of an area.
#define SAMPLES (LATTICE * LATTICE)
#define DIRECTIONS 8    // Tried for an outlook.
#define CLEARANCE 4     // Voxels.
#define HILLSIDE 6      // Voxels above the mean: high enough for a view, and below the snow.
#define SURROUNDINGS 20 // Voxels.
#define LEAST_SCOPE 512 // Voxels.
#define SCOPE_PER_RELIEF 3
#define RELIEF_SPAN 16384        // Voxels across the area whose heights give the relief.
#define OVER_THE_SHOULDER (-0.4) // The cosine of the best bearing for the sun.
#define FLATNESS_COST 0.3        // In radians of skyline.
#define UNEVENNESS_COST 2
#define INFIRMITY_COST 1e9 // Water and treetops are a last resort.

static karst_result drop_to_ground(const survey *land, karst_vec3 *point, karst_error *error) {
    bool is_firm;
    return height_of_top(land->terrain, land->simd, point, &is_firm, error);
}

static karst_result sample_ground(const survey *land, karst_vec3 centre, karst_vec3 size,
                                  karst_vec3 points[SAMPLES], karst_error *error) {
    for (int row = 0; row < LATTICE; row++) {
        for (int column = 0; column < LATTICE; column++, points++) {
            points->x = centre.x + size.x * ((column + 0.5) / LATTICE - 0.5);
            points->z = centre.z + size.z * ((row + 0.5) / LATTICE - 0.5);
            TRY(drop_to_ground(land, points, error));
        }
    }
    return KARST_OK;
}

static karst_vec3 nearest_in_height(const karst_vec3 points[SAMPLES], double height) {
    karst_vec3 nearest = points[0];
    for (int i = 1; i < SAMPLES; i++) {
        if (fabs(points[i].y - height) < fabs(nearest.y - height)) {
            nearest = points[i];
        }
    }
    return nearest;
}

karst_result survey_trim_sky(const survey *land, karst_box *box, karst_error *error) {
    karst_vec3 points[SAMPLES];
    TRY(sample_ground(land, box_centre(*box), vec3_of(box_size(*box)), points, error));
    box->max.y = (int32_t)nearest_in_height(points, box->max.y).y;
    return KARST_OK;
}

karst_result survey_clear_ground(const survey *land, karst_vec3 *position, karst_error *error) {
    karst_vec3 ground = *position;
    TRY(drop_to_ground(land, &ground, error));
    position->y = fmax(position->y, ground.y + CLEARANCE);
    return KARST_OK;
}

static double mean_height(const karst_vec3 points[SAMPLES]) {
    double mean = 0;
    for (int i = 0; i < SAMPLES; i++) {
        mean += points[i].y / SAMPLES;
    }
    return mean;
}

static karst_result sample_middle(const survey *land, double width, karst_vec3 points[SAMPLES],
                                  karst_error *error) {
    const source *terrain = land->terrain;
    karst_vec3 centre = {0};
    karst_vec3 size = {width, 0, width};
    if (terrain->finite) {
        centre = box_centre(terrain->map);
        size.x = fmin(size.x, box_size(terrain->map).x / 2.0);
        size.z = fmin(size.z, box_size(terrain->map).z / 2.0);
    }
    return sample_ground(land, centre, size, points, error);
}

karst_result survey_find_scope(const survey *land, double view_distance, double *scope,
                               karst_error *error) {
    karst_vec3 points[SAMPLES];
    TRY(sample_middle(land, fmin(view_distance, RELIEF_SPAN), points, error));
    const double relief = nearest_in_height(points, land->terrain->map.max.y).y -
                          nearest_in_height(points, land->terrain->map.min.y).y;
    *scope = fmin(view_distance, fmax(LEAST_SCOPE, SCOPE_PER_RELIEF * relief));
    return KARST_OK;
}

karst_result survey_find_vantage(const survey *land, double scope, karst_vec3 *position,
                                 karst_error *error) {
    karst_vec3 points[SAMPLES];
    TRY(sample_middle(land, fmax(scope, LEAST_SCOPE) / 2, points, error));
    const double mean = mean_height(points);
    // From any higher, the land below would be lost in fog, or look flat.
    *position = nearest_in_height(points, mean + scope / 16);
    position->y += CLEARANCE + scope / 20;
    return KARST_OK;
}

// How good a place a point on the ground is to stand, in voxels of height.
static karst_result rate_footing(const survey *land, karst_vec3 point, double mean, double *rating,
                                 karst_error *error) {
    const source *terrain = land->terrain;
    const karst_vec3 inward = vec3_between(point, box_centre(terrain->subject));
    *rating = terrain->landscape ? -fabs(point.y - mean - HILLSIDE)
                                 : hypot(inward.x, inward.z) / 2 - point.y;
    bool is_firm;
    TRY(height_of_top(land->terrain, land->simd, &point, &is_firm, error));
    *rating -= is_firm ? 0 : INFIRMITY_COST;
    for (int side = 0; side < 4; side++) {
        const karst_vec3 way = heading_forward((heading){(side + 0.5) * PI / 2, 0});
        karst_vec3 beside = vec3_along(point, way, 2),
                   beyond = vec3_along(point, way, SURROUNDINGS);
        TRY(drop_to_ground(land, &beside, error));
        TRY(drop_to_ground(land, &beyond, error));
        *rating -= UNEVENNESS_COST * (beside.y - point.y) * (beside.y - point.y);
        // A knoll has a view, and a pit or the mouth of a cave has none.
        *rating += terrain->landscape ? fmin(point.y - beyond.y, HILLSIDE) : 0;
    }
    return KARST_OK;
}

karst_result survey_find_footing(const survey *land, karst_vec3 *position, karst_error *error) {
    const source *terrain = land->terrain;
    karst_vec3 points[SAMPLES];
    TRY(terrain->landscape ? sample_middle(land, LEAST_SCOPE / 2.0, points, error)
                           : sample_ground(land, box_centre(terrain->subject),
                                           vec3_of(box_size(terrain->subject)), points, error));
    const double mean = mean_height(points);
    double best = -INFINITY;
    for (int i = 0; i < SAMPLES; i++) {
        const karst_vec3 point = {floor(points[i].x) + 0.5, points[i].y, floor(points[i].z) + 0.5};
        double rating = -INFINITY;
        if (point.y > terrain->map.min.y) {
            TRY(rate_footing(land, point, mean, &rating, error));
        }
        if (rating > best) {
            best = rating;
            *position = point;
        }
    }
    return isinf(best) ? KARST_DONE : KARST_OK;
}

typedef struct prospect {
    double mean_height;
    double skyline; // The highest angle at which ground is seen, in radians.
} prospect;

static karst_result look_towards(const survey *land, karst_vec3 position, double yaw, double reach,
                                 prospect *seen, karst_error *error) {
    *seen = (prospect){.skyline = -PI / 2};
    for (int i = 1; i <= LATTICE; i++) {
        const double distance = reach * i / LATTICE;
        karst_vec3 point = vec3_along(position, heading_forward((heading){yaw, 0}), distance);
        TRY(drop_to_ground(land, &point, error));
        seen->mean_height += point.y / LATTICE;
        seen->skyline = fmax(seen->skyline, atan2(point.y - position.y, distance));
    }
    return KARST_OK;
}

karst_result survey_find_outlook(const survey *land, karst_vec3 position, double scope,
                                 heading *facing, karst_error *error) {
    const double reach = scope / 2;
    double lowest = INFINITY;
    for (int i = 0; i < DIRECTIONS; i++) {
        // Half a step off the axes and diagonals, along which blocks line up in stripes.
        const double yaw = (i + 0.5) * 2 * PI / DIRECTIONS - PI;
        prospect seen;
        TRY(look_towards(land, position, yaw, reach, &seen, error));
        const double dip = atan2(seen.mean_height - position.y, reach);
        // Low ground is no use behind a ridge. Slopes look flat if all are in shade, or all lit.
        const double glare = vec3_dot(heading_forward((heading){yaw, 0}), land->sun);
        const double flatness = fabs(glare - OVER_THE_SHOULDER * hypot(land->sun.x, land->sun.z));
        const double cost = dip + seen.skyline + FLATNESS_COST * flatness;
        if (cost < lowest) {
            lowest = cost;
            *facing = (heading){yaw, clamp(dip, -40 * DEGREE, -15 * DEGREE)};
        }
    }
    return KARST_OK;
}

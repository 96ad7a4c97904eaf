#include "view/detail.h"

#define RETREAT 0.9

static double count_columns(const view *v, karst_box map, double detail) {
    double columns = 0, inner = 0;
    for (int level = 0; level <= KARST_LEVEL_LIMIT; level++) {
        const double outer =
            box_area_within(map, v->eye.position, fmin(ldexp(detail, level), v->distance));
        columns += ldexp(outer - inner, -2 * level);
        inner = outer;
    }
    return columns;
}

double detail_for_picture(const view *v, karst_box map, double least, double most_columns) {
    const double pixels_per_radian = v->height / (2 * tan(v->field_of_view * DEGREE / 2));
    // Across its level, a cell shrinks from 2 / detail radians to half of that.
    double detail = fmin(sqrt(2) * pixels_per_radian, KARST_DETAIL_DISTANCE_LIMIT);
    while (detail > least && count_columns(v, map, detail) > most_columns) {
        detail *= RETREAT;
    }
    return fmax(round(detail), least);
}

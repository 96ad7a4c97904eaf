// Chooses the triangles of a seam's loops.
//
// However a loop is filled, the triangles that face one way outnumber the others at each point by
// the times that it winds round that point. So a fold leaves no hole, even if back faces are
// culled. But it covers more than it must, and where the contours cross, a loop has to fold. The
// cheapest filling has as few flat triangles as possible, then little area, and hides its folds in
// the ground.
#include "mesh/smooth/seam.h"

// In units of area. No filling's area costs as much as one flat triangle.
#define FLAT_COST (INT64_C(1) << 48)
enum { EXPOSED_WEIGHT = 8 };

// The best way to fill the stretch of a loop from one point to a later one.
typedef struct stretch {
    int64_t cost;
    int apex;
    int exposure; // EXPOSED_WEIGHT if the line between its ends passes through the air.
} stretch;

typedef struct filling {
    const seam_cell *cell;
    stretch stretches[SEAM_CELL_EDGES][SEAM_CELL_EDGES];
} filling;

static bool is_open_at(const seam_square *square, seam_point point) {
    bool is_open = square->is_open;
    for (int i = 0; i < square->cut_count; i++) {
        is_open |= signed_area(square->from[i], square->to[i], point) > 0;
    }
    return is_open;
}

// Whether a line's middle is open at both levels, where nothing ought to be drawn.
static bool is_exposed(const seam_cell *cell, seam_point a, seam_point b) {
    const seam_point point = {(a.u + b.u) / 2, (a.v + b.v) / 2};
    const int fine = (point.u >= cell->middle.u) + 2 * (point.v >= cell->middle.v);
    return is_open_at(&cell->squares[COARSE_SQUARE], point) &&
           is_open_at(&cell->squares[fine], point);
}

// Such a triangle is left out: once welded, its other two sides cancel.
static bool is_collapsed(seam_point a, seam_point b, seam_point c) {
    return same_point(a, b) || same_point(b, c) || same_point(c, a);
}

static int64_t triangle_cost(seam_point a, seam_point b, seam_point c, int exposure) {
    const int64_t area = llabs(signed_area(a, b, c));
    return area ? area * (1 + exposure) : is_collapsed(a, b, c) ? 0 : FLAT_COST;
}

static void plan_stretch(filling *plan, int first, int last, bool is_whole) {
    const seam_point *points = plan->cell->points;
    const bool exposed = !is_whole && is_exposed(plan->cell, points[first], points[last]);
    stretch best = {INT64_MAX, first + 1, exposed ? EXPOSED_WEIGHT : 0};
    for (int apex = first + 1; apex < last; apex++) {
        const stretch before = plan->stretches[first][apex], after = plan->stretches[apex][last];
        const int64_t cost = before.cost + after.cost +
                             triangle_cost(points[first], points[apex], points[last],
                                           before.exposure + after.exposure + best.exposure);
        best.apex = cost < best.cost ? apex : best.apex;
        best.cost = cost < best.cost ? cost : best.cost;
    }
    plan->stretches[first][last] = best;
}

static void plan_loop(filling *plan, int start, int end) {
    for (int last = start + 1; last < end; last++) {
        plan->stretches[last - 1][last] = (stretch){0};
        for (int first = last - 2; first >= start; first--) {
            plan_stretch(plan, first, last, first == start && last == end - 1);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a loop is long.
static uint8_t *write_stretch(const filling *plan, int first, int last, uint8_t *corners) {
    if (last - first < 2) {
        return corners;
    }
    const seam_point *points = plan->cell->points;
    const int apex = plan->stretches[first][last].apex;
    if (!is_collapsed(points[first], points[apex], points[last])) {
        *corners++ = (uint8_t)first;
        *corners++ = (uint8_t)apex;
        *corners++ = (uint8_t)last;
    }
    return write_stretch(plan, apex, last, write_stretch(plan, first, apex, corners));
}

int karst_seam_fill(const seam_cell *cell, uint8_t corners[MOST_SEAM_CELL_INDICES]) {
    filling plan;
    plan.cell = cell;
    uint8_t *next = corners;
    for (int loop = 0, start = 0; loop < cell->loop_count; start = cell->loop_ends[loop++]) {
        plan_loop(&plan, start, cell->loop_ends[loop]);
        next = write_stretch(&plan, start, cell->loop_ends[loop] - 1, next);
    }
    return (int)(next - corners);
}

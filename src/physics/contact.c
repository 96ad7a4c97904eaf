#include "physics/contact.h"

#include "base/simd/vector.h"

// Takes a plane that has the whole obstacle behind it: its normal, of any length, how far it lies
// from the box's centre along that, and how far the box reaches. Returns false to see no more.
typedef bool plane_test(void *state, vec normal, double distance, double reach);

ALWAYS_INLINE bool test_sides(const karst_bounds *bounds, vec centre, vec half, plane_test *test,
                              void *state) {
    const vec above = vec_sub(centre, bounds->max), below = vec_sub(bounds->min, centre);
    return test(state, (vec){0, 1, 0}, above.y, half.y) &&
           test(state, (vec){0, -1, 0}, below.y, half.y) &&
           test(state, (vec){1, 0, 0}, above.x, half.x) &&
           test(state, (vec){-1, 0, 0}, below.x, half.x) &&
           test(state, (vec){0, 0, 1}, above.z, half.z) &&
           test(state, (vec){0, 0, -1}, below.z, half.z);
}

ALWAYS_INLINE bool test_plane(vec normal, vec offset, vec half, plane_test *test, void *state) {
    return test(state, normal, vec_dot(normal, offset), vec_dot(vec_abs(normal), half));
}

// A box and a triangle are apart if the triangle's plane parts them, or an edge of it does as seen
// along an axis. The sign of the normal on that axis tells which side of the edge is outside.
ALWAYS_INLINE bool test_triangle(const triangle *face, vec centre, vec half, plane_test *test,
                                 void *state) {
    const vec normal = triangle_normal(face), offset = vec_sub(centre, face->corners[0]);
    if (!test_plane(normal, offset, half, test, state) ||
        !test_plane(vec_scale(normal, -1), offset, half, test, state)) {
        return false;
    }
    const vec sign = {copysign(1, normal.x), copysign(1, normal.y), copysign(1, normal.z)};
    for (int from = 2, to = 0; to < 3; from = to++) {
        const vec edge = vec_sub(face->corners[to], face->corners[from]);
        const vec gap = vec_sub(centre, face->corners[to]);
        if (!test_plane((vec){-edge.z * sign.y, 0, edge.x * sign.y}, gap, half, test, state) ||
            !test_plane((vec){0, edge.z * sign.x, -edge.y * sign.x}, gap, half, test, state) ||
            !test_plane((vec){edge.y * sign.z, -edge.x * sign.z, 0}, gap, half, test, state)) {
            return false;
        }
    }
    return true;
}

// Runs a test on each plane that could part a box from an obstacle, until one fails.
ALWAYS_INLINE bool test_planes(const obstacle *piece, vec centre, vec half, plane_test *test,
                               void *state) {
    return test_sides(&piece->bounds, centre, half, test, state) &&
           (piece->layer != KARST_LAYER_GROUND ||
            test_triangle(&piece->face, centre, half, test, state));
}

// How much further a box reaches along a normal when it grows by 1 on every side.
static inline double growth_along(vec normal) {
    return fabs(normal.x) + fabs(normal.y) + fabs(normal.z);
}

static touch touch_of(const obstacle *piece, vec centre, vec normal) {
    return (touch){piece->layer, piece->voxel, bounds_nearest(piece->bounds, centre), normal};
}

// The plane that a box lies least deep behind.
typedef struct way_out {
    double depth;
    vec normal;
} way_out;

ALWAYS_INLINE bool is_behind(void *state, vec normal, double distance, double reach) {
    way_out *best = state;
    if (distance > reach) {
        return false;
    }
    if (reach - distance < best->depth * growth_along(normal)) {
        *best = (way_out){(reach - distance) / growth_along(normal), normal};
    }
    return true;
}

typedef struct overlap_search {
    vec centre, half;
    karst_bounds bounds;
    overlap found;
} overlap_search;

static bool find_deepest(void *context, const obstacle *batch, uint32_t count) {
    overlap_search *search = context;
    overlap *found = &search->found;
    for (const obstacle *piece = batch; piece < batch + count && found->result != KARST_HIT;
         piece++) {
        way_out out = {.depth = 2 * KARST_BODY_LIMIT};
        if (!bounds_meet(&piece->bounds, &search->bounds) ||
            !test_planes(piece, search->centre, search->half, is_behind, &out)) {
            continue;
        }
        const double depth = out.depth + UNNOTICED_DEPTH;
        if (depth > KARST_TOUCH_DEPTH) {
            found->result = piece->layer ? KARST_HIT : KARST_NOT_READY;
            found->met = touch_of(piece, search->centre, vec_splat(0));
        } else if (found->result == KARST_OK && depth > found->depth) {
            found->depth = depth;
            found->met = touch_of(piece, search->centre, vec_unit(out.normal));
        }
    }
    return found->result == KARST_HIT;
}

overlap karst_hull_overlap(surroundings *near, hull *box) {
    const vec half = vec_sub(box->half, vec_splat(UNNOTICED_DEPTH));
    overlap_search search = {
        box->centre, half, bounds_about(box->centre, half), {.result = KARST_OK}};
    overlap *found = &search.found;
    if (karst_is_in_ground(&near->space, box->centre, &found->met)) {
        found->result = KARST_HIT;
        found->is_enclosed = true;
    } else {
        karst_obstacles_visit(near, &search.bounds, find_deepest, &search);
    }
    box->slack = greater(KARST_TOUCH_DEPTH / 2, found->depth + 0x1p-24);
    return *found;
}

// When a moving core is behind all the planes so far, in fractions of the motion.
typedef struct passage {
    vec motion;
    double enter, leave;
    vec normal;      // Of the plane that it passes last.
    double approach; // How far the whole motion takes it against that normal.
} passage;

ALWAYS_INLINE bool passes_behind(void *state, vec normal, double distance, double reach) {
    passage *pass = state;
    const double approach = -vec_dot(normal, pass->motion);
    const double gap = distance - reach;
    if (gap > 0) {
        if (gap >= approach * pass->leave) {
            return false;
        }
        if (gap > approach * pass->enter) {
            pass->enter = gap / approach;
            pass->normal = normal;
            pass->approach = approach;
        }
    } else if (gap > approach * pass->leave) {
        pass->leave = gap / approach;
    }
    return true;
}

typedef struct sweep_search {
    const hull *box;
    vec core, motion;
    karst_bounds bounds;
    double enter; // When the core first meets something.
    stop *first;
} sweep_search;

static bool find_first(void *context, const obstacle *batch, uint32_t count) {
    sweep_search *search = context;
    const hull *box = search->box;
    for (const obstacle *piece = batch; piece < batch + count; piece++) {
        if (!bounds_meet(&piece->bounds, &search->bounds)) {
            continue;
        }
        passage pass = {.motion = search->motion, .leave = search->enter};
        if (!test_planes(piece, box->centre, search->core, passes_behind, &pass) ||
            pass.enter >= pass.leave) {
            continue;
        }
        const bool is_inside = pass.approach == 0;
        const double early = is_inside ? 0 : box->slack * growth_along(pass.normal) / pass.approach;
        search->enter = pass.enter;
        search->first->fraction = greater(pass.enter - early, 0);
        search->first->met = touch_of(piece, vec_along(box->centre, pass.motion, pass.enter),
                                      is_inside ? pass.normal : vec_unit(pass.normal));
    }
    return search->enter == 0;
}

bool karst_hull_sweep(surroundings *near, const hull *box, vec motion, stop *first) {
    sweep_search search = {.box = box,
                           .core = vec_sub(box->half, vec_splat(box->slack)),
                           .motion = motion,
                           .enter = 1,
                           .first = first};
    first->fraction = 1;
    // A long path is searched in stretches, whose boxes hold little that the path does not.
    const double stretch = 4 + vec_reach(box->half), reach = vec_reach(motion);
    const double share = reach > stretch ? stretch / reach : 1;
    for (double from = 0; from < search.enter;) {
        const double to = lesser(from + share, search.enter);
        const karst_bounds path = bounds_between(vec_along(box->centre, motion, from),
                                                 vec_along(box->centre, motion, to));
        search.bounds = bounds_grown(path, search.core);
        karst_obstacles_visit(near, &search.bounds, find_first, &search);
        from = to;
    }
    return search.enter < 1;
}

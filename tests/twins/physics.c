#include "twins/physics.h"

#include "physics/bounds.h"

enum { CORNER_LIMIT = 16 };

static double component(vec v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

twin_triangle twin_triangle_of(vec a, vec b, vec c) {
    return (twin_triangle){{a, b, c}, {vec_min(vec_min(a, b), c), vec_max(vec_max(a, b), c)}};
}

static double ray_to_box(karst_bounds box, vec from, vec direction) {
    double enter = 0, leave = INFINITY;
    for (int axis = 0; axis < 3 && enter <= leave; axis++) {
        const double low = component(box.min, axis) - component(from, axis);
        const double high = component(box.max, axis) - component(from, axis);
        const double speed = component(direction, axis);
        if (speed == 0 && (low > 0 || high < 0)) {
            return INFINITY;
        }
        if (speed != 0) {
            enter = greater(enter, lesser(low / speed, high / speed));
            leave = lesser(leave, greater(low / speed, high / speed));
        }
    }
    return enter <= leave ? enter : INFINITY;
}

static double ray_to_grown_blocks(const twin_terrain *terrain, vec from, vec direction, vec by) {
    double nearest = INFINITY;
    for (size_t i = 0; i < terrain->block_count; i++) {
        const vec corner = vec_of(terrain->blocks[i]);
        const karst_bounds block = {corner, vec_add(corner, vec_splat(1))};
        nearest = lesser(nearest, ray_to_box(bounds_grown(block, by), from, direction));
    }
    return nearest;
}

double twin_ray_to_blocks(const twin_terrain *terrain, vec from, vec direction, double margin) {
    return ray_to_grown_blocks(terrain, from, direction, vec_splat(margin));
}

// Solves from + t * direction = a + u * (b - a) + v * (c - a) by Cramer's rule.
static double ray_to_triangle(const twin_triangle *face, vec from, vec direction, double margin,
                              vec *normal) {
    const vec first = vec_sub(face->corners[1], face->corners[0]);
    const vec second = vec_sub(face->corners[2], face->corners[0]);
    const vec offset = vec_sub(from, face->corners[0]);
    *normal = vec_cross(first, second);
    const double determinant = -vec_dot(direction, *normal);
    if (fabs(determinant) < 1e-15) {
        return INFINITY;
    }
    const vec across = vec_cross(offset, direction);
    const double u = vec_dot(second, across) / determinant;
    const double v = -vec_dot(first, across) / determinant;
    const double t = vec_dot(offset, *normal) / determinant;
    return u >= -margin && v >= -margin && u + v <= 1 + margin && t >= -margin ? t : INFINITY;
}

double twin_ray_to_ground(const twin_terrain *terrain, vec from, vec direction, double margin,
                          vec *normal) {
    double nearest = INFINITY;
    for (size_t i = 0; i < terrain->triangle_count; i++) {
        vec own;
        const double distance =
            ray_to_triangle(&terrain->triangles[i], from, direction, margin, &own);
        if (distance < nearest && vec_dot(own, direction) < 0) {
            nearest = distance;
            *normal = vec_unit(own);
        }
    }
    return nearest;
}

// Counts the surfaces over the point, along a line that is too crooked to meet an edge.
bool twin_is_in_ground(const twin_terrain *terrain, vec point) {
    const vec direction = {0.000123457, 1, 0.000271829};
    const karst_bounds line = bounds_between(point, vec_along(point, direction, 1000));
    bool is_inside = false;
    for (size_t i = 0; i < terrain->triangle_count; i++) {
        const twin_triangle *face = &terrain->triangles[i];
        vec normal;
        is_inside ^= bounds_meet(&face->bounds, &line) &&
                     ray_to_triangle(face, point, direction, 0, &normal) < INFINITY;
    }
    return is_inside;
}

typedef struct polygon {
    vec corners[CORNER_LIMIT];
    int count;
} polygon;

// Keeps the part where `sign` times a coordinate is at most `limit`.
static polygon clipped(const polygon *whole, int axis, double sign, double limit) {
    polygon kept = {.count = 0};
    for (int i = 0; i < whole->count; i++) {
        const vec from = whole->corners[i], to = whole->corners[(i + 1) % whole->count];
        const double before = sign * component(from, axis) - limit;
        const double after = sign * component(to, axis) - limit;
        if (before <= 0) {
            kept.corners[kept.count++] = from;
        }
        if ((before <= 0) != (after <= 0)) {
            kept.corners[kept.count++] =
                vec_along(from, vec_sub(to, from), before / (before - after));
        }
    }
    return kept;
}

static bool polygon_meets(polygon shape, karst_bounds box) {
    for (int axis = 0; axis < 3; axis++) {
        shape = clipped(&shape, axis, 1, component(box.max, axis));
        shape = clipped(&shape, axis, -1, -component(box.min, axis));
    }
    return shape.count > 0;
}

// As the box sees it, the triangle moves the other way and sweeps out a prism. The box meets a side
// of that, or else lies wholly within it.
static bool path_meets_triangle(const twin_triangle *face, karst_bounds box, vec motion) {
    const vec *start = face->corners;
    const vec end[3] = {vec_sub(start[0], motion), vec_sub(start[1], motion),
                        vec_sub(start[2], motion)};
    vec normal;
    bool meets = ray_to_triangle(face, box.min, motion, 0, &normal) <= 1 ||
                 polygon_meets((polygon){{start[0], start[1], start[2]}, 3}, box) ||
                 polygon_meets((polygon){{end[0], end[1], end[2]}, 3}, box);
    for (int from = 2, to = 0; to < 3; from = to++) {
        meets |= polygon_meets((polygon){{start[from], start[to], end[to], end[from]}, 4}, box);
    }
    return meets;
}

bool twin_path_meets(const twin_terrain *terrain, karst_bounds box, vec motion) {
    const vec half = vec_scale(vec_sub(box.max, box.min), 0.5), centre = vec_add(box.min, half);
    const karst_bounds path = bounds_grown(bounds_between(centre, vec_add(centre, motion)), half);
    for (size_t i = 0; i < terrain->triangle_count; i++) {
        const twin_triangle *face = &terrain->triangles[i];
        if (bounds_meet(&face->bounds, &path) && path_meets_triangle(face, box, motion)) {
            return true;
        }
    }
    return ray_to_grown_blocks(terrain, centre, motion, half) <= 1 ||
           twin_is_in_ground(terrain, centre);
}

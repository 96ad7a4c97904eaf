#include "voxel/edits/brush.h"

#include "voxel/edits/shape.h"
#include "voxel/ground.h"

// A fade this long takes density from solid to air as fast as a distance does.
enum { LONGEST_FADE = 256 / KARST_DENSITY_PER_STEP };

static float3 narrowed(karst_vec3 value) {
    return (float3){(float)value.x, (float)value.y, (float)value.z};
}

// 0 for a number too small to divide by.
static float reciprocal(double value) {
    return value > 1e-12 ? (float)(1 / value) : 0;
}

brush karst_brush_of(const recipe *prepared) {
    const karst_edit *edit = &prepared->edit;
    brush made = {.last_solid = highest_solid_density(prepared->iso), .material = edit->material};
    if (edit->kind == KARST_EDIT_WRITE_GROUND) {
        return made;
    }
    const karst_shape *shape = &edit->shape;
    made.anchor = karst_voxel_at(shape->from);
    const karst_vec3 origin = vec_add(vec_of(made.anchor), vec_splat(0.5));
    const karst_vec3 from = vec_sub(shape->from, origin), way = vec_sub(shape->to, shape->from);
    double deepest = shape->radius;
    made.is_box = shape->kind == KARST_SHAPE_BOX;
    if (made.is_box) {
        const extent space = extent_of(shape, 0);
        const karst_vec3 half = {length_of(space.x) / 2, length_of(space.y) / 2,
                                 length_of(space.z) / 2};
        made.start = narrowed(vec_along(from, way, 0.5));
        made.span = narrowed(half);
        deepest = lesser(lesser(half.x, half.y), half.z);
    } else {
        made.start = narrowed(from);
        made.span = narrowed(way);
        made.per_length = reciprocal(vec_dot(way, way));
        made.radius = (float)shape->radius;
    }
    made.strength = edit->strength;
    made.per_fade = reciprocal(lesser(deepest / 2, LONGEST_FADE));
    if (edit->kind == KARST_EDIT_FLATTEN) {
        made.normal = narrowed(edit->normal);
        made.height = (float)vec_dot(vec_sub(origin, edit->point), edit->normal);
    }
    return made;
}

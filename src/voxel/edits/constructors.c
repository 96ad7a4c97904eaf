// Shapes and edits as plain data. They are checked when a world is given them.
#include "karst/edit.h"

#include "base/coordinates.h"

karst_shape karst_shape_sphere(karst_vec3 centre, double radius) {
    return (karst_shape){KARST_SHAPE_SPHERE, centre, centre, radius};
}

karst_shape karst_shape_box(karst_vec3 corner, karst_vec3 opposite) {
    return (karst_shape){KARST_SHAPE_BOX, corner, opposite, 0};
}

karst_shape karst_shape_capsule(karst_vec3 from, karst_vec3 to, double radius) {
    return (karst_shape){KARST_SHAPE_CAPSULE, from, to, radius};
}

karst_shape karst_shape_voxels(karst_box box) {
    // Corners may come in either order, so a box that is inside out is made flat.
    return karst_shape_box((karst_vec3){box.min.x, box.min.y, box.min.z},
                           (karst_vec3){max_i32(box.min.x, box.max.x),
                                        max_i32(box.min.y, box.max.y),
                                        max_i32(box.min.z, box.max.z)});
}

karst_edit karst_edit_fill(karst_shape shape, karst_block block) {
    return (karst_edit){.kind = KARST_EDIT_FILL, .shape = shape, .block = block};
}

karst_edit karst_edit_write_blocks(karst_box box, const karst_block *blocks) {
    return (karst_edit){.kind = KARST_EDIT_WRITE_BLOCKS, .box = box, .blocks = blocks};
}

karst_edit karst_edit_write_ground(karst_box box, const karst_ground *ground) {
    return (karst_edit){.kind = KARST_EDIT_WRITE_GROUND, .box = box, .ground = ground};
}

karst_edit karst_edit_stamp(const karst_model *model, karst_int3 position, uint32_t rotation,
                            const karst_block *block_map) {
    return (karst_edit){.kind = KARST_EDIT_STAMP,
                        .model = model,
                        .position = position,
                        .rotation = rotation,
                        .block_map = block_map};
}

karst_edit karst_edit_add(karst_shape shape, uint8_t material) {
    return (karst_edit){.kind = KARST_EDIT_ADD, .shape = shape, .material = material};
}

karst_edit karst_edit_dig(karst_shape shape) {
    return (karst_edit){.kind = KARST_EDIT_DIG, .shape = shape};
}

karst_edit karst_edit_smooth(karst_shape shape, float strength) {
    return (karst_edit){.kind = KARST_EDIT_SMOOTH, .shape = shape, .strength = strength};
}

karst_edit karst_edit_flatten(karst_shape shape, karst_vec3 point, karst_vec3 normal,
                              float strength, uint8_t material) {
    return (karst_edit){.kind = KARST_EDIT_FLATTEN,
                        .shape = shape,
                        .material = material,
                        .strength = strength,
                        .point = point,
                        .normal = normal};
}

karst_edit karst_edit_paint(karst_shape shape, uint8_t material) {
    return (karst_edit){.kind = KARST_EDIT_PAINT, .shape = shape, .material = material};
}

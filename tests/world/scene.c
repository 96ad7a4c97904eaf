#include "world/scene.h"

#include "base/coordinates.h"
#include "support/test.h"

void scene_add(scene *boxes, karst_box box, karst_block block) {
    assert_true(boxes->count < SCENE_BOX_LIMIT);
    boxes->boxes[boxes->count] = box;
    boxes->blocks[boxes->count++] = block;
}

static karst_box box_of_region(const karst_region *region) {
    const karst_int3 low = region->origin;
    return (karst_box){low,
                       {low.x + region->size.x, low.y + region->size.y, low.z + region->size.z}};
}

static void paint(const karst_fill *fill, karst_box box, karst_block block) {
    const karst_int3 low = fill->region.origin;
    const karst_int3 size = fill->region.size;
    const karst_box part = box_intersection(box, box_of_region(&fill->region));
    for (int32_t y = part.min.y; y < part.max.y && !box_is_empty(part); y++) {
        for (int32_t z = part.min.z; z < part.max.z; z++) {
            const int32_t row = ((y - low.y) * size.z + (z - low.z)) * size.x;
            memset(fill->blocks + row + (part.min.x - low.x), block, (size_t)box_size(part).x);
        }
    }
}

static karst_result fill_scene(void *context, const karst_fill *fill, karst_error *error) {
    (void)error;
    const scene *boxes = context;
    karst_box ground = box_of_region(&fill->region);
    ground.max.y = boxes->ground;
    paint(fill, ground, KARST_STONE);
    for (size_t i = 0; i < boxes->count; i++) {
        paint(fill, boxes->boxes[i], boxes->blocks[i]);
    }
    return KARST_OK;
}

static karst_result bound_scene(void *context, const karst_region *region, karst_simd simd,
                                karst_span *span, karst_error *error) {
    (void)simd;
    (void)error;
    const scene *boxes = context;
    *span = (karst_span){boxes->ground, boxes->ground, true};
    for (size_t i = 0; i < boxes->count; i++) {
        const karst_box part = box_intersection(boxes->boxes[i], box_of_region(region));
        if (!box_is_empty(part)) {
            span->bottom = min_i32(span->bottom, part.min.y);
            span->top = max_i32(span->top, part.max.y);
        }
    }
    return KARST_OK;
}

karst_generator scene_generator(scene *boxes, bool bounded) {
    return (karst_generator){
        .fill = fill_scene, .bound = bounded ? bound_scene : NULL, .context = boxes};
}

karst_world_desc scene_world(scene *boxes, bool bounded) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = scene_generator(boxes, bounded);
    desc.outputs = KARST_OUTPUT_PACKED | KARST_OUTPUT_TRIANGLES;
    desc.view_distance = 48;
    desc.query_distance = 48;
    desc.threads = 0;
    return desc;
}

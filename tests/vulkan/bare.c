#include "vulkan/bare.h"

karst_renderer *renderer;
karst_picture *picture;

void open_renderer(void) {
    open_renderer_of(flat_blocks());
}

void open_renderer_of(const karst_block_table *blocks) {
    karst_renderer_desc desc = karst_renderer_defaults();
    desc.palette = flat_palette();
    assert_ok(karst_renderer_create(device, blocks, &desc, &renderer, NULL));
    picture = new_picture(device, 1);
}

void close_renderer(void) {
    karst_picture_destroy(picture);
    karst_renderer_destroy(renderer);
}

karst_renderer_stats stats(void) {
    return karst_renderer_get_stats(renderer);
}

karst_block seen_in(int32_t x) {
    return hue_of(
        shoot_meshes(picture, renderer, camera_above(x * 64 + 32, 20, 32)).pixels[64][64]);
}

#include "play/draw/words.h"

words words_for_position(const game *g) {
    const karst_vec3 eye = game_eye(g).position;
    words w;
    snprintf(w.text, sizeof w.text, "at %.1f,%.1f,%.1f", eye.x, eye.y, eye.z);
    return w;
}

words words_for_heading(const game *g) {
    words w;
    snprintf(w.text, sizeof w.text, "yaw %ld pitch %ld", lround(g->player.facing.yaw / DEGREE),
             lround(g->player.facing.pitch / DEGREE));
    return w;
}

words words_for_target(const game *g) {
    karst_hit hit;
    words w = {"nothing"};
    if (game_target(g, &hit)) {
        const stock *names = g->hotbar.stock;
        const bool is_block = hit.layer == KARST_LAYER_BLOCKS;
        const label name = is_block ? stock_block_name(names, hit.block)
                                    : stock_material_name(names, hit.material);
        snprintf(w.text, sizeof w.text, "%s%s %d,%d,%d", name.text, is_block ? "" : " ground",
                 hit.voxel.x, hit.voxel.y, hit.voxel.z);
    }
    return w;
}

words words_for_hour(const game *g) {
    const long minutes = lround(g->hour * 60);
    words w;
    snprintf(w.text, sizeof w.text, "%02ld:%02ld", minutes / 60 % 24, minutes % 60);
    return w;
}

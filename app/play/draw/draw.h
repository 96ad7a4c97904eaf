// Draws the game: the terrain, what stands in it, and the interface.
#ifndef APP_PLAY_DRAW_DRAW_H
#define APP_PLAY_DRAW_DRAW_H

#include "karst/vulkan.h"
#include "play/game/game.h"
#include "play/pace.h"

// All that a frame shows, and what it is drawn with.
typedef struct stage {
    const game *game;
    karst_scene *scene;
    karst_overlay *overlay;
    karst_camera camera; // Of the scene's last update.
    karst_look look;     // The hour, the clock and the wireframe come from the game.
    pace pace;
    const char *terrain; // The generator and its settings; empty for a file.
} stage;

karst_result stage_draw(const stage *s, const karst_frame *frame, karst_error *error);

// The chunks that have yet to show.
uint64_t stage_pending(const stage *s);

#endif

// Strokes of the mouse buttons, and taking them back.
#ifndef APP_PLAY_GAME_BUILDING_H
#define APP_PLAY_GAME_BUILDING_H

#include "play/game/game.h"

// Ends any stroke, and starts one whose first dab is made at once.
void building_press(game *g, hand which);

// Ends the stroke, if it is this hand's.
void building_release(game *g, hand which);

// Repeats the dab of a held button, when it is due.
void building_step(game *g);

// What a hand would do to a target now.
dab building_plan(const game *g, hand which, const karst_hit *target);

void building_pick(game *g);
void building_undo(game *g);
void building_redo(game *g);

#endif

// The edits that the mouse buttons make.
#ifndef APP_PLAY_GAME_TOOLS_H
#define APP_PLAY_GAME_TOOLS_H

#include "play/game/hotbar.h"

typedef enum hand { HAND_NONE, HAND_REMOVE, HAND_USE } hand;

// One touch of a tool.
typedef struct dab {
    karst_edit edit;
    bool is_one_block;
    bool is_refused; // It would reach into the player.
    int pause;       // The steps until a held button repeats it.
} dab;

// `first` is the hit at the start of the stroke, to whose height the ground is flattened.
dab dab_plan(hand which, const hotbar *bar, const karst_hit *target, const karst_hit *first,
             karst_bounds body);

#endif

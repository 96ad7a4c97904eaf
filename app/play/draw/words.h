// The state of the game in words, for the title and the screen.
#ifndef APP_PLAY_DRAW_WORDS_H
#define APP_PLAY_DRAW_WORDS_H

#include "play/game/game.h"

typedef struct words {
    char text[96];
} words;

words words_for_position(const game *g); // Of the eye, in the form that --camera takes.
words words_for_heading(const game *g);
words words_for_target(const game *g);
words words_for_hour(const game *g);

#endif

// A line of news for the player, which shows for a few seconds.
#ifndef APP_PLAY_GAME_NOTICE_H
#define APP_PLAY_GAME_NOTICE_H

#include "karst/base.h"

typedef struct notice {
    char text[160];
    double seconds_left;
    bool is_new; // Until whoever logs notices clears it.
} notice;

// Takes the place of the last one.
__attribute__((format(printf, 2, 3))) void notice_post(notice *n, const char *format, ...);

// Posts a failure that the game can carry on from.
void notice_failure(notice *n, karst_result result, const karst_error *error);

#endif

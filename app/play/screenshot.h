// Pictures of the game, as PNG files in the current folder.
#ifndef APP_PLAY_SCREENSHOT_H
#define APP_PLAY_SCREENSHOT_H

#include "play/draw/draw.h"

// Draws the stage afresh, anti-aliased, into the first karst-NNNN.png that does not exist, and
// posts its name.
karst_result screenshot_take(karst_device *device, const stage *s, uint32_t width, uint32_t height,
                             notice *news, karst_error *error);

#endif

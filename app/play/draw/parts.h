// The parts of a frame, each of which adds shapes to an overlay that has begun.
#ifndef APP_PLAY_DRAW_PARTS_H
#define APP_PLAY_DRAW_PARTS_H

#include "play/draw/canvas.h"
#include "play/draw/draw.h"

// The player's body, or in first person only the torch.
void draw_figure(karst_overlay *overlay, const game *g);

// The crosshair, and the outline of what a click would change.
void draw_highlight(const canvas *c, const game *g);

void draw_hotbar(const canvas *c, const hotbar *bar);

// The time, the modes that are on, and the key for help.
void draw_status(const canvas *c, const game *g);

void draw_notices(const canvas *c, const game *g);
void draw_help(const canvas *c);

// Figures, and the borders of chunks.
void draw_debug(const canvas *c, const stage *s);

#endif

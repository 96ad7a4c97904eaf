// What the player holds: ten slots of blocks, lamps and brushes.
#ifndef APP_PLAY_GAME_HOTBAR_H
#define APP_PLAY_GAME_HOTBAR_H

#include "karst/physics.h"
#include "source/stock.h"

enum { SLOT_COUNT = 10 };

typedef enum tool { TOOL_BLOCK, TOOL_ADD, TOOL_DIG, TOOL_SMOOTH, TOOL_FLATTEN, TOOL_PAINT } tool;

typedef struct slot {
    tool tool;
    uint8_t kind; // The block, or the material of TOOL_ADD and TOOL_PAINT.
} slot;

typedef struct hotbar {
    const stock *stock;
    slot slots[SLOT_COUNT];
    int chosen;
    int size; // Of brushes: a row of the table of radii.
} hotbar;

// `supplies` must outlive it.
hotbar hotbar_make(const stock *supplies);

static inline slot hotbar_held(const hotbar *h) {
    return h->slots[h->chosen];
}

static inline bool hotbar_holds_lamp(const hotbar *h) {
    const slot held = hotbar_held(h);
    return held.tool == TOOL_BLOCK && h->stock->blocks.types[held.kind].glow;
}

static inline bool tool_lays_material(tool t) {
    return t == TOOL_ADD || t == TOOL_PAINT;
}

// Past either end it comes round to the other.
void hotbar_choose(hotbar *h, int index);

// Puts the next block, lamp or material in the chosen slot. `direction` is 1 or -1.
void hotbar_vary(hotbar *h, int direction);

// Takes up the block or the material that a ray has hit.
void hotbar_pick(hotbar *h, const karst_hit *hit);

void hotbar_resize(hotbar *h, int steps);
double hotbar_radius(const hotbar *h);

// Such as "brick" or "paint sand, radius 3".
label hotbar_name(const hotbar *h);

#endif

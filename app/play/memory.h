// What a saved world remembers of its player, as JSON in a blob.
#ifndef APP_PLAY_MEMORY_H
#define APP_PLAY_MEMORY_H

#include "play/game/game.h"

typedef struct memory {
    pose feet;
    bool is_flying;
    pose start;
    bool has_start;
    double hour;
    slot slots[SLOT_COUNT];
    int chosen, brush_size;
    bool has_torch, is_third_person;
} memory;

// Gives KARST_DONE if the source remembers no player, or nothing that makes sense.
karst_result memory_read(const source *terrain, memory *out, karst_error *error);

typedef struct memory_text {
    char text[1024];
} memory_text;

// Puts it in the game's world, unless it is the same as `last`, which it then replaces.
karst_result memory_write(const game *g, memory_text *last, karst_error *error);

// Gives the player back the hotbar, the torch and the camera. Call it once the game has its world.
void memory_restore_kit(const memory *m, game *g);

#endif

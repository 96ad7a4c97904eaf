// Keeps what the player does: as the game goes, and however it ends.
#ifndef APP_PLAY_KEEPER_H
#define APP_PLAY_KEEPER_H

#include "play/memory.h"

// Set the first three, and the rest to zeros.
typedef struct keeper {
    game *game;
    const source *terrain;
    FILE *news; // Where the name of a new file is printed.
    memory_text noted;
    double next_note;
} keeper;

// Call it each frame: notes the player's place, and tells of damage and of failing writes.
void keeper_follow(keeper *k);

// Makes every edit durable: in the save, or else in a new file. Gives KARST_DONE, and the cause in
// `error`, if they had to be rescued from a save that cannot be written. After a failure they are
// still in memory.
karst_result keeper_finish(keeper *k, karst_error *error);

#endif

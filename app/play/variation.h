// Generated terrain whose generator, seed and amplitude the player changes.
#ifndef APP_PLAY_VARIATION_H
#define APP_PLAY_VARIATION_H

#include "karst/vulkan/scene.h"
#include "play/game/game.h"

// Steps forward, or if negative, back.
typedef struct tweak {
    int generator, seed, amplitude;
} tweak;

typedef struct variation {
    options opts; // Those that give the terrain on show. It owns none of their texts.
    karst_terrain_desc settings;
    source terrain;      // All zeros until it has varied. The world may point to its structure.
    const char *refusal; // Why it cannot vary, or NULL.
    char label[80];      // Empty if it cannot.
} variation;

void variation_begin(variation *v, const options *opts, const source *terrain);

// Gives the scene and the game a new world, if `change` changes anything. Refuses, with a notice,
// if that would lose edits.
karst_result variation_apply(variation *v, tweak change, karst_scene *scene, game *g,
                             karst_error *error);

// Call it once the world is gone.
void variation_end(variation *v);

#endif

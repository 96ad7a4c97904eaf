// Makes a source into a place to play in.
#ifndef APP_PLAY_SETTING_H
#define APP_PLAY_SETTING_H

#include "play/game/game.h"

// As world_describe, but with queries, the blocks of `supplies`, and room to build around a file.
karst_result setting_describe(const options *opts, const source *terrain, const stock *supplies,
                              karst_world_desc *world, karst_error *error);

// Finds a start on level ground under the open sky, and keeps `places->overview`.
karst_result setting_find_start(const options *opts, const source *terrain, double view_distance,
                                landmarks *places, karst_error *error);

#endif

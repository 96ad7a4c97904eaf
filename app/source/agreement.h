// Whether options agree with the terrain of a saved world.
#ifndef APP_SOURCE_AGREEMENT_H
#define APP_SOURCE_AGREEMENT_H

#include "source/source.h"

// The options that would make a saved world's terrain, but for --structure. They have no texts.
options options_of_save(const source *terrain, const karst_save_info *info);

// Fails, with both values, if an option of `set` was given and contradicts the save.
karst_result agreement_check(const options *opts, option_set set, const source *terrain,
                             const karst_save_info *info, karst_error *error);

#endif

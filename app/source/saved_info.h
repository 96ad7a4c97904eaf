// What the library knows of a saved world, in the command's terms.
#ifndef APP_SOURCE_SAVED_INFO_H
#define APP_SOURCE_SAVED_INFO_H

#include "source/source.h"

// Fills in all of a source but its name, kind, generator and store.
void saved_take_terrain(const karst_save_info *info, source *out);

// A new object with what `karst info` says, or NULL if memory runs out.
json_t *saved_facts(const karst_save_info *info, const karst_save_report *report);

#endif

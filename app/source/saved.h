// A saved world as a source: one that is read, changed in place, or made from another source.
#ifndef APP_SOURCE_SAVED_H
#define APP_SOURCE_SAVED_H

#include "source/stock.h"

#define SAVE_EXTENSION ".karst"

extern const source_kind saved_source;

bool saved_is_source(const options *opts);

// The file of --save, or else a saved SOURCE, or else NULL.
const char *saved_path(const options *opts);

// Finds what is wrong with --save on its own.
karst_result saved_check_options(const options *opts, karst_error *error);

// As source_open, for options that have a saved_path.
karst_result saved_open(const options *opts, source_use use, source *out, karst_error *error);

// A file that this run made is removed when its source is closed, unless it has been kept.
void saved_keep(saved_world *saved);
bool saved_is_kept(const saved_world *saved);

// As karst_save_copy.
karst_result saved_write_copy(karst_world *world, const karst_palette *palette, const char *path,
                              karst_error *error);

#endif

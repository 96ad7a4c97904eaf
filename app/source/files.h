// What the kinds of file share.
#ifndef APP_SOURCE_FILES_H
#define APP_SOURCE_FILES_H

#include "source/source.h"

extern const source_kind vox_source, heightmap_source, volume_source;

// Finishes a source whose generator, map and subject are in the file's own coordinates: moves the
// map's corner to --origin, and leaves room round an object for the sun.
karst_result file_place(const options *opts, source *out, karst_error *error);

// A new array, or NULL if memory runs out.
json_t *file_triple(karst_int3 v);

// A file's map with air to build in: above a landscape, or all round an object. Any other source
// keeps its own.
karst_box file_map_for_building(const source *terrain);

#endif

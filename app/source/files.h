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

// The map with `room` voxels of air above a landscape, or all round an object, as limits allow.
karst_box file_map_with_room(const source *terrain, int32_t room);

#endif

// Terrain from one of the library's generators: endless, or a map of --size.
#ifndef APP_SOURCE_GENERATED_H
#define APP_SOURCE_GENERATED_H

#include "source/source.h"
#include "view/pose.h"

#define AMPLITUDE_LIMIT 8000

extern const source_kind generated_source;

// The generators, as a name_table. The first is the default.
const char *generator_name(int row);

// Where the generator would have a player stand and look. KARST_DONE if any source has no such
// place.
karst_result generated_start(const source *terrain, pose *start, karst_error *error);

// Says on standard error if a map of --size, with no --origin, lies wholly under the biomes' land.
void generated_warn_if_buried(const options *opts, const source *terrain);

#endif

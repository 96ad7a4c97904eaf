// From a PNG file to a heightmap.
#include "base/memory.h"
#include "base/result.h"
#include "io/file_error.h"
#include "io/heightmap/heightmap.h"

#include <math.h>

karst_heightmap_desc karst_heightmap_defaults(void) {
    return (karst_heightmap_desc){.layer = KARST_LAYER_BLOCKS};
}

static karst_result check_desc(const karst_heightmap_desc *desc, karst_error *error) {
    REQUIRE(desc->scale >= 0 && isfinite(desc->scale), error,
            "a heightmap's scale must be finite and not negative, not %g", desc->scale);
    REQUIRE(desc->layer == KARST_LAYER_BLOCKS || desc->layer == KARST_LAYER_GROUND, error,
            "layer must be KARST_LAYER_BLOCKS or KARST_LAYER_GROUND");
    TRY(check_allocator(&desc->allocator, error));
    return KARST_OK;
}

static karst_result fill_heightmap(karst_heightmap *map, const char *path,
                                   const karst_heightmap_desc *desc, karst_error *error) {
    map->allocator = desc->allocator;
    TRY(karst_heightmap_read(map, path, error));
    TRY(karst_heightmap_shape(map, desc->scale, desc->layer, error));
    const bool is_evened = desc->layer == KARST_LAYER_GROUND && !desc->keep_steps;
    TRY(is_evened ? karst_heightmap_even_steps(map, error) : KARST_OK);
    return karst_heightmap_reserve_means(map, error);
}

karst_result karst_heightmap_load(const char *path, const karst_heightmap_desc *desc,
                                  karst_heightmap **heightmap, karst_error *error) {
    REQUIRE(heightmap, error, "the place for the heightmap is NULL");
    *heightmap = NULL;
    REQUIRE(path, error, "the path is NULL");
    const karst_heightmap_desc settings = desc ? *desc : karst_heightmap_defaults();
    TRY(check_desc(&settings, error));
    karst_heightmap *map = memory_allocate_zeroed(&settings.allocator, sizeof *map);
    const karst_result result =
        map ? fill_heightmap(map, path, &settings, error) : out_of_memory(error);
    if (result < 0) {
        karst_heightmap_destroy(map);
        return about_file(result, path, error);
    }
    *heightmap = map;
    return KARST_OK;
}

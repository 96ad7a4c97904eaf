// From a .raw file to a volume.
#include "base/memory.h"
#include "base/result.h"
#include "io/file.h"
#include "io/file_error.h"
#include "io/volume/name.h"
#include "io/volume/survey.h"
#include "voxel/ground.h"

#include <inttypes.h>

karst_volume_desc karst_volume_defaults(void) {
    return (karst_volume_desc){.iso = KARST_DEFAULT_ISO, .layer = KARST_LAYER_GROUND};
}

static karst_result check_desc(const karst_volume_desc *desc, karst_error *error) {
    const karst_int3 size = desc->size;
    REQUIRE((size.x > 0 && size.y > 0 && size.z > 0) || (size.x | size.y | size.z) == 0, error,
            "a volume's sides must be all positive or all 0, not %dx%dx%d", size.x, size.y, size.z);
    TRY(check_iso(desc->iso, error));
    REQUIRE(desc->layer == KARST_LAYER_BLOCKS || desc->layer == KARST_LAYER_GROUND, error,
            "layer must be KARST_LAYER_BLOCKS or KARST_LAYER_GROUND");
    TRY(check_allocator(&desc->allocator, error));
    return KARST_OK;
}

static karst_result check_length(karst_int3 size, uint64_t length, karst_error *error) {
    if (size.x > KARST_VOLUME_SIDE_LIMIT || size.y > KARST_VOLUME_SIDE_LIMIT ||
        size.z > KARST_VOLUME_SIDE_LIMIT ||
        (int64_t)size.x * size.y * size.z > KARST_VOLUME_VOXEL_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "a size of %dx%dx%d is past the limit of %d voxels a side and 2^32 in all",
                    size.x, size.y, size.z, KARST_VOLUME_SIDE_LIMIT);
    }
    const uint64_t voxels = (uint64_t)((int64_t)size.x * size.y * size.z);
    if (length != voxels) {
        const bool is_wider = length == 2 * voxels || length == 4 * voxels;
        return FAIL(error, KARST_ERROR_FORMAT,
                    "its length of %" PRIu64 " bytes does not fit a size of %dx%dx%d, which needs "
                    "%" PRIu64 "%s",
                    length, size.x, size.y, size.z, voxels,
                    is_wider ? ": only 8-bit samples can be read" : "");
    }
    return KARST_OK;
}

static karst_result find_size(const char *path, uint64_t length, karst_int3 *size,
                              karst_error *error) {
    const char *type = karst_other_type_in_name(path);
    if (type) {
        return FAIL(error, KARST_ERROR_FORMAT,
                    "its name says %s, but only 8-bit samples (uint8) can be read", type);
    }
    *size = size->x ? *size : karst_size_in_name(path);
    REQUIRE(size->x > 0, error,
            "the volume's size is unknown, since its name is not like a_64x64x64_uint8.raw");
    return check_length(*size, length, error);
}

static karst_result read_values(karst_volume *volume, int file, karst_error *error) {
    const karst_allocator *allocator = &volume->allocator;
    const karst_int3 size = volume->size;
    const size_t area = (size_t)size.x * (size_t)size.y;
    const size_t tile_count = (size_t)tiles_across(size.x) * (size_t)tiles_across(size.z);
    volume->values = memory_allocate(allocator, area * (size_t)size.z);
    volume->tiles = memory_allocate_zeroed(allocator, tile_count * sizeof *volume->tiles);
    uint8_t *peaks = memory_allocate(allocator, area);
    karst_result result =
        volume->values && volume->tiles && peaks ? KARST_OK : out_of_memory(error);
    for (int32_t z = 0; z < size.z && result == KARST_OK; z++) {
        const size_t start = area * (size_t)z;
        result = karst_file_read(file, start, volume->values + start, area, error);
        if (result == KARST_OK) {
            karst_volume_survey(volume, z, peaks);
        }
    }
    memory_release(allocator, peaks);
    return result < 0 ? result : karst_volume_average(volume, error);
}

static karst_result read_volume(int file, const karst_volume_desc *desc, karst_volume **read,
                                karst_error *error) {
    karst_volume *volume = memory_allocate(&desc->allocator, sizeof *volume);
    if (!volume) {
        return out_of_memory(error);
    }
    const uint8_t threshold = highest_solid_density(desc->iso);
    *volume = (karst_volume){
        .allocator = desc->allocator,
        .info = {.map.max = desc->size,
                 .lowest = UINT8_MAX,
                 .world_iso = UINT8_MAX - ((float)threshold + 0.5F)},
        .size = desc->size,
        .layer = desc->layer,
        .threshold = threshold,
    };
    const karst_result result = read_values(volume, file, error);
    if (result < 0) {
        karst_volume_destroy(volume);
        return result;
    }
    *read = volume;
    return KARST_OK;
}

karst_result karst_volume_load(const char *path, const karst_volume_desc *desc,
                               karst_volume **volume, karst_error *error) {
    REQUIRE(volume, error, "the place for the volume is NULL");
    *volume = NULL;
    REQUIRE(path, error, "the path is NULL");
    karst_volume_desc settings = desc ? *desc : karst_volume_defaults();
    TRY(check_desc(&settings, error));
    int file;
    uint64_t length;
    TRY(about_file(karst_file_open(path, &file, &length, error), path, error));
    karst_result result = find_size(path, length, &settings.size, error);
    if (result == KARST_OK) {
        result = read_volume(file, &settings, volume, error);
    }
    karst_system_close(file);
    return about_file(result, path, error);
}

void karst_volume_destroy(karst_volume *volume) {
    if (volume) {
        memory_release(&volume->allocator, volume->values);
        memory_release(&volume->allocator, volume->means[0]);
        memory_release(&volume->allocator, volume->tiles);
        memory_release(&volume->allocator, volume);
    }
}

const karst_volume_info *karst_volume_get_info(const karst_volume *volume) {
    return volume ? &volume->info : NULL;
}

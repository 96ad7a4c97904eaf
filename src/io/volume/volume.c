// Making a volume of values, wherever they come from.
#include "base/memory.h"
#include "base/result.h"
#include "io/volume/survey.h"
#include "voxel/ground.h"

karst_result karst_volume_check_desc(const karst_volume_desc *desc, karst_error *error) {
    const karst_int3 size = desc->size;
    REQUIRE((size.x > 0 && size.y > 0 && size.z > 0) || (size.x | size.y | size.z) == 0, error,
            "a volume's sides must be all positive or all 0, not %dx%dx%d", size.x, size.y, size.z);
    TRY(check_iso(desc->iso, error));
    REQUIRE(desc->layer == KARST_LAYER_BLOCKS || desc->layer == KARST_LAYER_GROUND, error,
            "layer must be KARST_LAYER_BLOCKS or KARST_LAYER_GROUND");
    TRY(check_allocator(&desc->allocator, error));
    return KARST_OK;
}

karst_result karst_volume_check_size(karst_int3 size, karst_error *error) {
    if (size.x > KARST_VOLUME_SIDE_LIMIT || size.y > KARST_VOLUME_SIDE_LIMIT ||
        size.z > KARST_VOLUME_SIDE_LIMIT ||
        (int64_t)size.x * size.y * size.z > KARST_VOLUME_VOXEL_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "a size of %dx%dx%d is past the limit of %d voxels a side and 2^32 in all",
                    size.x, size.y, size.z, KARST_VOLUME_SIDE_LIMIT);
    }
    return KARST_OK;
}

static karst_result read_values(karst_volume *volume, volume_reader reader, karst_error *error) {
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
        result = reader.read(reader.context, start, volume->values + start, area, error);
        if (result == KARST_OK) {
            karst_volume_survey(volume, z, peaks);
        }
    }
    memory_release(allocator, peaks);
    return result < 0 ? result : karst_volume_average(volume, error);
}

karst_result karst_volume_read(volume_reader reader, const karst_volume_desc *desc,
                               karst_volume **made, karst_error *error) {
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
    const karst_result result = read_values(volume, reader, error);
    if (result < 0) {
        karst_volume_destroy(volume);
        return result;
    }
    *made = volume;
    return KARST_OK;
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

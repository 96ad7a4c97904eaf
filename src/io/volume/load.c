// From a .raw file to a volume.
#include "base/result.h"
#include "io/file.h"
#include "io/file_error.h"
#include "io/volume/name.h"
#include "io/volume/volume.h"

#include <inttypes.h>

karst_volume_desc karst_volume_defaults(void) {
    return (karst_volume_desc){.iso = KARST_DEFAULT_ISO, .layer = KARST_LAYER_GROUND};
}

static karst_result check_length(karst_int3 size, uint64_t length, karst_error *error) {
    TRY(karst_volume_check_size(size, error));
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

static karst_result take_size_from_name(const char *path, uint64_t length, karst_int3 *size,
                                        karst_error *error) {
    const named_size named = karst_size_in_name(path, length);
    *size = named.nearest;
    REQUIRE(size->x > 0, error,
            "the volume's size is unknown, since its name is not like a_64x64x64_uint8.raw");
    TRY(check_length(*size, length, error));
    REQUIRE(named.rival.x == 0, error,
            "the volume's size is unknown, since both %dx%dx%d and %dx%dx%d fit its length",
            size->x, size->y, size->z, named.rival.x, named.rival.y, named.rival.z);
    return KARST_OK;
}

static karst_result find_size(const char *path, uint64_t length, karst_int3 *size,
                              karst_error *error) {
    const char *type = karst_other_type_in_name(path);
    if (type) {
        return FAIL(error, KARST_ERROR_FORMAT,
                    "its name says %s, but only 8-bit samples (uint8) can be read", type);
    }
    return size->x ? check_length(*size, length, error)
                   : take_size_from_name(path, length, size, error);
}

static karst_result read_file(void *file, uint64_t start, void *values, size_t count,
                              karst_error *error) {
    return karst_file_read(*(const int *)file, start, values, count, error);
}

karst_result karst_volume_load(const char *path, const karst_volume_desc *desc,
                               karst_volume **volume, karst_error *error) {
    REQUIRE(volume, error, "the place for the volume is NULL");
    *volume = NULL;
    REQUIRE(path, error, "the path is NULL");
    karst_volume_desc settings = desc ? *desc : karst_volume_defaults();
    TRY(karst_volume_check_desc(&settings, error));
    int file;
    uint64_t length;
    TRY(about_file(karst_file_open(path, &file, &length, error), path, error));
    karst_result result = find_size(path, length, &settings.size, error);
    if (result == KARST_OK) {
        result = karst_volume_read((volume_reader){read_file, &file}, &settings, volume, error);
    }
    karst_system_close(file);
    return about_file(result, path, error);
}

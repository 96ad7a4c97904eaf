// Reading 8-bit raw volumes, such as scans and simulations. Part of karst-io.
//
// A file has one byte for each voxel and nothing else: X runs fastest, then Y, then Z. Axes are
// kept, and the lowest corner is (0, 0, 0). A volume never changes, so any number of threads may
// use one at once.
#ifndef KARST_VOLUME_H
#define KARST_VOLUME_H

#include "karst/world.h"

enum { KARST_VOLUME_SIDE_LIMIT = KARST_WHOLE_MAP_LIMIT };
#define KARST_VOLUME_VOXEL_LIMIT (INT64_C(1) << 32)

typedef struct karst_volume_desc {
    /// All zeros takes it from the file's name, as in "skull_256x256x128_uint8.raw". Of several
    /// there, exactly one must fit the file's length.
    karst_int3 size;
    /// A voxel is solid if its value is above this: from 0 up to but not including 255.
    float iso;
    /// KARST_LAYER_GROUND, the default, gives rock of density 255 - value; KARST_LAYER_BLOCKS gives
    /// stone.
    uint32_t layer;
    karst_allocator allocator;
    karst_task_system tasks; ///< If set, it shares the loading, and calls the allocator too.
} karst_volume_desc;

typedef struct karst_volume karst_volume;

typedef struct karst_volume_info {
    karst_box map;    ///< All of the volume.
    karst_box bounds; ///< The smallest box around the solid voxels; all zeros if there are none.
    uint64_t voxels;  ///< Those that are solid.
    uint32_t lowest, highest; ///< Among its values.
    /// The level for a world or a mesher, at which the ground's surface is where the values cross
    /// floor(iso) + 0.5.
    float world_iso;
} karst_volume_info;

/// Ground at KARST_DEFAULT_ISO, with the size that the file's name gives.
KARST_API karst_volume_desc karst_volume_defaults(void);

/// Reads a file whole into a volume, which the caller destroys. `desc` may be NULL for the
/// defaults. Fails with KARST_ERROR_ARGUMENT if the size is unknown, and with KARST_ERROR_FORMAT if
/// it does not fit the file's length or the name gives another type of sample. Messages about the
/// file start with its path.
KARST_API karst_result karst_volume_load(const char *path, const karst_volume_desc *desc,
                                         karst_volume **volume, karst_error *error);

/// Accepts NULL.
KARST_API void karst_volume_destroy(karst_volume *volume);

/// Lasts as long as the volume. NULL gives NULL.
KARST_API const karst_volume_info *karst_volume_get_info(const karst_volume *volume);

/// A generator of the volume's voxels, with air around them. The volume must outlive any world made
/// from it, and that world needs the info's `world_iso`. At a step above 1 it gives the mean value
/// around each sample, from copies that the first such request makes while others wait. Their room,
/// a seventh of the volume's, is allocated on loading. For NULL, it fails when it is used.
KARST_API karst_generator karst_generator_volume(const karst_volume *volume);

#endif

#include "base/coordinates.h"

#include "karst/chunk.h"

static int32_t voxel_coordinate(double coordinate) {
    if (!(coordinate >= -KARST_COORDINATE_LIMIT)) {
        return -KARST_COORDINATE_LIMIT - 1;
    }
    if (coordinate >= KARST_COORDINATE_LIMIT) {
        return KARST_COORDINATE_LIMIT;
    }
    return floor_i32(coordinate);
}

karst_int3 karst_voxel_at(karst_vec3 position) {
    return (karst_int3){voxel_coordinate(position.x), voxel_coordinate(position.y),
                        voxel_coordinate(position.z)};
}

karst_int3 karst_chunk_at(karst_int3 voxel) {
    return chunk_holding(voxel);
}

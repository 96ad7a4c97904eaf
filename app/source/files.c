#include "source/files.h"

#include "failure.h"
#include "geometry.h"

// Moves the ends of a span outward, unless it would then pass a limit.
static void widen(int32_t *min, int32_t *max, int32_t below, int32_t above) {
    if (*max - *min + below + above <= KARST_WHOLE_MAP_LIMIT) {
        *min = (int32_t)fmax(*min - below, -KARST_COORDINATE_LIMIT);
        *max = (int32_t)fmin(*max + above, KARST_COORDINATE_LIMIT);
    }
}

karst_box file_map_with_room(const source *terrain, int32_t room) {
    karst_box map = terrain->map;
    const int32_t around = terrain->landscape ? 0 : room;
    widen(&map.min.x, &map.max.x, around, around);
    widen(&map.min.y, &map.max.y, around, room);
    widen(&map.min.z, &map.max.z, around, around);
    return map;
}

static karst_int3 moved(karst_int3 voxel, karst_int3 by) {
    return (karst_int3){voxel.x + by.x, voxel.y + by.y, voxel.z + by.z};
}

karst_result file_place(const options *opts, source *out, karst_error *error) {
    out->finite = true;
    // Unless told otherwise, a landscape keeps its heights.
    if (!out->landscape || option_given(opts, OPTION_ORIGIN)) {
        const karst_int3 corner = out->map.min;
        TRY(source_box_at_origin(opts, box_size(out->map), &out->map, error));
        const karst_int3 to = out->map.min;
        const karst_int3 by = {to.x - corner.x, to.y - corner.y, to.z - corner.z};
        out->moved = (karst_moved_desc){out->generator, by};
        out->generator = karst_generator_moved(&out->moved);
        out->subject = (karst_box){moved(out->subject.min, by), moved(out->subject.max, by)};
    }
    if (!out->landscape) {
        // No light enters a map from outside, so a margin of air lets the sun in under overhangs.
        out->map = file_map_with_room(out, 1);
    }
    return KARST_OK;
}

json_t *file_triple(karst_int3 v) {
    return json_pack("[iii]", v.x, v.y, v.z);
}

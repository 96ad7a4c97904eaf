#include "source/files.h"

#include "failure.h"
#include "geometry.h"

// Voxels of air.
typedef struct room {
    int32_t beside, below, above;
} room;

// Moves the ends of a span outward, as far as the limits allow.
static void widen(int32_t *min, int32_t *max, int32_t below, int32_t above) {
    const int32_t spare = MAX(0, KARST_WHOLE_MAP_LIMIT - (*max - *min));
    below = MIN(below, spare / 2);
    *min = MAX(*min - below, -KARST_COORDINATE_LIMIT);
    *max = MIN(*max + MIN(above, spare - below), KARST_COORDINATE_LIMIT);
}

static karst_box with_room(karst_box map, room around) {
    widen(&map.min.x, &map.max.x, around.beside, around.beside);
    widen(&map.min.y, &map.max.y, around.below, around.above);
    widen(&map.min.z, &map.max.z, around.beside, around.beside);
    return map;
}

karst_box file_map_for_building(const source *terrain) {
    if (terrain->saved || terrain->settings) {
        return terrain->map;
    }
    // A landscape's edges would be drawn out sideways.
    return with_room(terrain->map,
                     terrain->landscape ? (room){.above = 1024} : (room){256, 64, 1024});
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
        out->subject = box_moved(out->subject, by);
    }
    if (!out->landscape) {
        // No light enters a map from outside, so a margin of air lets the sun in under overhangs.
        out->map = with_room(out->map, (room){1, 1, 1});
    }
    return KARST_OK;
}

json_t *file_triple(karst_int3 v) {
    return json_pack("[iii]", v.x, v.y, v.z);
}

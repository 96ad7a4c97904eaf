#include "source/files.h"

#include "failure.h"
#include "geometry.h"

// No light enters a map from outside, so a margin of air lets the sun in under overhangs.
static void add_margin(int32_t *min, int32_t *max) {
    if (*max - *min + 2 <= KARST_WHOLE_MAP_LIMIT) {
        *min -= *min > -KARST_COORDINATE_LIMIT;
        *max += *max < KARST_COORDINATE_LIMIT;
    }
}

karst_result file_place(const options *opts, source *out, karst_error *error) {
    out->finite = true;
    // Unless told otherwise, a landscape keeps its heights.
    if (!out->landscape || option_given(opts, OPTION_ORIGIN)) {
        const karst_int3 corner = out->map.min;
        TRY(source_box_at_origin(opts, box_size(out->map), &out->map, error));
        out->moved = (moved_generator){out->generator, corner, out->map.min};
        out->generator = moved_generator_of(&out->moved);
        out->subject = (karst_box){moved_voxel(&out->moved, out->subject.min),
                                   moved_voxel(&out->moved, out->subject.max)};
    }
    if (!out->landscape) {
        add_margin(&out->map.min.x, &out->map.max.x);
        add_margin(&out->map.min.y, &out->map.max.y);
        add_margin(&out->map.min.z, &out->map.max.z);
    }
    return KARST_OK;
}

json_t *file_triple(karst_int3 v) {
    return json_pack("[iii]", v.x, v.y, v.z);
}

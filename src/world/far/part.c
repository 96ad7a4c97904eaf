#include "world/far/part.h"

#include "mesh/far/mesher.h"

karst_box karst_part_cells(const far_job *far, const far_part *part, int32_t which,
                           layer_index layer) {
    const karst_int3 chunk = chunk_of_part(far, part);
    if (part->part == BODY) {
        return layer == LAYER_GROUND ? layer_box(layer, chunk) : box_grown(box_of_chunk(chunk), 1);
    }
    const int32_t side = part->part - FIRST_SEAM, size = size_in(which);
    return box_moved(layer == LAYER_GROUND ? karst_seam_box(side, which)
                                           : karst_far_seam_box(side, which),
                     (karst_int3){chunk.x * size, chunk.y * size, chunk.z * size});
}

static far_contents contents_of(const far_job *far, const far_part *part, int32_t which,
                                layer_index layer) {
    // Ground's border shades a surface, but makes none.
    const karst_box box =
        box_grown(karst_part_cells(far, part, which, layer), -(layer == LAYER_GROUND));
    return karst_stack_contents(far, &far->scratch->stacks[which], layer, box);
}

bool karst_part_may_show(const far_job *far, const far_part *part, layer_index layer) {
    if (!far->has_layer[layer]) {
        return false;
    }
    const far_contents coarse = contents_of(far, part, KARST_SEAM_COARSE, layer);
    return coarse == FAR_MIXED ||
           (part->part != BODY && contents_of(far, part, KARST_SEAM_FINE, layer) != coarse);
}

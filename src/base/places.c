#include "base/places.h"

static karst_int3 place_of(sorted_places list, size_t index) {
    const karst_int3 *place = (const void *)((const char *)list.items + index * list.item_size);
    return with_z_first(*place, list.order);
}

// It is usually near, so the search starts with strides that double.
static size_t first_not_before(sorted_places list, karst_int3 place, size_t from) {
    size_t end = from;
    for (size_t stride = 1; end < list.count && compare_places(place_of(list, end), place) < 0;
         stride *= 2) {
        from = end + 1;
        end = stride < list.count - end ? end + stride : list.count;
    }
    while (from < end) {
        const size_t middle = from + (end - from) / 2;
        if (compare_places(place_of(list, middle), place) < 0) {
            from = middle + 1;
        } else {
            end = middle;
        }
    }
    return from;
}

// Where to look next after a place outside a box: no place between the two is inside it.
static karst_int3 place_to_resume(karst_box box, karst_int3 at) {
    if (at.z < box.min.z) {
        return box.min;
    }
    if (at.x < box.min.x || at.x >= box.max.x) {
        return (karst_int3){box.min.x, box.min.y, at.z + (at.x >= box.max.x)};
    }
    return (karst_int3){at.x + (at.y >= box.max.y), box.min.y, at.z};
}

size_t karst_next_place_in(sorted_places list, karst_box box, size_t from) {
    box = (karst_box){with_z_first(box.min, list.order), with_z_first(box.max, list.order)};
    while (from < list.count && place_of(list, from).z < box.max.z) {
        const karst_int3 at = place_of(list, from);
        if (box_holds(box, at)) {
            return from;
        }
        from = first_not_before(list, place_to_resume(box, at), from + 1);
    }
    return list.count;
}

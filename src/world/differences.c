#include "world/differences.h"

// Differences of more samples than this seldom take much less room than the whole.
enum { MOST_CHANGED = KARST_GROUND_VOLUME / 6 };

// Counts the changed samples, and gives too many if one is itself the mark. It has no branches, so
// runs on vectors.
static size_t take_row(karst_ground *restrict row, const karst_ground *restrict edited,
                       size_t count) {
    uint16_t changed = 0, clashes = 0;
    for (size_t i = 0; i < count; i++) {
        const karst_ground was = row[i], is = edited[i];
        changed = (uint16_t)(changed + (is != was));
        clashes |= (is != was) & (is == AS_GENERATED);
        row[i] = is != was ? is : AS_GENERATED;
    }
    return clashes ? MOST_CHANGED + 1 : changed;
}

// A chunk that is generated as clear air loads without its materials, and so differs from the
// generator's even where no edit has been. Any other sample that is left as generated rules it out.
static bool may_lack_materials(const cell_array *differences, const cell_array *edited) {
    const karst_ground *marks = differences->cells, *sample = edited->cells;
    FOR_EACH_IN_BOX (at, edited->box) {
        if (karst_ground_density(*sample++) != KARST_GROUND_AIR &&
            (!box_holds(differences->box, at) ||
             marks[box_index(differences->box, at)] == AS_GENERATED)) {
            return false;
        }
    }
    return true;
}

bool karst_take_differences(const cell_array *ground, const cell_array *edited) {
    const size_t count = (size_t)box_size(ground->box).x;
    const karst_box rows = first_of_each_row(ground->box);
    size_t changed = 0;
    FOR_EACH_IN_BOX (at, rows) {
        changed += take_row(cell_address(ground, at), cell_address(edited, at), count);
        if (changed > MOST_CHANGED) {
            return false;
        }
    }
    return !may_lack_materials(ground, edited);
}

static void lay_row(karst_ground *restrict row, const karst_ground *restrict differences,
                    size_t count) {
    for (size_t i = 0; i < count; i++) {
        const karst_ground was = row[i], is = differences[i];
        row[i] = is == AS_GENERATED ? was : is;
    }
}

void karst_lay_differences(const cell_array *ground, const cell_array *differences) {
    const size_t count = (size_t)box_size(differences->box).x;
    const karst_box rows = first_of_each_row(differences->box);
    FOR_EACH_IN_BOX (at, rows) {
        lay_row(cell_address(ground, at), cell_address(differences, at), count);
    }
}

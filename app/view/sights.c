#include "view/sights.h"

#include "failure.h"
#include "view/survey.h"

karst_result sights_open(const source *terrain, karst_simd simd, bool is_placed, sights *out,
                         karst_error *error) {
    *out = (sights){.terrain = *terrain};
    if (is_placed && !terrain->finite) {
        return KARST_OK;
    }
    TRY(edited_open(terrain, simd, &out->edits, error));
    if (!out->edits) {
        return KARST_OK;
    }
    source *seen = &out->terrain;
    seen->generator = edited_generator(out->edits);
    TRY(edited_find_changes(out->edits, &seen->changes, error));
    if (!terrain->finite || box_is_empty(seen->changes)) {
        return KARST_OK;
    }
    karst_box own = terrain->subject;
    if (terrain->landscape && !box_is_empty(own)) {
        TRY(survey_trim_sky(&(survey){terrain, .simd = simd}, &own, error));
    }
    // With no land under it, what was built is an object like any other.
    seen->landscape = terrain->landscape && !box_is_empty(own);
    seen->subject = box_union(own, seen->changes);
    return KARST_OK;
}

void sights_close(sights *s) {
    edited_close(s->edits);
    s->edits = NULL;
}

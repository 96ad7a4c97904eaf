// A line of a script for karst edit.
#include "edit/script.h"
#include "fuzz/harness.h"

#include <math.h>

void fuzz_make_seeds(void) {
    static const char *const lines[] = {"\xef\xbb\xbf BOX\t-1 2 3 4 5 6 Oak_Log # wall",
                                        "capsule 1.5 2e1 3 4 5 6 2.5 7",
                                        "stamp \"my hut.vox\" 1 2 3 23",
                                        "flatten 1 2 3 4 0.5 dry_grass",
                                        "ground 1 2 3 200",
                                        "flush"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        fuzz_seed(lines[i], strlen(lines[i]));
    }
}

bool fuzz_run(const uint8_t *bytes, size_t size) {
    static stock supplies;
    if (supplies.blocks.count == 0) {
        stock_make(&supplies, &(source){.blocks = karst_default_blocks()});
    }
    const char *line = (const char *)bytes;
    instruction what;
    karst_error error = {0};
    if (!fuzz_accepted(script_parse(line, size, &supplies, &what, &error), &error)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(what.coordinates); i++) {
        assert_true(fabs(what.coordinates[i]) <= KARST_COORDINATE_LIMIT);
    }
    assert_true(what.verb != VERB_STAMP || what.file.text + what.file.length <= line + size);
    if (what.verb <= VERB_GROUND) {
        edit_list list;
        script_make_edits(&what, NULL, &list);
        assert_true(list.edits[0].block < supplies.blocks.count);
    }
    return true;
}

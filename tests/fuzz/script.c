// The scripts of karst edit, from their bytes to edits.
#include "edit/script.h"
#include "edit/lines.h"
#include "fuzz/harness.h"

#include <math.h>

void fuzz_make_seeds(void) {
    static const char *const scripts[] = {
        "set 1 -2 3 stone\nBOX\t0 0 0 9 9 9 Oak_Log\r\n\r\n# A comment\nflush",
        "begin\nsphere 0.5 1e2 -3 4 brick\ncapsule 0 0 0 1 2 3 1.5 lamp\nend\nundo\nredo\n",
        "dig 0 0 0 4\nadd 0 0 0 4 sand\npaint 0 0 0 4 snow\nsmooth 0 0 0 4 0.5\n",
        "\xEF\xBB\xBFground 1 2 3 100 rock\nflatten 0 0 0 4 1 dirt\nstamp \"a b.vox\" 1 2 3 23"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        fuzz_seed(scripts[i], strlen(scripts[i]));
    }
    const uint16_t utf16[] = {0xFEFF, 'e', 'n', 'd', '\r', '\n', '#', 0xD83D, 0xDE00};
    fuzz_seed(utf16, sizeof utf16);
}

static const stock *default_stock(void) {
    static stock supplies;
    if (supplies.blocks.count == 0) {
        stock_make(&supplies, &(source){.blocks = karst_default_blocks()});
    }
    return &supplies;
}

static void check_instruction(const instruction *parsed, const char *line_end) {
    for (size_t i = 0; i < COUNT_OF(parsed->coordinates); i++) {
        assert_true(fabs(parsed->coordinates[i]) <= KARST_COORDINATE_LIMIT);
    }
    assert_true(parsed->verb != VERB_STAMP || parsed->file.text + parsed->file.length <= line_end);
    if (parsed->verb <= VERB_GROUND) {
        edit_list made;
        script_make_edits(parsed, NULL, &made);
        assert_in_range(made.count, 1, COUNT_OF(made.edits));
        assert_true(made.edits[0].block < default_stock()->blocks.count);
    }
}

// From memory of just that size, so that a sanitizer sees any read past it.
static bool parse_line(const char *text, size_t length) {
    char *line = memcpy(test_memory(length + !length), text, length);
    instruction parsed;
    karst_error error = {0};
    const bool is_accepted =
        fuzz_accepted(script_parse(line, length, default_stock(), &parsed, &error), &error);
    if (is_accepted) {
        check_instruction(&parsed, line + length);
    }
    free(line);
    return is_accepted;
}

bool fuzz_run(const uint8_t *bytes, size_t size) {
    static lines script;
    memset(&script, 0, sizeof script);
    script.size = size < sizeof script.bytes ? size : sizeof script.bytes;
    script.has_ended = true;
    memcpy(script.bytes, bytes, script.size);
    bool is_accepted = true;
    karst_result result;
    while ((result = lines_next(&script, NULL)) == KARST_OK) {
        is_accepted &= parse_line(script.text, script.length);
    }
    return is_accepted && result == KARST_DONE;
}

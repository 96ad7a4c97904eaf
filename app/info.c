// karst info: what a file holds.
#include "commands.h"
#include "failure.h"
#include "geometry.h"
#include "output.h"

#include <string.h>

static karst_result check_info(const options *opts, karst_error *error) {
    return opts->source ? KARST_OK : karst_fail(error, WRONG_USAGE, "info needs a SOURCE file");
}

static void print_plainly(json_t *facts) {
    const char *key;
    json_t *value;
    int width = 12;
    json_object_foreach(facts, key, value) {
        width = MAX(width, (int)strlen(key));
    }
    json_object_foreach(facts, key, value) {
        printf("%-*s ", width, key);
        if (json_is_string(value)) {
            fputs(json_string_value(value), stdout);
        } else {
            json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(OUTPUT_DIGITS));
        }
        putchar('\n');
    }
}

static karst_result run_info(const options *opts, const source *terrain, karst_error *error) {
    json_t *facts = json_pack("{sO}", "file", terrain->name);
    if (json_object_update_new(facts, terrain->kind->describe(terrain->state)) != 0) {
        json_decref(facts);
        return out_of_memory(error);
    }
    if (option_given(opts, OPTION_JSON)) {
        TRY(output_json(facts, error));
    } else {
        print_plainly(facts);
        json_decref(facts);
        TRY(output_flush(error));
    }
    return terrain->kind->find_fault ? terrain->kind->find_fault(terrain->state, error) : KARST_OK;
}

const command info_command = {
    .name = "info",
    .arguments = "SOURCE",
    .summary = "say what a file holds",
    .details = "Sizes and positions are in voxels, with Y up. A saved world is checked too.\n",
    .takes = OPTION(ISO) | OPTION(HEIGHT_SCALE) | OPTION(SIZE) | OPTION(JSON),
    .use = SOURCE_TO_DESCRIBE,
    .check = check_info,
    .run = run_info,
};

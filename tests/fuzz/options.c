// The command's options and their values. An input is its arguments, each ended by a zero.
#include "options.h"
#include "fuzz/harness.h"
#include "source/generated.h"

#include <math.h>

enum { ARGUMENT_LIMIT = 32 };

// The command's own would bring every kind of source with it.
const char *generator_name(int row) {
    return row == 0 ? "biomes" : NULL;
}

#define SEED(text) fuzz_seed(text, sizeof(text) - 1)

void fuzz_make_seeds(void) {
    SEED("--size=64x32X16\0--origin\0-1,2,3\0-o\0land.glb\0--bake-light");
    SEED("castle.vox\0--camera=0.5,1e3,-2\0--resolution=640x480\0--quality=low");
    SEED("--generator=biomes\0--seed=4294967295\0--frequency=1e-6\0--terrain=smooth\0--\0-a.png");
}

bool fuzz_run(const uint8_t *bytes, size_t size) {
    char *text = fuzz_text(bytes, size);
    const char *arguments[ARGUMENT_LIMIT + 1] = {"render"};
    int count = 1;
    for (size_t at = 0; at < size && count < ARGUMENT_LIMIT; at += strlen(text + at) + 1) {
        arguments[count++] = text + at;
    }
    options read;
    karst_error error = {0};
    const bool is_accepted = fuzz_accepted(options_read(count, arguments, &read, &error), &error);
    for (const option_value *each = read.values; is_accepted && each < read.values + OPTION_COUNT;
         each++) {
        assert_true(isfinite(each->numbers[0] + each->numbers[1] + each->numbers[2]));
    }
    options_free(&read);
    free(text);
    return is_accepted;
}

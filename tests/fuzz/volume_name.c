// The size and the type of sample in a volume's file name.
#include "fuzz/harness.h"
#include "io/volume/name.h"

void fuzz_make_seeds(void) {
    static const char *const names[] = {"skull_256x256x128_uint8.raw", "1x2/scan-4X5X6.RAW",
                                        "1x2x3x4_99999999999x1x1_float32.raw"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        fuzz_seed(names[i], strlen(names[i]));
    }
}

bool fuzz_run(const uint8_t *bytes, size_t size) {
    char *path = fuzz_text(bytes, size);
    const karst_int3 found = karst_size_in_name(path, size).nearest;
    const char *type = karst_other_type_in_name(path);
    const bool has_size = found.x > 0 && found.y > 0 && found.z > 0;
    assert_true(has_size || (found.x == 0 && found.y == 0 && found.z == 0));
    assert_true(!type || strlen(type) <= strlen(path));
    free(path);
    return has_size;
}

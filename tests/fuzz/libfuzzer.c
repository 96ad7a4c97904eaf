// Runs a harness under libFuzzer, having written its seeds to the working folder's `corpus`.
#include "fuzz/harness.h"

#include <stdio.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

void fuzz_seed(const void *bytes, size_t size) {
    static int count;
    char path[32];
    (void)snprintf(path, sizeof path, "corpus/seed-%d", ++count);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature.
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    setenv("CMOCKA_TEST_ABORT", "1", 1); // Or a failed assertion would exit without its message.
    fuzz_make_seeds();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_run(bytes, size);
    return 0;
}

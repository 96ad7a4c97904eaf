// The karst command: picks a command, runs it, and turns its result into an exit status.
#include "commands.h"
#include "failure.h"
#include "interrupt.h"
#include "names.h"
#include "output.h"
#include "progress.h"
#include "source/generated.h"

#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const command *const commands[] = {&play_command, &render_command, &export_command,
                                          &edit_command, &info_command,   &bench_command,
                                          NULL};

static const char *command_name(int row) {
    return commands[row] ? commands[row]->name : NULL;
}

static void print_overview(void) {
    puts("Karst: voxel terrain to play in, picture and export.\n\nUsage:");
    for (const command *const *each = commands; *each; each++) {
        printf("  karst %-6s %-31s %s\n", (*each)->name, (*each)->arguments, (*each)->summary);
    }
    printf(
        "\nSOURCE is a %s file: a MagicaVoxel scene, a heightmap, an 8-bit\n"
        "volume or a saved world. Without one, terrain is generated.\n"
        "'karst COMMAND --help' lists a command's options; 'karst --version' gives the version.\n"
        "KARST_SIMD=baseline|avx2|avx512 caps the instruction set.\n\n"
        "Examples:\n"
        "  karst play --seed 7 --save my.karst\n"
        "  echo 'box 0 90 0 9 99 9 brick' | karst edit my.karst\n"
        "  karst play --terrain smooth --generator ridged --size 192x64x192\n"
        "  karst render castle.vox -o castle.png\n"
        "  karst export skull_256x256x256_uint8.raw --iso 40 -o skull.ply\n"
        "  karst export --size 256x128x256 -o land.glb\n",
        names_list(source_extension).text);
}

static karst_result print_help(const command *chosen, karst_error *error) {
    char usage[128];
    snprintf(usage, sizeof usage, "%s %s [OPTION...]\n", chosen->name, chosen->arguments);
    TRY(options_print_help(usage, chosen->takes | OPTION(HELP), error));
    printf("\n%s", chosen->details);
    return KARST_OK;
}

static karst_result run_command(const command *chosen, const options *opts, karst_error *error) {
    if (option_given(opts, OPTION_HELP)) {
        return print_help(chosen, error);
    }
    TRY(options_refuse(opts, ~chosen->takes, chosen->name, error));
    TRY(chosen->check(opts, error));
    source terrain;
    progress line = progress_begin_reading();
    const karst_result opened = source_open(opts, chosen->use, &terrain, error);
    progress_end(&line);
    TRY(opened);
    const karst_result result = chosen->run(opts, &terrain, error);
    if (result >= 0) { // A failure has the only line.
        generated_warn_if_buried(opts, &terrain);
    }
    source_close(&terrain);
    if (result == INTERRUPTED) { // Only now that its file is closed.
        interrupt_allow();
    }
    return result;
}

static karst_result run(int argc, const char **argv, karst_error *error) {
    if (argc < 2) {
        return karst_fail(error, WRONG_USAGE, "give a command: %s", names_list(command_name).text);
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_overview();
        return KARST_OK;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("karst " KARST_VERSION);
        return KARST_OK;
    }
    const int row = names_find(command_name, argv[1]);
    if (row < 0) {
        return karst_fail(error, WRONG_USAGE, "the first argument must be %s, not '%s'",
                          names_list(command_name).text, argv[1]);
    }
    options opts;
    karst_result result = options_read(argc - 1, argv + 1, &opts, error);
    if (result >= 0) {
        result = run_command(commands[row], &opts, error);
    }
    options_free(&opts);
    return result;
}

static void report(karst_result result, const karst_error *error) {
    fprintf(stderr, "karst: %s%s\n", error->message,
            result == WRONG_USAGE ? " (see 'karst --help')" : "");
}

// A file opened while a standard stream is closed would take its number, and all that is printed.
// Opened for reading, the stand-ins still fail every write.
static void reserve_standard_streams(void) {
    int spare;
    do {
        spare = open("/dev/null", O_RDONLY);
    } while (spare >= 0 && spare <= STDERR_FILENO);
    close(spare);
}

// Meshes of megabytes come and go. Left to itself, malloc gives each back to the system, and the
// next then pays for touching fresh pages.
static void keep_freed_memory(void) {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

int main(int argc, char **argv) {
    reserve_standard_streams();
    keep_freed_memory();
    // A write to a closed pipe, or past a limit on file size, then fails like any other.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    karst_error error = {0};
    karst_result result = run(argc, (const char **)argv, &error);
    if (result >= 0) {
        result = output_flush(&error);
    }
    if (result >= 0) {
        return 0;
    }
    report(result, &error);
    return result == WRONG_USAGE ? 2 : 1;
}

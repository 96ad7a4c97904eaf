// karst-files: the karst command on files large and small, each beside the least it could cost.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for wait4.

#include "bench/measure.h"
#include "check.h"
#include "floors.h"
#include "inputs.h"

#include <math.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ROUNDS = 9, ROUND_SECONDS = 1 }; // A row takes no new round after so long.

enum { INFO, SAVE, RENDER, BLOCKS_GLB, SMOOTH_GLB, BLOCKS_OBJ, SMOOTH_OBJ, BLOCKS_PLY, SMOOTH_PLY };

typedef struct job {
    const char *name;
    const char *command, *options;
    const char *output; // NULL if there is none.
    bool has_threads;
} job;

static const job jobs[] = {
    [INFO] = {"info", "info", "", NULL, false},
    [SAVE] = {"save", "edit", "--save", "out.karst", false},
    [RENDER] = {"render", "render", "--resolution 320x180 -o", "out.png", true},
    [BLOCKS_GLB] = {"blocks.glb", "export", "--terrain blocks -o", "out.glb", true},
    [SMOOTH_GLB] = {"smooth.glb", "export", "--terrain smooth -o", "out.glb", true},
    [BLOCKS_OBJ] = {"blocks.obj", "export", "--terrain blocks -o", "out.obj", true},
    [SMOOTH_OBJ] = {"smooth.obj", "export", "--terrain smooth -o", "out.obj", true},
    [BLOCKS_PLY] = {"blocks.ply", "export", "--terrain blocks -o", "out.ply", true},
    [SMOOTH_PLY] = {"smooth.ply", "export", "--terrain smooth -o", "out.ply", true},
};

typedef struct input {
    const char *name;
    input_writer *write;
    int32_t side;
    int first_job, last_job;
} input;

// Where there are two of a kind, the second has ten times the voxels or pixels.
static const input inputs[] = {
    {"four-voxels.vox", write_square, 2, INFO, BLOCKS_GLB},
    {"scene-633.vox", write_scene, 633, INFO, BLOCKS_GLB},
    {"scene-2000.vox", write_scene, 2000, INFO, BLOCKS_GLB},
    {"heights-1295.png", write_heightmap, 1295, INFO, SMOOTH_PLY},
    {"heights-4096.png", write_heightmap, 4096, INFO, SMOOTH_GLB},
    {"clouds-238x238x238.raw", write_clouds, 238, INFO, SMOOTH_GLB},
    {"clouds-512x512x512.raw", write_clouds, 512, INFO, SMOOTH_GLB},
    {"white-100x100x100.raw", write_white_noise, 100, INFO, SMOOTH_GLB},
    {"white-215x215x215.raw", write_white_noise, 215, BLOCKS_GLB, SMOOTH_GLB},
};

typedef struct cost {
    double seconds, cpu_seconds;
    double peak_bytes, output_bytes;
} cost;

static double size_of(const char *path) {
    struct stat status;
    check(stat(path, &status) == 0, "find a file");
    return (double)status.st_size;
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static cost run(const job *work, const char *path, int threads) {
    char line[256], threads_option[32];
    snprintf(threads_option, sizeof threads_option, "--threads %d", threads);
    snprintf(
        line, sizeof line, "LP_NUM_THREADS=%d exec \"$0\" %s %s %s %s %s </dev/null >/dev/null",
        threads - 1 ? threads : 0, work->command, path, work->has_threads ? threads_option : "",
        work->options, work->output ? work->output : "");
    const double start = bench_nanoseconds(CLOCK_MONOTONIC);
    const pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", line, KARST_COMMAND, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    int status;
    struct rusage usage;
    check(child > 0 && wait4(child, &status, 0, &usage) == child && status == 0, line);
    cost spent = {.seconds = (bench_nanoseconds(CLOCK_MONOTONIC) - start) / 1e9,
                  .cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                  .peak_bytes = 1024 * (double)usage.ru_maxrss};
    if (work->output) {
        spent.output_bytes = size_of(work->output);
        unlink(work->output);
    }
    return spent;
}

static cost quicker(cost a, cost b) {
    return a.seconds < b.seconds ? a : b;
}

static void print_row(const job *work, const char *path) {
    cost one = {.seconds = INFINITY}, two = one;
    double floor = INFINITY;
    const double end = bench_nanoseconds(CLOCK_MONOTONIC) + ROUND_SECONDS * 1e9;
    for (int round = 0; round < MOST_ROUNDS && bench_nanoseconds(CLOCK_MONOTONIC) < end; round++) {
        one = quicker(one, run(work, path, 1));
        two = work->has_threads ? quicker(two, run(work, path, 2)) : one;
        floor = fmin(floor,
                     seconds_to_read(path) + seconds_to_write("plain", (uint64_t)one.output_bytes));
    }
    printf("%-22s %-10s %7.1f %7.1f %7.0f %8.1f %8.1f %8.1f", path, work->name, size_of(path) / 1e6,
           one.output_bytes / 1e6, two.peak_bytes / 1e6, floor * 1e3, one.cpu_seconds * 1e3,
           one.seconds * 1e3);
    if (work->has_threads) {
        printf(" %9.1f %5.2f", two.seconds * 1e3, one.seconds / two.seconds);
    }
    putchar('\n');
    fflush(stdout);
}

static void write_if_missing(const input *subject) {
    if (access(subject->name, R_OK) != 0) {
        FILE *file = fopen("unfinished", "wb");
        check(file, "create an input");
        subject->write(file, subject->side);
        check(!ferror(file) && fclose(file) == 0 && rename("unfinished", subject->name) == 0,
              "write an input");
    }
}

static bool is_chosen(const input *subject, const job *work, char **words) {
    while (*words && (strstr(subject->name, *words) || strstr(work->name, *words))) {
        words++;
    }
    return !*words;
}

int main(int argc, char **argv) {
    if (argc < 2 || *argv[1] == '-') {
        fputs("Usage: karst-files FOLDER [WORD...]\n"
              "Keeps its inputs in FOLDER, and runs the rows whose names have every WORD.\n",
              stderr);
        return 2;
    }
    mkdir(argv[1], 0777);
    check(chdir(argv[1]) == 0, "enter the folder");
    printf("%-22s %-10s %7s %7s %7s %8s %8s %8s %9s %5s\n", "input", "job", "MB in", "MB out",
           "peak MB", "floor ms", "CPU ms", "1 thread", "2 threads", "gain");
    for (const input *each = inputs; each < inputs + sizeof inputs / sizeof *inputs; each++) {
        for (const job *work = &jobs[each->first_job]; work <= &jobs[each->last_job]; work++) {
            if (is_chosen(each, work, argv + 2)) {
                write_if_missing(each);
                print_row(work, each->name);
            }
        }
    }
    return EXIT_SUCCESS;
}

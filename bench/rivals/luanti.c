// Luanti's server. On request it makes an input's edits, or generates a box of its own world.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "rivals.h"

#include <fcntl.h>
#include <ftw.h>
#include <netinet/in.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// Debian's program itself. The script on the PATH would use the system's settings and log.
static char server[] = "/usr/lib/minetest/minetestserver";

// It listens to this machine alone. The game needs the standard streams, which security hides.
#define SHARED_SETTINGS                                                                            \
    "bind_address = 127.0.0.1\n"                                                                   \
    "ipv6_server = false\n"                                                                        \
    "server_announce = false\n"                                                                    \
    "secure.enable_security = false\n"

// Nothing is saved and no liquid flows, so that the time is the generator's.
static const char v7_settings[] = SHARED_SETTINGS "mg_name = v7\n"
                                                  "fixed_map_seed = 1\n"
                                                  "num_emerge_threads = 1\n"
                                                  "server_map_save_interval = 100000\n"
                                                  "server_unload_unused_data_timeout = 100000\n"
                                                  "liquid_update = 100000\n";

// For each line that it reads, it generates 4x3x4 of its chunks and prints the CPU seconds.
static const char v7_mod[] =
    "local low, high = vector.new(-192, -112, -192), vector.new(127, 127, 127)\n"
    "local function serve()\n"
    "  core.delete_area(low:subtract(16), high:add(16))\n"
    "  if not io.read() then return core.request_shutdown() end\n"
    "  local start = os.clock()\n"
    "  core.emerge_area(low, high, function(_, _, waiting)\n"
    "    if waiting > 0 then return end\n"
    "    io.stdout:write(os.clock() - start, ' 0\\n')\n"
    "    io.stdout:flush()\n"
    "    core.after(0, serve)\n"
    "  end)\n"
    "end\n"
    "core.after(0, serve)\n";

// Follows the definitions of `size`, `glow` and `edits`. For each line that it reads, it makes a
// pass and prints its CPU seconds and, if asked, the sum that Karst's row checks.
static const char game[] =
    "core.register_node('bench:stone', {})\n"
    "core.register_node('bench:torch', {light_source = glow})\n"
    "local function light_through(at)\n"
    "  local sum = 0\n"
    "  for step = -14, 14 do\n"
    "    for _, by in ipairs{vector.new(step, 0, 0), vector.new(0, step, 0),\n"
    "                        vector.new(0, 0, step)} do\n"
    "      sum = sum + core.get_node_light(at + by, 0.5)\n"
    "    end\n"
    "  end\n"
    "  return sum\n"
    "end\n"
    "local function serve(_, _, waiting)\n"
    "  if waiting > 0 then return end\n"
    "  local blocks = io.open(core.get_worldpath() .. '/blocks', 'rb'):read('*a')\n"
    "  local map, nodes = VoxelManip(vector.zero(), size:subtract(1)), {}\n"
    "  local stone = core.get_content_id('bench:stone')\n"
    "  for z = 0, size.z - 1 do for y = 0, size.y - 1 do for x = 1, size.x do\n"
    "    local is_air = blocks:byte((y * size.z + z) * size.x + x) == 0\n"
    "    nodes[(z * size.y + y) * size.x + x] = is_air and core.CONTENT_AIR or stone\n"
    "  end end end\n"
    "  map:set_data(nodes)\n"
    "  map:write_to_map(true)\n"
    "  blocks, map, nodes = nil\n"
    "  collectgarbage()\n"
    "  for request in io.lines() do\n"
    "    local sum, start = 0, os.clock()\n"
    "    for _, edit in ipairs(edits) do\n"
    "      core.swap_node(edit[1], edit[2])\n"
    "      if request == 'check' then sum = sum + light_through(edit[1]) end\n"
    "    end\n"
    "    io.stdout:write(os.clock() - start, ' ', sum, '\\n')\n"
    "    io.stdout:flush()\n"
    "  end\n"
    "  core.request_shutdown()\n"
    "end\n"
    "core.after(0, core.emerge_area, vector.zero(), size:subtract(1), serve)\n";

enum { PATH_SIZE = 128 };

typedef struct luanti_state {
    char folder[PATH_SIZE / 2];
    pid_t process;
    FILE *link; // Its standard input and output.
} luanti_state;

bool luanti_is_installed(void) {
    return access(server, X_OK) == 0;
}

static char *path_of(const luanti_state *state, const char *name, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/%s", state->folder, name);
    return path;
}

static bool write_file(const luanti_state *state, const char *name, const void *data, size_t size) {
    char path[PATH_SIZE];
    FILE *file = fopen(path_of(state, name, path), "wb");
    if (!file) {
        return false;
    }
    const bool is_written = fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && is_written;
}

static bool write_game(const luanti_state *state, const bench_input *input) {
    char path[PATH_SIZE];
    FILE *file = fopen(path_of(state, "game/mods/bench/init.lua", path), "w");
    if (!file) {
        return false;
    }
    fprintf(file, "local size, glow = vector.new(%d, %d, %d), %u\nlocal edits = {\n",
            BENCH_EDIT_WIDTH, BENCH_EDIT_HEIGHT, BENCH_EDIT_WIDTH,
            karst_glow_level(BENCH_TORCH_GLOW, KARST_RED));
    for (size_t i = 0; i < input->count; i++) {
        const bench_edit edit = input->edits->list[i];
        const char *solid = edit.block == BENCH_TORCH ? "bench:torch" : "bench:stone";
        fprintf(file, "{vector.new(%d, %d, %d), {name = '%s'}},\n", edit.voxel.x, edit.voxel.y,
                edit.voxel.z, edit.block == KARST_AIR ? "air" : solid);
    }
    fprintf(file, "}\n%s", game);
    return fclose(file) == 0;
}

// The folder is a world with its own game inside, kept in memory once loaded.
static bool write_world(const luanti_state *state, const bench_input *input) {
    static const char world[] = "gameid = bench\nbackend = dummy\n", title[] = "title = bench\n";
    static const char settings[] = SHARED_SETTINGS "mg_name = singlenode\n";
    static const char mod[] = "name = bench\n";
    char path[PATH_SIZE];
    return mkdir(path_of(state, "game", path), S_IRWXU) == 0 &&
           mkdir(path_of(state, "game/mods", path), S_IRWXU) == 0 &&
           mkdir(path_of(state, "game/mods/bench", path), S_IRWXU) == 0 &&
           write_file(state, "settings", settings, sizeof settings - 1) &&
           write_file(state, "world.mt", world, sizeof world - 1) &&
           write_file(state, "game/game.conf", title, sizeof title - 1) &&
           write_file(state, "game/mods/bench/mod.conf", mod, sizeof mod - 1) &&
           write_file(state, "blocks", input->edits->blocks, sizeof input->edits->blocks) &&
           write_game(state, input);
}

// A world of the packaged Minetest Game, which brings the biomes, ores and trees.
static bool write_v7_world(const luanti_state *state, const bench_input *input) {
    (void)input;
    static const char world[] = "gameid = minetest\nbackend = dummy\n";
    char path[PATH_SIZE];
    return mkdir(path_of(state, "worldmods", path), S_IRWXU) == 0 &&
           mkdir(path_of(state, "worldmods/bench", path), S_IRWXU) == 0 &&
           write_file(state, "settings", v7_settings, sizeof v7_settings - 1) &&
           write_file(state, "world.mt", world, sizeof world - 1) &&
           write_file(state, "worldmods/bench/init.lua", v7_mod, sizeof v7_mod - 1);
}

// The server insists on a port, and would take its usual one. 0 if none is free.
static uint16_t free_port(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int probe = socket(AF_INET, SOCK_DGRAM, 0);
    if (probe >= 0) {
        if (bind(probe, (struct sockaddr *)&address, size) == 0) {
            getsockname(probe, (struct sockaddr *)&address, &size);
        }
        close(probe);
    }
    return ntohs(address.sin_port);
}

static bool start_server(luanti_state *state) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return false;
    }
    char config[PATH_SIZE], home[PATH_SIZE], port[PATH_SIZE];
    snprintf(port, sizeof port, "%u", free_port());
    snprintf(home, sizeof home, "HOME=%s", state->folder);
    char *arguments[] = {server,
                         (char[]){"--quiet"},
                         (char[]){"--port"},
                         port,
                         (char[]){"--world"},
                         state->folder,
                         (char[]){"--config"},
                         path_of(state, "settings", config),
                         NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t process;
    if (posix_spawn(&process, server, &actions, NULL, arguments, (char *[]){home, NULL}) == 0) {
        state->process = process;
    }
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    state->link = fdopen(ends[0], "r");
    return state->process && state->link;
}

static karst_result launch(bench_trial *trial,
                           bool (*write)(const luanti_state *, const bench_input *),
                           karst_error *error) {
    luanti_state *state = trial->state;
    *state = (luanti_state){.folder = P_tmpdir "/karst-luanti-XXXXXX"};
    if (!mkdtemp(state->folder)) {
        state->folder[0] = '\0';
    } else if (write(state, trial->input) && start_server(state)) {
        return KARST_OK;
    }
    return karst_fail(error, KARST_ERROR_SYSTEM, "cannot start %s in a temporary folder", server);
}

static karst_result prepare(bench_trial *trial, karst_error *error) {
    return launch(trial, write_world, error);
}

static karst_result prepare_v7(bench_trial *trial, karst_error *error) {
    return launch(trial, write_v7_world, error);
}

static karst_result run(bench_trial *trial, karst_error *error) {
    const luanti_state *state = trial->state;
    const char *request = trial->checking ? "check\n" : "timed\n";
    char answer[PATH_SIZE], *rest;
    if (send(fileno(state->link), request, sizeof "check", MSG_NOSIGNAL) < 0 ||
        !fgets(answer, sizeof answer, state->link)) {
        return karst_fail(error, KARST_ERROR_SYSTEM, "%s stopped", server);
    }
    trial->own_nanoseconds = strtod(answer, &rest) * 1e9;
    if (rest == answer) {
        return karst_fail(error, KARST_ERROR_FORMAT, "%s said \"%s\"", server, answer);
    }
    trial->check += strtoull(rest, NULL, 10);
    trial->produced = trial->input->count;
    return KARST_OK;
}

static karst_result run_v7(bench_trial *trial, karst_error *error) {
    const karst_result result = run(trial, error);
    trial->produced = bench_volume((karst_int3){320, 240, 320});
    return result;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void release(bench_trial *trial) {
    enum { OPEN_FOLDERS = 8 };
    const luanti_state *state = trial->state;
    if (state->process) {
        kill(state->process, SIGKILL);
        waitpid(state->process, NULL, 0);
    }
    if (state->link) {
        fclose(state->link);
    }
    if (state->folder[0]) {
        nftw(state->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
}

const bench_method rival_luanti = {"edits", sizeof(luanti_state), prepare, run, release};
const bench_method rival_luanti_v7 = {"voxels", sizeof(luanti_state), prepare_v7, run_v7, release};

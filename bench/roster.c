#include "roster.h"

#include "rivals/rivals.h"

#include <dlfcn.h>

static bool append(roster *list, const bench_rival *rivals) {
    for (; rivals->name && list->count < ROSTER_LIMIT; rivals++) {
        list->rivals[list->count++] = *rivals;
    }
    return !rivals->name;
}

roster roster_built_in(void) {
    static const bench_rival rivals[] = {
        {"stb-voxel", "mesh.blocks.plain", &rival_stb_voxel},
        {"append", "mesh.smooth.gpu", &rival_append},
        {"queue", "light.sun", &rival_queue},
        {"queue-alone", "light.sun", &rival_queue_alone},
        {"queue", "light.lamps", &rival_queue_lamps},
        {"stb-perlin", "noise.2d", &rival_stb_perlin},
        {"stb-perlin", "noise.3d", &rival_stb_perlin},
        {"stb-perlin", "noise.point", &rival_stb_perlin},
        {0},
    };
    static const bench_rival luanti[] = {
        {"luanti", "edit.lamp", &rival_luanti},
        {"luanti", "edit.skylight", &rival_luanti},
        {0},
    };
    roster list = {0};
    append(&list, rivals);
    if (luanti_is_installed()) {
        append(&list, luanti);
        list.inputs[list.count] = "biomes";
        list.rivals[list.count++] = (bench_rival){"luanti-v7", "world.stream", &rival_luanti_v7};
    }
    return list;
}

karst_result roster_load(roster *list, const char *path, karst_error *error) {
    void *library = dlopen(path, RTLD_NOW);
    bench_plugin (*describe)(void) = library ? dlsym(library, "karst_bench_plugin") : NULL;
    if (!describe) {
        return karst_fail(error, KARST_ERROR_SYSTEM, "%s", dlerror());
    }
    const bench_plugin plugin = describe();
    if (plugin.layout != BENCH_LAYOUT) {
        return karst_fail(error, KARST_ERROR_FORMAT, "%s: built for other headers", path);
    }
    if (!append(list, plugin.rivals)) {
        return karst_fail(error, KARST_ERROR_LIMIT, "%s: more than %d rivals", path, ROSTER_LIMIT);
    }
    return KARST_OK;
}

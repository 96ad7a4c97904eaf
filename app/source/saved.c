#include "source/saved.h"

#include "failure.h"
#include "geometry.h"
#include "interrupt.h"
#include "karst/palette.h"
#include "names.h"
#include "paths.h"
#include "source/agreement.h"
#include "source/files.h"
#include "source/saved_info.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CROP_OPTIONS (OPTION(SIZE) | OPTION(ORIGIN))

struct saved_world {
    karst_save *file;
    const char *path;
    bool is_provisional;
    karst_save_report report; // If it was opened to be described.
};

static const char *save_extension(int row) {
    return row == 0 ? SAVE_EXTENSION : NULL;
}

bool saved_is_source(const options *opts) {
    return opts->source && names_find_extension(save_extension, opts->source) >= 0;
}

const char *saved_path(const options *opts) {
    return option_given(opts, OPTION_SAVE) ? opts->values[OPTION_SAVE].text
           : saved_is_source(opts)         ? opts->source
                                           : NULL;
}

karst_result saved_check_options(const options *opts, karst_error *error) {
    const char *path = saved_path(opts);
    if (path && names_find_extension(save_extension, path) < 0) {
        return karst_fail(error, WRONG_USAGE, "%s: --save must end in " SAVE_EXTENSION, path);
    }
    return KARST_OK;
}

void saved_keep(saved_world *saved) {
    saved->is_provisional = false;
}

bool saved_is_kept(const saved_world *saved) {
    return !saved->is_provisional;
}

static karst_result open_file(const char *path, karst_save_access access,
                              const karst_palette *palette, karst_world_desc *world,
                              karst_save **file, karst_error *error) {
    karst_save_desc desc = karst_save_defaults();
    desc.access = access;
    desc.palette = palette;
    return karst_save_open(path, &desc, world, file, error);
}

karst_result saved_write_copy(karst_world *world, const karst_palette *palette, const char *path,
                              karst_error *error) {
    karst_save_desc desc = karst_save_defaults();
    desc.palette = palette;
    return karst_save_copy(world, path, &desc, error);
}

static const karst_save_info *info_of(const source *terrain) {
    return karst_save_get_info(terrain->saved->file);
}

// Fills in the source from the file that has just been opened with `world`, which may be NULL.
static karst_result adopt(source *out, const karst_world_desc *world, karst_error *error) {
    if (world) {
        saved_take_terrain(info_of(out), out);
        out->generator = world->generator;
        out->store = world->store;
    }
    return source_set_name(out, out->saved->path, error);
}

// Puts a file in the place of any that the source had open. `world` is as for karst_save_open.
static karst_result attach(source *out, const char *path, karst_save_access access,
                           karst_world_desc *world, karst_error *error) {
    karst_save_close(out->saved->file);
    out->saved->path = path;
    TRY(open_file(path, access, NULL, world, &out->saved->file, error));
    return adopt(out, world, error);
}

// A palette colours a picture or a mesh as asked, but one world does not get two.
static karst_result take_palette(const options *opts, source_use use, source *out,
                                 karst_error *error) {
    const char *path = opts->values[OPTION_PALETTE].text;
    if (!path) {
        return KARST_OK;
    }
    TRY(karst_palette_load(path, NULL, &out->palette, error));
    if (use == SOURCE_TO_CHANGE &&
        memcmp(&out->palette, &info_of(out)->palette, sizeof out->palette) != 0) {
        return karst_fail(error, KARST_ERROR_ARGUMENT,
                          "%s: --palette %s contradicts the save, which has other colours",
                          source_name(out), path);
    }
    return KARST_OK;
}

static karst_result open_existing(const options *opts, const char *path, karst_save_access access,
                                  source_use use, source *out, karst_error *error) {
    karst_world_desc world = karst_world_defaults();
    TRY(attach(out, path, access, &world, error));
    const option_set compared = SOURCE_OPTIONS & ~(use == SOURCE_TO_READ ? CROP_OPTIONS : 0);
    TRY(agreement_check(opts, compared, out, info_of(out), error));
    return take_palette(opts, use, out, error);
}

static karst_result crop(const options *opts, source *out, karst_error *error) {
    karst_box wanted = {karst_voxel_at(option_vec3(opts, OPTION_ORIGIN)), out->map.max};
    if (option_given(opts, OPTION_SIZE)) {
        TRY(source_box_of_size(opts, &wanted, error));
    } else if (!out->finite) {
        return options_refuse(opts, OPTION(ORIGIN), "endless terrain: give --size too", error);
    }
    const karst_box map = out->map;
    out->map = box_intersection(map, wanted);
    out->subject = box_intersection(out->subject, out->map);
    out->finite = true;
    if (box_is_empty(out->map)) {
        return karst_fail(error, KARST_ERROR_ARGUMENT, "%s: the crop lies outside the map, %s",
                          source_name(out), words_for_box(map).text);
    }
    return KARST_OK;
}

static karst_result open_copy(const options *opts, const char *path, source *out,
                              karst_error *error) {
    if (file_exists(path)) {
        return karst_fail(error, KARST_ERROR_SYSTEM,
                          "%s: it exists, so %s is not copied over it; to carry on in it, give it "
                          "as the SOURCE",
                          path, opts->source);
    }
    TRY(open_existing(opts, opts->source, KARST_SAVE_READ, SOURCE_TO_CHANGE, out, error));
    karst_world *world;
    TRY(source_create_bare_world(out, &world, error));
    interrupt_defer();
    const karst_result result = saved_write_copy(world, &out->palette, path, error);
    interrupt_allow();
    source_report_damage(out, world);
    karst_world_destroy(world);
    TRY(result);
    karst_world_desc copy = karst_world_defaults();
    TRY(attach(out, path, KARST_SAVE_OPEN, &copy, error));
    out->saved->is_provisional = true; // No sooner: another writer may have taken it first.
    return KARST_OK;
}

// A new save reads its terrain back from its file, so a first run sees what later ones will.
static karst_result create_from(const source *original, const char *path, source *out,
                                karst_error *error) {
    stock supplies;
    stock_make(&supplies, original);
    karst_world_desc world = source_describe_world(original);
    world.blocks = &supplies.blocks;
    world.map = file_map_for_building(original);
    interrupt_defer();
    const karst_result result =
        open_file(path, KARST_SAVE_CREATE, &supplies.palette, &world, &out->saved->file, error);
    interrupt_allow();
    TRY(result);
    out->saved->path = path;
    out->saved->is_provisional = true;
    return adopt(out, &world, error);
}

static karst_result open_new(const options *opts, const char *path, source *out,
                             karst_error *error) {
    source original;
    TRY(source_open_unsaved(opts, &original, error));
    const karst_result result = create_from(&original, path, out, error);
    source_close(&original);
    return result;
}

// Has the library compare the SOURCE, read with these options, with the terrain in the file.
static karst_result compare_source(const options *opts, source *out, karst_error *error) {
    source original;
    TRY(source_open_unsaved(opts, &original, error));
    const karst_block_table blocks = *out->blocks;
    karst_world_desc world = source_describe_world(out);
    world.blocks = &blocks;
    world.generator = original.generator;
    const char *path = out->saved->path;
    const karst_result result = attach(out, path, KARST_SAVE_OPEN_OR_CREATE, &world, error);
    source_close(&original);
    if (result == KARST_ERROR_ARGUMENT) {
        karst_fail(error, result, "%s; it was not made from %s", error->message, opts->source);
    }
    return result;
}

// So that the command line that made a world opens it again, with or without its options.
static karst_result open_made_from_source(const options *opts, const char *path, source *out,
                                          karst_error *error) {
    TRY(open_existing(opts, path, KARST_SAVE_OPEN, SOURCE_TO_CHANGE, out, error));
    const karst_save_info *info = info_of(out);
    const source_kind *kind = info->model       ? &vox_source
                              : info->heightmap ? &heightmap_source
                              : info->volume    ? &volume_source
                                                : NULL;
    if (!kind || kind != source_kind_of(opts->source)) {
        return karst_fail(error, KARST_ERROR_ARGUMENT, "%s: it was made from %s, not from %s", path,
                          kind ? kind->noun : info->generator_name, opts->source);
    }
    options held = options_of_save(out, info);
    held.source = opts->source;
    held.given &= kind->takes & ~(info->volume ? 0 : OPTION(ISO));
    karst_result result = compare_source(&held, out, error);
    if (result < 0 && kind == &heightmap_source && !option_given(opts, OPTION_HEIGHT_SCALE)) {
        // A scale that was chosen may have another floor than the same one given.
        held.given &= ~OPTION(HEIGHT_SCALE);
        TRY(open_existing(opts, path, KARST_SAVE_OPEN, SOURCE_TO_CHANGE, out, error));
        result = compare_source(&held, out, error);
    }
    return result;
}

static karst_result open_to_change(const options *opts, source *out, karst_error *error) {
    const char *path = saved_path(opts);
    if (saved_is_source(opts) && path != opts->source && !same_file(path, opts->source)) {
        return open_copy(opts, path, out, error);
    }
    if (!saved_is_source(opts) && !file_exists(path)) {
        return open_new(opts, path, out, error);
    }
    if (!saved_is_source(opts) && opts->source) {
        return open_made_from_source(opts, path, out, error);
    }
    return open_existing(opts, path, KARST_SAVE_OPEN, SOURCE_TO_CHANGE, out, error);
}

karst_result saved_open(const options *opts, source_use use, source *out, karst_error *error) {
    *out = (source){.kind = &saved_source};
    out->state = out->saved = calloc(1, sizeof *out->saved);
    if (!out->saved) {
        return out_of_memory(error);
    }
    if (use == SOURCE_TO_CHANGE) {
        return open_to_change(opts, out, error);
    }
    if (use == SOURCE_TO_DESCRIBE) {
        TRY(options_refuse(opts, SOURCE_OPTIONS, saved_source.noun, error));
        TRY(attach(out, opts->source, KARST_SAVE_READ, NULL, error));
        return karst_save_check(out->saved->file, &out->saved->report, error);
    }
    TRY(open_existing(opts, opts->source, KARST_SAVE_READ, use, out, error));
    return opts->given & CROP_OPTIONS ? crop(opts, out, error) : KARST_OK;
}

static void close_saved(void *state) {
    saved_world *saved = state;
    if (saved->is_provisional) {
        unlink(saved->path); // While it is still locked against any other writer.
    }
    karst_save_close(saved->file);
    free(saved);
}

static json_t *describe_saved(const void *state) {
    const saved_world *saved = state;
    return saved_facts(karst_save_get_info(saved->file), &saved->report);
}

static karst_result find_fault(const void *state, karst_error *error) {
    const saved_world *saved = state;
    const karst_error *fault = &saved->report.first_fault;
    return fault->code < 0 ? karst_fail(error, fault->code, "%s", fault->message) : KARST_OK;
}

const source_kind saved_source = {
    .extension = SAVE_EXTENSION,
    .noun = "a saved world",
    .close = close_saved,
    .describe = describe_saved,
    .find_fault = find_fault,
};

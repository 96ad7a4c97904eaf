#include "source/agreement.h"

#include "failure.h"
#include "geometry.h"
#include "karst/vox.h"
#include "names.h"
#include "source/generated.h"

#include <string.h>

static void set_triple(options *opts, option_id id, karst_int3 v) {
    option_set_number(opts, id, v.x);
    opts->values[id].numbers[1] = v.y;
    opts->values[id].numbers[2] = v.z;
}

static void set_choice(options *opts, option_id id, int choice) {
    option_set_number(opts, id, 0);
    opts->values[id].choice = choice;
}

static void set_generator(options *opts, const source *terrain, const karst_save_info *info) {
    const karst_terrain_desc *desc = info->terrain;
    set_choice(opts, OPTION_GENERATOR, names_find(generator_name, info->generator_name));
    option_set_number(opts, OPTION_SEED, desc->seed);
    option_set_number(opts, OPTION_BASE_HEIGHT, desc->base_height);
    option_set_number(opts, OPTION_AMPLITUDE, desc->amplitude);
    option_set_number(opts, OPTION_FREQUENCY, desc->frequency);
    option_set_number(opts, OPTION_OCTAVES, desc->octaves);
    if (terrain->finite) {
        set_triple(opts, OPTION_SIZE, box_size(info->map));
        set_triple(opts, OPTION_ORIGIN, info->map.min);
    }
}

options options_of_save(const source *terrain, const karst_save_info *info) {
    options opts = {0};
    set_choice(&opts, OPTION_TERRAIN,
               terrain->layer == KARST_LAYER_GROUND ? TERRAIN_SMOOTH : TERRAIN_BLOCKS);
    option_set_number(&opts, OPTION_ISO, info->volume ? UINT8_MAX - info->iso : info->iso);
    if (info->terrain) {
        set_generator(&opts, terrain, info);
    } else if (info->volume) { // Its subject is only its solid part.
        set_triple(&opts, OPTION_SIZE, karst_volume_get_info(info->volume)->map.max);
        set_triple(&opts, OPTION_ORIGIN, info->offset);
    } else {
        set_triple(&opts, OPTION_ORIGIN, terrain->subject.min);
    }
    if (info->heightmap) {
        option_set_number(&opts, OPTION_HEIGHT_SCALE,
                          karst_heightmap_get_info(info->heightmap)->scale);
    }
    return opts;
}

static bool same_model(const karst_model *a, const karst_model *b) {
    const karst_model_info *first = karst_model_get_info(a), *second = karst_model_get_info(b);
    const karst_box box = first->bounds;
    bool same = memcmp(&box, &second->bounds, sizeof box) == 0;
    for (int32_t y = box.min.y; same && y < box.max.y; y++) {
        for (int32_t z = box.min.z; z < box.max.z; z++) {
            for (int32_t x = box.min.x; x < box.max.x; x++) {
                const karst_block block = karst_model_get_block(a, (karst_int3){x, y, z});
                same &=
                    block == karst_model_get_block(b, (karst_int3){x, y, z}) &&
                    (!block || memcmp(&first->palette.colours[block],
                                      &second->palette.colours[block], sizeof(karst_rgba)) == 0);
            }
        }
    }
    return same;
}

static karst_result check_structure(const char *path, const source *terrain, karst_error *error) {
    karst_model *model;
    TRY(karst_vox_load(path, NULL, &model, NULL, error));
    const karst_structure_table *table = &terrain->biomes->structures;
    bool has_any = false, has_it = false;
    for (uint32_t i = 0; i < table->count; i++) {
        const karst_model *held = table->entries[i].model;
        has_any |= held != NULL;
        has_it |= held && same_model(held, model);
    }
    karst_model_destroy(model);
    return has_it ? KARST_OK
                  : karst_fail(error, KARST_ERROR_ARGUMENT,
                               "%s: --structure %s contradicts the save, which has %s",
                               source_name(terrain), path, has_any ? "another" : "none");
}

static karst_result check_option(const options *opts, const options *held, option_id id,
                                 const source *terrain, const char *maker, karst_error *error) {
    if (id == OPTION_STRUCTURE && terrain->biomes) {
        return check_structure(opts->values[id].text, terrain, error);
    }
    if (!option_given(held, id)) {
        const bool is_about_map = id == OPTION_SIZE || id == OPTION_ORIGIN;
        return karst_fail(
            error, KARST_ERROR_ARGUMENT, "%s: --%s %s contradicts the save, whose terrain is %s%s",
            source_name(terrain), option_name(id), opts->values[id].text,
            terrain->settings ? "" : "a ", is_about_map && terrain->settings ? "endless" : maker);
    }
    if (!options_agree(opts, held, id)) {
        return karst_fail(error, KARST_ERROR_ARGUMENT,
                          "%s: --%s %s contradicts the save, which has --%s %s",
                          source_name(terrain), option_name(id), opts->values[id].text,
                          option_name(id), option_spell(held, id).text);
    }
    return KARST_OK;
}

karst_result agreement_check(const options *opts, option_set set, const source *terrain,
                             const karst_save_info *info, karst_error *error) {
    const options held = options_of_save(terrain, info);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (set >> id & 1 && option_given(opts, id)) {
            TRY(check_option(opts, &held, id, terrain, info->generator_name, error));
        }
    }
    return KARST_OK;
}

#include "source/saved_info.h"

#include "geometry.h"
#include "output.h"
#include "source/files.h"

static karst_box subject_of(const karst_save_info *info) {
    const karst_box own = info->model       ? karst_model_get_info(info->model)->bounds
                          : info->heightmap ? karst_heightmap_get_info(info->heightmap)->map
                          : info->volume    ? karst_volume_get_info(info->volume)->bounds
                                            : info->map;
    return box_moved(own, info->offset);
}

void saved_take_terrain(const karst_save_info *info, source *out) {
    const uint32_t layer = info->terrain ? info->terrain->layer : info->layers;
    out->layer = layer == KARST_LAYER_GROUND ? layer : KARST_LAYER_BLOCKS;
    out->iso = info->iso;
    out->palette = info->palette;
    out->blocks = info->blocks;
    out->colours_used = info->model ? karst_model_get_info(info->model)->is_used : NULL;
    out->settings = info->terrain;
    out->biomes = info->biomes;
    out->map = info->map;
    out->subject = subject_of(info);
    out->finite = (int64_t)info->map.max.x - info->map.min.x <= KARST_WHOLE_MAP_LIMIT &&
                  (int64_t)info->map.max.z - info->map.min.z <= KARST_WHOLE_MAP_LIMIT;
    out->landscape = !info->model && !info->volume;
}

static json_t *settings_as_json(const karst_terrain_desc *desc) {
    // clang-format off
    return json_pack("{sI sf sf sf si}",
                     "seed", (json_int_t)desc->seed,
                     "base_height", (double)desc->base_height,
                     "amplitude", (double)desc->amplitude,
                     "frequency", (double)desc->frequency,
                     "octaves", (int)desc->octaves);
    // clang-format on
}

json_t *saved_facts(const karst_save_info *info, const karst_save_report *report) {
    source terrain;
    saved_take_terrain(info, &terrain);
    // clang-format off
    json_t *facts = json_pack("{ss sI so sI ss sf so so sI sI sI sI sI}",
                              "format", "karst",
                              "version", (json_int_t)info->format,
                              "generator", text_as_json(info->generator_name),
                              "generator_version", (json_int_t)info->generator_version,
                              "terrain", terrain.layer == KARST_LAYER_GROUND ? "smooth" : "blocks",
                              "iso", info->volume ? UINT8_MAX - (double)info->iso : info->iso,
                              "size", terrain.finite ? file_triple(box_size(info->map)) : json_null(),
                              "origin", terrain.finite ? file_triple(info->map.min) : json_null(),
                              "block_types", (json_int_t)info->blocks->count,
                              "edited_chunks", (json_int_t)report->edited_chunks,
                              "blobs", (json_int_t)report->blobs,
                              "damaged", (json_int_t)report->damaged,
                              "set_aside", (json_int_t)report->set_aside);
    // clang-format on
    if (info->terrain && json_object_update_new(facts, settings_as_json(info->terrain)) != 0) {
        json_decref(facts);
        return NULL;
    }
    return facts;
}

#include "play/variation.h"

#include "failure.h"
#include "play/setting.h"
#include "source/generated.h"

#define AMPLITUDE_FACTOR 1.25

static void note_settings(variation *v, const source *terrain) {
    v->settings = *terrain->settings;
    snprintf(v->label, sizeof v->label, "%s seed %u amplitude %g",
             generator_name(v->opts.values[OPTION_GENERATOR].choice), v->settings.seed,
             v->settings.amplitude);
}

void variation_begin(variation *v, const options *opts, const source *terrain) {
    *v = (variation){.opts = *opts};
    v->opts.given &= ~OPTION(PALETTE); // The scene keeps it, so its file is not needed again.
    if (terrain->saved) {
        v->refusal = "The terrain stays: it is part of the save";
    } else if (opts->source) {
        v->refusal = "A file has no generator to change";
    } else {
        note_settings(v, terrain);
    }
}

// In whole voxels, and by at least one.
static double next_amplitude(double amplitude, int steps) {
    const double scaled = round(amplitude * pow(AMPLITUDE_FACTOR, steps));
    return clamp(steps > 0 ? fmax(scaled, amplitude + 1) : fmin(scaled, amplitude - 1), 0,
                 AMPLITUDE_LIMIT);
}

static void change_options(variation *v, tweak change) {
    int *generator = &v->opts.values[OPTION_GENERATOR].choice;
    for (int step = 0; step < change.generator; step++) {
        *generator = generator_name(*generator + 1) ? *generator + 1 : 0;
    }
    option_set_number(&v->opts, OPTION_SEED, v->settings.seed + (uint32_t)change.seed);
    // Until the player sets it, each generator has its own.
    if (change.amplitude != 0) {
        option_set_number(&v->opts, OPTION_AMPLITUDE,
                          next_amplitude(v->settings.amplitude, change.amplitude));
    }
}

static karst_result replace_world(const options *opts, const source *terrain, karst_scene *scene,
                                  game *g, karst_error *error) {
    karst_world_desc world;
    TRY(setting_describe(opts, terrain, g->hotbar.stock, &world, error));
    world.view_distance = karst_world_get_desc(g->world)->view_distance;
    world.detail_distance = karst_world_get_desc(g->world)->detail_distance;
    landmarks places = g->places;
    TRY(setting_find_start(opts, terrain, world.view_distance, &places, error));
    TRY(karst_scene_set_world(scene, &world, error));
    game_enter(g, karst_scene_get_world(scene), places);
    return KARST_OK;
}

karst_result variation_apply(variation *v, tweak change, karst_scene *scene, game *g,
                             karst_error *error) {
    if (change.generator == 0 && change.seed == 0 && change.amplitude == 0) {
        return KARST_OK;
    }
    if (v->refusal || game_has_edits(g)) {
        notice_post(&g->notice, "%s",
                    v->refusal ? v->refusal
                               : "The terrain stays: changing it would lose your edits");
        return KARST_OK;
    }
    change_options(v, change);
    source terrain;
    TRY(source_open_unsaved(&v->opts, &terrain, error));
    note_settings(v, &terrain);
    notice_post(&g->notice, "%s", v->label);
    const karst_result result = replace_world(&v->opts, &terrain, scene, g, error);
    if (result < 0) {
        source_close(&terrain);
        return result;
    }
    variation_end(v);
    v->terrain = terrain;
    return KARST_OK;
}

void variation_end(variation *v) {
    source_close(&v->terrain);
}

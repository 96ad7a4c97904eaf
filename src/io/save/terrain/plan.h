// A plan: all that decides a world's unedited voxels, as a file holds it or as a host asks for it.
#ifndef KARST_IO_SAVE_TERRAIN_PLAN_H
#define KARST_IO_SAVE_TERRAIN_PLAN_H

#include "io/heightmap/heightmap.h"
#include "io/save/terrain/fields.h"

// Different models, each once.
typedef struct model_list {
    uint32_t count;
    const karst_model *items[KARST_STRUCTURE_LIMIT];
} model_list;

// One that was read owns its models, heightmap and volume. One that was recognised borrows them.
typedef struct plan {
    karst_terrain_kind kind;
    char name[64];
    uint32_t version;
    uint32_t layers; // Never 0.
    karst_int3 offset;
    float iso;
    karst_box map;

    karst_biomes_desc land; // Other generators, and heightmaps, use only its first part.
    model_list models;
    uint32_t model_of[KARST_STRUCTURE_LIMIT]; // For each structure that is one.
    karst_heightmap picture;                  // Without its levels.
    const karst_heightmap *heightmap;
    karst_volume_desc scan;
    const karst_volume *volume;
} plan;

// What is particular to a kind of terrain. The last three are NULL if it has only settings.
typedef struct kind_rules {
    // Gives false, leaving the plan as it was, unless the generator is of this kind and unaltered.
    bool (*recognise)(const karst_generator *generator, plan *terrain);
    karst_generator (*generator)(const plan *terrain);
    void (*walk)(walker *walk, plan *terrain);
    karst_result (*put)(shelf *from, const plan *terrain, karst_error *error);
    karst_result (*get)(shelf *from, plan *terrain, karst_error *error);
    // For two plans whose settings are the same.
    karst_result (*compare)(const plan *saved, const plan *asked, karst_error *error);
} kind_rules;

extern const kind_rules karst_hills_rules, karst_ridged_rules, karst_caves_rules,
    karst_biomes_rules, karst_model_rules, karst_heightmap_rules, karst_volume_rules;

// Fills in a plan of zeros, which is fit to put only if `world` passes its checks. A custom
// generator takes its name and version from `desc`, and has an empty name if that gives none.
karst_result karst_plan_recognise(const karst_world_desc *world, const karst_save_desc *desc,
                                  plan *terrain, karst_error *error);

karst_result karst_plan_put(shelf *from, const plan *terrain, karst_error *error);

// Reads into a plan of zeros, to be released even after a failure. Unless `asked` is NULL, a plan
// that differs from it is refused, and for its settings before anything large is read.
karst_result karst_plan_get(shelf *from, const plan *asked, plan *terrain, karst_error *error);
void karst_plan_release(plan *terrain);

// Refuses anything but the custom generator that `saved` names.
karst_result karst_plan_match_custom(const plan *saved, const plan *asked, karst_error *error);

// Of a plan that is not custom. It points to the plan, and perhaps to `moved`.
karst_generator karst_plan_generator(const plan *terrain, karst_moved_desc *moved);

// For the kinds to share.

bool karst_same_generator(const karst_generator *a, karst_generator b);

// The generator's settings if it is exactly what `make` gives for them, hooked or not; else NULL.
const karst_terrain_desc *
karst_settings_behind(const karst_generator *generator,
                      karst_generator (*make)(const karst_terrain_desc *));

static inline bool has_hooks(const karst_terrain_desc *desc) {
    return desc->surface.sample || desc->mean_surface.sample || desc->carving.sample;
}

void karst_walk_terrain_desc(walker *walk, plan *terrain);

// The model's place in the list, to which it is added unless one like it is there.
uint32_t karst_models_add(model_list *models, const karst_model *model);
karst_result karst_models_put(shelf *from, const plan *terrain, karst_error *error);
karst_result karst_models_get(shelf *from, plan *terrain, karst_error *error);
bool karst_same_voxels(const karst_model *a, const karst_model *b);

#endif

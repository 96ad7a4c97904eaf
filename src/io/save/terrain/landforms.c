// Hills, ridged and caves in a file.
#include "io/save/terrain/plan.h"

const karst_terrain_desc *
karst_settings_behind(const karst_generator *generator,
                      karst_generator (*make)(const karst_terrain_desc *)) {
    // Until `fill` is known, the context may be anything, and must not be read.
    return generator->fill == make(NULL).fill &&
                   karst_same_generator(generator, make(generator->context))
               ? generator->context
               : NULL;
}

void karst_walk_terrain_desc(walker *walk, plan *terrain) {
    karst_terrain_desc *desc = &terrain->land.terrain;
    karst_walk_u32(walk, "seed", &desc->seed);
    karst_walk_f32(walk, "base_height", &desc->base_height);
    karst_walk_f32(walk, "amplitude", &desc->amplitude);
    karst_walk_f32(walk, "frequency", &desc->frequency);
    karst_walk_i32(walk, "octaves", &desc->octaves);
    karst_walk_f32(walk, "carve_depth", &desc->carve_depth);
    if (walk->mode == WALK_READ) {
        desc->layer =
            terrain->layers & KARST_LAYER_GROUND ? KARST_LAYER_GROUND : KARST_LAYER_BLOCKS;
    }
}

static bool take_settings(const karst_terrain_desc *desc, plan *terrain) {
    if (!desc || has_hooks(desc)) {
        return false;
    }
    terrain->land.terrain = *desc;
    return true;
}

#define DEFINE_RULES(name)                                                                         \
    static bool recognise_##name(const karst_generator *generator, plan *terrain) {                \
        return take_settings(karst_settings_behind(generator, karst_generator_##name), terrain);   \
    }                                                                                              \
    static karst_generator generator_of_##name(const plan *terrain) {                              \
        return karst_generator_##name(&terrain->land.terrain);                                     \
    }                                                                                              \
    const kind_rules karst_##name##_rules = {.recognise = recognise_##name,                        \
                                             .generator = generator_of_##name,                     \
                                             .walk = karst_walk_terrain_desc};

DEFINE_RULES(hills)
DEFINE_RULES(ridged)
DEFINE_RULES(caves)

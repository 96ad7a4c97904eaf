// To add a row, write its method under rows/ and list it here; an input goes under inputs/.
#include "suite.h"

#include "devices.h"
#include "inputs/inputs.h"
#include "rows/rows.h"

#include <string.h>

// What an input can serve as.
enum {
    CHUNKS = 1 << 0,
    LAYER_REGIONS = 1 << 1,
    GRIDS_2D = 1 << 2,
    GRIDS_3D = 1 << 3,
    WORLD = 1 << 4,
    GROUND = 1 << 5,
    POINTS = 1 << 6,
    LAMPLIT_CHUNKS = 1 << 7,
    LANDSCAPE = 1 << 8,
    LAMPS = 1 << 9,
    LAMP_EDITS = 1 << 10,
    SKY_EDITS = 1 << 11,
    DIGS = 1 << 12,
    HORIZON = 1 << 13,
    EDITED_MAP = 1 << 14,
    EDITED_WORLD = 1 << 15,
};

static const bench_row rows[] = {
    {"mesh.blocks.plain", CHUNKS, .method = &bench_mesh_plain},
    {"mesh.blocks.ao", CHUNKS, .method = &bench_mesh_occluded},
    {"mesh.blocks.packed", CHUNKS | LAMPLIT_CHUNKS, .method = &bench_mesh_packed},
    {"mesh.blocks.lit", CHUNKS | LAMPLIT_CHUNKS, .method = &bench_mesh_lit},
    {"mesh.blocks.triangles", CHUNKS | LAMPLIT_CHUNKS, .method = &bench_mesh_triangles},
    {"mesh.smooth.cpu", GROUND, .method = &bench_mesh_smooth},
    {"mesh.smooth.seam", GROUND, .method = &bench_mesh_seam},
    {"mesh.smooth.gpu", GROUND, .is_on_device = true, .method = &bench_mesh_gpu},
    {"mesh.smooth.gpu.upload", GROUND, .is_on_device = true, .method = &bench_mesh_gpu_upload},
    {"chunk.bits", CHUNKS, .method = &bench_chunk_bits},
    {"light.sun", CHUNKS, .method = &bench_light_sun},
    {"light.lamps", LAMPS, .method = &bench_light_lamps},
    {"noise.2d", GRIDS_2D, .method = &bench_noise_2d},
    {"noise.3d", GRIDS_3D, .method = &bench_noise_3d},
    {"noise.point", POINTS, .method = &bench_noise_point},
    {"generate.hills", LAYER_REGIONS, .method = &bench_generate_hills},
    {"generate.ridged", LAYER_REGIONS, .method = &bench_generate_ridged},
    {"generate.caves", LAYER_REGIONS, .method = &bench_generate_caves},
    {"far.sample", HORIZON, .method = &bench_far_sample},
    {"far.mesh", HORIZON, .method = &bench_far_mesh},
    {"far.seam", HORIZON, .method = &bench_far_seam},
    {"edit.lamp", LAMP_EDITS, .method = &bench_edit_relight},
    {"edit.skylight", SKY_EDITS, .method = &bench_edit_relight},
    {"edit.visible", LAMP_EDITS | SKY_EDITS, .method = &bench_edit_visible},
    {"edit.dig", DIGS, .method = &bench_edit_dig},
    {"world.stream", WORLD, .method = &bench_world_stream},
    {"save.write", EDITED_MAP, .method = &bench_save_write},
    {"save.read", EDITED_MAP, .method = &bench_save_read},
    {"save.open", EDITED_WORLD, .method = &bench_save_open},
    {"physics.walk", LANDSCAPE, .method = &bench_physics_walk},
    {"physics.ray", LANDSCAPE, .method = &bench_physics_ray},
    {"physics.sweep", LANDSCAPE, .method = &bench_physics_sweep},
};

typedef struct recipe {
    const char *name; // NULL takes the place of all the others when there is a source.
    uint32_t kinds;
    bench_grids grids; // The input, if it has no builder.
    bench_builder *build;
} recipe;

static const recipe recipes[] = {
    {"hills", CHUNKS, .build = bench_hill_chunks},
    {"caves", CHUNKS, .build = bench_cave_chunks},
    {"town", CHUNKS, .build = bench_town_chunks},
    {"few-lamps", LAMPLIT_CHUNKS, .build = bench_few_lamp_chunks},
    {"many-lamps", LAMPLIT_CHUNKS, .build = bench_many_lamp_chunks},
    {NULL, CHUNKS, .build = bench_source_chunks},
    {"hills", GROUND, .build = bench_hill_ground},
    {"ridged", GROUND, .build = bench_ridged_ground},
    {"caves", GROUND, .build = bench_cave_ground},
    {NULL, GROUND, .build = bench_source_ground},
    {"one-lamp", LAMPS, .build = bench_one_lamp},
    {"torches", LAMPS, .build = bench_torches},
    {"colours", LAMPS, .build = bench_coloured_lamps},
    {"surface", LAMP_EDITS, .build = bench_surface_lamps},
    {"caves", LAMP_EDITS, .build = bench_cave_lamps},
    {"roofs", SKY_EDITS, .build = bench_skylights},
    {"caves", DIGS, .build = bench_dig_world},
    {"64x64@0.02", GRIDS_2D, .grids = {256, {64, 1, 64}, 0.02F, 4}},
    {"64x64@0.05", GRIDS_2D, .grids = {256, {64, 1, 64}, 0.05F, 4}},
    {"1024x1024@0.02", GRIDS_2D, .grids = {1, {1024, 1, 1024}, 0.02F, 4}},
    {"64x64x64@0.02", GRIDS_3D, .grids = {16, {64, 64, 64}, 0.02F, 4}},
    {"64x64x64@0.05", GRIDS_3D, .grids = {16, {64, 64, 64}, 0.05F, 4}},
    {"128x128x128@0.02", GRIDS_3D, .grids = {1, {128, 128, 128}, 0.02F, 4}},
    {"2d-1-octave", POINTS, .grids = {16, {40, 1, 25}, 0.02F, 1}},
    {"2d-4-octaves", POINTS, .grids = {16, {40, 1, 25}, 0.02F, 4}},
    {"2d-8-octaves", POINTS, .grids = {16, {40, 1, 25}, 0.02F, 8}},
    {"3d-1-octave", POINTS, .grids = {16, {10, 10, 10}, 0.02F, 1}},
    {"3d-4-octaves", POINTS, .grids = {16, {10, 10, 10}, 0.02F, 4}},
    {"3d-8-octaves", POINTS, .grids = {16, {10, 10, 10}, 0.02F, 8}},
    {"blocks", LAYER_REGIONS, .build = bench_block_regions},
    {"ground", LAYER_REGIONS, .build = bench_ground_regions},
    {"hills", HORIZON, .build = bench_far_hills},
    {"caves", HORIZON, .build = bench_far_caves},
    {"mountains", HORIZON, .build = bench_far_mountains},
    {"biomes", HORIZON, .build = bench_far_biomes},
    {"hills", WORLD, .build = bench_hill_world},
    {"caves", WORLD, .build = bench_cave_world},
    {"biomes-forest", WORLD, .build = bench_biomes_forest},
    {"biomes-taiga", WORLD, .build = bench_biomes_taiga},
    {"biomes-foothills", WORLD, .build = bench_biomes_foothills},
    {NULL, WORLD, .build = bench_source_world},
    {"blocks-touched", EDITED_MAP, .build = bench_touched_blocks},
    {"blocks-rewritten", EDITED_MAP, .build = bench_rewritten_blocks},
    {"ground-touched", EDITED_MAP, .build = bench_touched_ground},
    {"ground-rewritten", EDITED_MAP, .build = bench_rewritten_ground},
    {"biomes-forest", EDITED_MAP, .build = bench_saved_box},
    {"10-chunks", EDITED_WORLD, .build = bench_small_save},
    {"10000-chunks", EDITED_WORLD, .build = bench_large_save},
    {"blocks-hills", LANDSCAPE, .build = bench_block_hills},
    {"blocks-caves", LANDSCAPE, .build = bench_block_caves},
    {"ground-hills", LANDSCAPE, .build = bench_ground_hills},
    {"ground-caves", LANDSCAPE, .build = bench_ground_caves},
};

enum {
    ROW_COUNT = sizeof rows / sizeof *rows,
    RECIPE_COUNT = sizeof recipes / sizeof *recipes,
};

bool bench_starts_with(const char *name, const char *prefix) {
    return !prefix || strncmp(name, prefix, strlen(prefix)) == 0;
}

static uint32_t kinds_of_source(const karst_world_desc *source) {
    const uint32_t layers = source->generator.layers;
    return WORLD | (layers == KARST_LAYER_GROUND ? 0 : CHUNKS) |
           (layers & KARST_LAYER_GROUND ? GROUND : 0);
}

static bool selects(const bench_options *options, const bench_row *row, const recipe *from) {
    if (!(row->input_kind & from->kinds) || !bench_starts_with(row->name, options->filter)) {
        return false;
    }
    if (options->source) {
        return !from->name && from->kinds & kinds_of_source(options->source);
    }
    return from->name && bench_starts_with(from->name, options->input_filter);
}

static karst_result build(const bench_options *options, const recipe *from, bench_input *input,
                          bench_arena *arena, karst_error *error) {
    input->name = from->name;
    input->world = karst_world_defaults();
    input->world.generator = karst_generator_hills(NULL);
    if (options->source) {
        input->name = options->source_name ? options->source_name : "source";
        input->world = *options->source;
        if (options->edited && from->kinds != WORLD) {
            input->world.generator = *options->edited;
        }
    }
    return from->build ? from->build(input, arena, error)
                       : bench_scatter_grids(input, &from->grids, arena, error);
}

static karst_result fail_to_match(const bench_options *options, karst_error *error) {
    const char *condition = options->source         ? " that runs on a file"
                            : options->input_filter ? " with such an input"
                                                    : "";
    return karst_fail(error, KARST_ERROR_ARGUMENT, "no benchmark%s starts with \"%s\"", condition,
                      options->filter ? options->filter : "");
}

static karst_result visit_on_device(const bench_options *options, bench_device *device,
                                    const bench_row *row, const bench_input *ground,
                                    bench_visitor *visit, void *context, karst_error *error) {
    const bool is_wanted = options->filter && bench_starts_with(options->filter, "mesh.smooth.g");
    const karst_result result = bench_device_open(device, is_wanted, error);
    if (result != KARST_OK) {
        return result == KARST_NOT_READY ? KARST_OK : result;
    }
    const bench_input input = bench_device_input(device, ground, is_wanted);
    return visit(context, row, &input, error);
}

karst_result bench_for_each(const bench_options *options, bench_visitor *visit, void *context,
                            karst_error *error) {
    bench_input inputs[RECIPE_COUNT] = {0};
    bench_arena arena = {0};
    bench_device device = {0};
    karst_result result = KARST_OK;
    bool matched = false;
    for (const bench_row *row = rows; row < rows + ROW_COUNT; row++) {
        for (size_t i = 0; i < RECIPE_COUNT && result == KARST_OK; i++) {
            if (!selects(options, row, &recipes[i])) {
                continue;
            }
            matched = true;
            if (!inputs[i].name) {
                result = build(options, &recipes[i], &inputs[i], &arena, error);
            }
            if (result == KARST_OK) {
                result = row->is_on_device ? visit_on_device(options, &device, row, &inputs[i],
                                                             visit, context, error)
                                           : visit(context, row, &inputs[i], error);
            }
        }
    }
    karst_device_destroy(device.handle);
    bench_arena_release(&arena);
    return matched ? result : fail_to_match(options, error);
}

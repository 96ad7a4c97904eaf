#include "landscapes.h"

static const struct {
    karst_terrain_desc (*defaults)(void);
    karst_generator (*create)(const karst_terrain_desc *desc);
} forms[] = {
    [TWIN_HILLS] = {karst_hills_defaults, karst_generator_hills},
    [TWIN_RIDGED] = {karst_ridged_defaults, karst_generator_ridged},
    [TWIN_CAVES] = {karst_caves_defaults, karst_generator_caves},
};

static bool is_ground(const landscape *land) {
    return land->desc.layer == KARST_LAYER_GROUND;
}

landscape default_landscape(twin_landform form, uint32_t layer) {
    landscape land = {form, forms[form].defaults()};
    land.desc.layer = layer;
    return land;
}

landscape nth_landscape(int32_t index) {
    return default_landscape((twin_landform)(index / 2 % TWIN_LANDFORM_COUNT),
                             index % 2 ? KARST_LAYER_GROUND : KARST_LAYER_BLOCKS);
}

landscape random_landscape(uint64_t *state, int32_t index) {
    landscape land = nth_landscape(index);
    land.desc.seed = (uint32_t)random_bits(state);
    land.desc.base_height = random_float(state, -300, 300);
    land.desc.amplitude = random_float(state, 0, 90);
    land.desc.frequency = random_float(state, 0.001F, 0.04F);
    land.desc.octaves = random_between(state, 1, 9);
    land.desc.carve_depth = random_float(state, 0.5F, 90);
    return land;
}

karst_generator generator_of(const landscape *land) {
    return forms[land->form].create(&land->desc);
}

static karst_result fill(const landscape *land, karst_region region, karst_simd simd,
                         uint16_t *voxels, karst_error *error) {
    const karst_generator generator = generator_of(land);
    if (is_ground(land)) {
        return karst_grid_fill(&(karst_grid){region, voxels}, &generator, simd, error);
    }
    const size_t count = sample_count(&region);
    const karst_fill request = {.region = region, .blocks = test_memory(count), .simd = simd};
    const karst_result result = generator.fill(generator.context, &request, error);
    for (size_t i = 0; i < count; i++) {
        voxels[i] = request.blocks[i];
    }
    free(request.blocks);
    return result;
}

uint16_t *voxels_of(const landscape *land, karst_region region, karst_simd simd) {
    uint16_t *voxels = test_memory(sample_count(&region) * sizeof *voxels);
    assert_ok(fill(land, region, simd, voxels, NULL));
    return voxels;
}

karst_span span_of(const landscape *land, karst_region region, karst_simd simd) {
    const karst_generator generator = generator_of(land);
    karst_span span;
    assert_ok(generator.bound(generator.context, &region, simd, &span, NULL));
    return span;
}

karst_region near_surface(const landscape *land, karst_region region, uint64_t *state) {
    const karst_span span = span_of(land, region, KARST_SIMD_BEST);
    region.origin.y = random_between(state, span.bottom, span.top);
    region.origin.y -= random_between(state, 0, region.size.y) * region.step;
    return region;
}

bool is_solid(const landscape *land, uint16_t voxel) {
    return is_ground(land) ? karst_ground_density(voxel) < 128 : voxel != KARST_AIR;
}

void assert_equals_twin(const landscape *land, karst_region region) {
    const size_t count = sample_count(&region);
    uint16_t *expected = test_memory(count * sizeof *expected);
    for (size_t i = 0; i < count; i++) {
        expected[i] = twin_terrain(land->form, &land->desc, sample_voxel(&region, i), region.step);
    }
    FOR_EACH_SIMD(simd) {
        uint16_t *voxels = voxels_of(land, region, simd);
        assert_memory_equal(voxels, expected, count * sizeof *expected);
        free(voxels);
    }
    free(expected);
}

void assert_inside_bound(const landscape *land, karst_region region) {
    const karst_span span = span_of(land, region, KARST_SIMD_BASELINE);
    assert_int_equal(span.solid_below, 1);
    FOR_EACH_SIMD(simd) {
        const karst_span same = span_of(land, region, simd);
        assert_memory_equal(&same, &span, sizeof span);
    }
    region.size.y = 2;
    region.origin.y = span.top;
    uint16_t *above = voxels_of(land, region, KARST_SIMD_BEST);
    region.origin.y = span.bottom - 1 - region.step;
    uint16_t *below = voxels_of(land, region, KARST_SIMD_BEST);
    for (size_t i = 0; i < sample_count(&region); i++) {
        assert_int_equal(above[i], is_ground(land) ? KARST_GROUND_AIR : KARST_AIR);
        assert_true(is_ground(land) ? below[i] == karst_ground_of(0, KARST_MATERIAL_ROCK)
                                    : below[i] != KARST_AIR);
    }
    free(above);
    free(below);
}

void assert_refused(const landscape *land, karst_region region, bool also_bound,
                    karst_result expected, const char *words) {
    const karst_generator generator = generator_of(land);
    karst_block block = KARST_AIR;
    karst_ground sample = KARST_GROUND_AIR;
    const karst_fill request = {region, is_ground(land) ? NULL : &block,
                                is_ground(land) ? &sample : NULL, KARST_SIMD_BEST, NULL};
    karst_error error;
    assert_fails(generator.fill(generator.context, &request, &error), expected, error, words);
    if (also_bound) {
        karst_span span;
        assert_fails(generator.bound(generator.context, &region, KARST_SIMD_BEST, &span, &error),
                     expected, error, words);
        assert_true(block == KARST_AIR && sample == KARST_GROUND_AIR);
    }
}

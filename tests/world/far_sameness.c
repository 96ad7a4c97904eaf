// Far meshes depend on the terrain and the viewer, and on nothing else.
#include "base/coordinates.h"
#include "world/far_host.h"

#include <math.h>

static const karst_box map = {{-70, -27, -70}, {530, 59, 90}};

// Passes requests on to the caves, and keeps watch on them.
typedef struct watched {
    karst_terrain_desc terrain;
    karst_generator caves;
} watched;

static karst_result fill_watched(void *context, const karst_fill *fill, karst_error *error) {
    const karst_generator *caves = &((const watched *)context)->caves;
    const karst_region at = fill->region;
    const karst_int3 last = {at.origin.x + (at.size.x - 1) * at.step,
                             at.origin.y + (at.size.y - 1) * at.step,
                             at.origin.z + (at.size.z - 1) * at.step};
    if (!fill->tops && !(box_holds(map, at.origin) && box_holds(map, last))) {
        return karst_fail(error, KARST_ERROR_GENERATOR, "asked about what is outside the map");
    }
    return caves->fill(caves->context, fill, error);
}

static karst_result bound_watched(void *context, const karst_region *region, karst_simd simd,
                                  karst_span *span, karst_error *error) {
    const karst_generator *caves = &((const watched *)context)->caves;
    return caves->bound(caves->context, region, simd, span, error);
}

static karst_world_desc watched_world(watched *watch, uint32_t layer) {
    watch->terrain = karst_caves_defaults();
    watch->terrain.layer = layer;
    watch->caves = karst_generator_caves(&watch->terrain);
    const karst_generator generator = {.fill = fill_watched,
                                       .bound = bound_watched,
                                       .layers = layer,
                                       .fills_tops = watch->caves.fills_tops,
                                       .context = watch};
    karst_world_desc desc = far_world(generator, INFINITY);
    desc.map = map;
    return desc;
}

// Edits both layers at boundaries of levels, in either order.
static uint64_t hash_of_view(karst_world_desc desc, bool is_reversed) {
    const karst_edit edits[] = {
        karst_edit_dig(karst_shape_sphere((karst_vec3){128, 20, 0}, 30)),
        karst_edit_fill(karst_shape_sphere((karst_vec3){0, 30, 64}, 20), KARST_BRICK),
        karst_edit_add(karst_shape_sphere((karst_vec3){256, 40, 0}, 25), KARST_MATERIAL_SNOW),
        karst_edit_fill(karst_shape_sphere((karst_vec3){384, 20, 0}, 30), KARST_AIR)};
    far_host *game = far_host_create(&desc, (karst_vec3){10, 30, 10});
    if (is_reversed) {
        far_host_settle(game);
    }
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        far_host_edit(game, edits[is_reversed ? COUNT_OF(edits) - 1 - i : i]);
    }
    far_host_settle(game);
    assert_int_equal(far_host_levels(game, false) & 7, 7);
    assert_ground_is_closed(game, (karst_vec3){0}, INFINITY);
    assert_blocks_are_closed(game);
    const uint64_t hash = far_host_hash(game);
    far_host_destroy(game);
    return hash;
}

TEST(any_instruction_set_and_number_of_threads_give_the_same_meshes) {
    FOR_EACH_LAYER (layer) {
        watched watch;
        karst_world_desc desc = watched_world(&watch, layer);
        desc.outputs = KARST_OUTPUT_PACKED | KARST_OUTPUT_TRIANGLES;
        const uint64_t expected = hash_of_view(desc, false);
        FOR_EACH_SIMD(simd) {
            desc.simd = simd;
            desc.threads++;
            assert_int_equal(hash_of_view(desc, desc.threads % 2), expected);
        }
    }
}

TEST(bounds_and_ground_as_samples_change_nothing) {
    FOR_EACH_LAYER (layer) {
        watched watch;
        karst_world_desc desc = watched_world(&watch, layer);
        const uint64_t expected = hash_of_view(desc, false);
        desc.generator.bound = NULL;
        desc.outputs |= KARST_OUTPUT_GROUND_SAMPLES;
        assert_int_equal(hash_of_view(desc, false), expected);
    }
}

static const int32_t plain_height = 30;

// The plain's span is ten steps tall.
static karst_result fill_near_surface(void *context, const karst_fill *fill, karst_error *error) {
    const karst_region at = fill->region;
    const int32_t lowest = at.origin.y - plain_height, highest = lowest + (at.size.y - 1) * at.step;
    if (at.step > 1 && (lowest < -9 * at.step || highest > 6 * at.step)) {
        return karst_fail(error, KARST_ERROR_GENERATOR, "asked about sky or bedrock");
    }
    return plain_generator(&plain_height, 0).fill(context, fill, error);
}

TEST(far_sky_and_bedrock_are_never_generated) {
    FOR_EACH_LAYER (layer) {
        karst_world_desc desc = far_world(plain_generator(&plain_height, layer), 1024);
        desc.generator.fill = fill_near_surface;
        far_host *game = far_host_create(&desc, (karst_vec3){0, 200, 0});
        far_host_settle(game);
        assert_int_equal(far_host_levels(game, false) & 28, 28);
        far_host_destroy(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_instruction_set_and_number_of_threads_give_the_same_meshes),
        cmocka_unit_test(bounds_and_ground_as_samples_change_nothing),
        cmocka_unit_test(far_sky_and_bedrock_are_never_generated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Recipes against their twins, and what they refuse.
#include "support/allocator.h"
#include "voxel/editing.h"

#include <math.h>

// Single precision may put a sample on the other side of a rounding.
static void assert_brushed_as_twin(const twin_voxels *before, const twin_voxels *after,
                                   const karst_edit *edit) {
    FOR_EACH_IN_BOX (at, before->map) {
        const karst_ground sample = twin_ground_at(after, at);
        if (sample != twin_brushed(before, edit, at, 0) &&
            sample != twin_brushed(before, edit, at, 2e-5) &&
            sample != twin_brushed(before, edit, at, -2e-5)) {
            fail_msg("edit of kind %d gives %x, not %x", edit->kind, sample,
                     twin_brushed(before, edit, at, 0));
        }
    }
}

static void assert_as_twin(const twin_voxels *before, const twin_voxels *after,
                           const karst_edit *edit) {
    if (edit->kind >= KARST_EDIT_WRITE_GROUND) {
        assert_brushed_as_twin(before, after, edit);
        return;
    }
    twin_voxels expected = twin_voxels_copy(before);
    twin_set_blocks(&expected, edit);
    assert_true(twin_voxels_equal(after, &expected));
    twin_voxels_free(&expected);
}

// Applies an edit, then destroys it and runs a detached copy in other pieces and instruction sets.
static void try_edit(twin_voxels *voxels, random_edit *made, uint64_t *seed) {
    twin_voxels before = twin_voxels_copy(voxels);
    const karst_edit_report report = apply_edit(voxels, NULL, made->edit);
    const karst_edit_report expected = twin_report(&before, voxels, voxels->map);
    assert_true(!memcmp(&report, &expected, sizeof report));
    assert_as_twin(&before, voxels, &made->edit);

    const karst_world_desc desc = desc_of_voxels(voxels);
    allocation_log log = {0};
    const karst_allocator allocator = logging_allocator(&log);
    recipe first;
    assert_ok(karst_recipe_prepare(&first, &made->edit, &desc, NULL));
    do {
        assert_int_equal(log.bytes, 0);
        log.calls = 0;
        log.failing_call++;
    } while (karst_recipe_detach(&first, &allocator, NULL) == KARST_ERROR_MEMORY);
    random_edit_destroy(made);
    recipe moved = first;
    memset(&first, 0, sizeof first);
    FOR_EACH_SIMD(simd) {
        twin_voxels again = twin_voxels_copy(&before);
        moved.simd = simd;
        const karst_edit_report repeated = run_recipe(&again, &moved, random_between(seed, 1, 24));
        assert_true(twin_voxels_equal(&again, voxels) &&
                    !memcmp(&repeated, &report, sizeof report));
        twin_voxels_free(&again);
    }
    karst_recipe_release(&moved, &allocator);
    assert_int_equal(log.bytes, 0);
    twin_voxels_free(&before);
}

TEST(edits_match_their_twins_however_they_are_cut_up_and_wherever_they_are) {
    const karst_int3 places[] = {
        {-5, -20, 60}, {5000000, 1000, -5000003}, {(1 << 30) - 64, 0, 30 - (1 << 30)}};
    const float levels[] = {KARST_DEFAULT_ISO, 60, 200.9F};
    uint64_t seed = 1;
    for (int round = 0; round < 9; round++) {
        const karst_box map = box_moved((karst_box){.max = {30, 24, 22}}, places[round % 3]);
        twin_voxels voxels = twin_voxels_create(map, levels[round / 3]);
        karst_box lower = box_grown(map, 8);
        lower.max.y = map.min.y + 12;
        apply_edit(&voxels, NULL, karst_edit_add(karst_shape_voxels(lower), 200));
        for (int trial = 0; trial < 108; trial++) {
            const karst_int3 at = random_voxel_in(map, &seed);
            try_edit(&voxels, random_edit_create(1 + trial % KARST_EDIT_PAINT, at, 8, &seed),
                     &seed);
        }
        twin_voxels_free(&voxels);
    }
}

static karst_model *model_of(const karst_block *entries, karst_int3 size,
                             const karst_palette *palette) {
    karst_model *model = NULL;
    assert_ok(
        karst_model_from_array(entries, (karst_box){.max = size}, palette, NULL, &model, NULL));
    return model;
}

// The way from the one block of type 1 to the one of another type.
static karst_int3 way_to(const twin_voxels *voxels, karst_block block) {
    karst_int3 way = {0};
    FOR_EACH_IN_BOX (at, voxels->map) {
        const karst_block found = voxels->blocks[box_index(voxels->map, at)];
        const int32_t sign = (found == block) - (found == 1);
        way = (karst_int3){way.x + sign * at.x, way.y + sign * at.y, way.z + sign * at.z};
    }
    return way;
}

TEST(the_rotations_all_differ_and_none_is_a_mirror) {
    const karst_block tripod[8] = {1, 2, 4, 0, 3}, same[KARST_BLOCK_TYPE_LIMIT] = {0, 1, 2, 3, 4};
    karst_model *model = model_of(tripod, (karst_int3){2, 2, 2}, karst_default_palette());
    uint64_t seen[KARST_ROTATION_COUNT];
    for (uint32_t rotation = 0; rotation < KARST_ROTATION_COUNT; rotation++) {
        twin_voxels voxels = twin_voxels_create((karst_box){.max = {2, 2, 2}}, 0);
        apply_edit(&voxels, NULL, karst_edit_stamp(model, (karst_int3){0}, rotation, same));
        const karst_int3 x = way_to(&voxels, 2), y = way_to(&voxels, 3), z = way_to(&voxels, 4);
        const karst_int3 cross = {x.y * y.z - x.z * y.y, x.z * y.x - x.x * y.z,
                                  x.x * y.y - x.y * y.x};
        assert_memory_equal(&cross, &z, sizeof z);
        const int32_t ups[] = {y.y, -y.y, x.y, -x.y, z.y, -z.y};
        assert_int_equal(ups[rotation / 4], 1);
        assert_true(rotation != 1 || x.z == -1);
        memcpy(&seen[rotation], voxels.blocks, sizeof *seen);
        for (uint32_t other = 0; other < rotation; other++) {
            assert_int_not_equal(seen[other], seen[rotation]);
        }
        twin_voxels_free(&voxels);
    }
    karst_model_destroy(model);
}

TEST(a_stamp_with_no_map_takes_the_nearest_solid_type_with_no_glow) {
    const karst_palette palette = {{{0}, {250, 0, 0, 255}, {0, 0, 250, 255}, {90, 90, 90, 255}}};
    const karst_rgba colours[] = {palette.colours[1],
                                  palette.colours[2],
                                  {180, 30, 30, 255},
                                  {40, 40, 170, 255},
                                  {128, 128, 128, 255}};
    karst_block_table table = {.count = 6};
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        table.types[i + 1] = karst_solid_block("some", colours[i]);
    }
    table.types[1].glow = KARST_GLOW(15, 0, 0);
    table.types[2].flags = KARST_BLOCK_COLLIDES;
    karst_model *model = model_of((karst_block[]){1, 2, 0, 3}, (karst_int3){4, 1, 1}, &palette);
    twin_voxels voxels = twin_voxels_create((karst_box){.max = {4, 1, 1}}, 0);
    const karst_edit stamp = karst_edit_stamp(model, (karst_int3){0}, 0, NULL);
    voxels.blocks[2] = 1;
    apply_edit(&voxels, &table, stamp);
    assert_memory_equal(voxels.blocks, ((karst_block[]){3, 4, 1, 5}), 4);

    karst_world_desc desc = desc_of_voxels(&voxels);
    table.count = 3;
    desc.blocks = &table;
    recipe prepared;
    karst_error error;
    assert_fails(karst_recipe_prepare(&prepared, &stamp, &desc, &error), KARST_ERROR_ARGUMENT,
                 error, "needs a block map");
    twin_voxels_free(&voxels);
    karst_model_destroy(model);
}

TEST(a_shape_far_larger_than_the_map_is_cut_to_it_and_an_empty_one_does_nothing) {
    twin_voxels voxels = twin_voxels_create((karst_box){.max = {8, 8, 8}}, 0);
    const karst_shape planet = karst_shape_sphere((karst_vec3){0, 3 - 1e9, 0}, 1e9);
    apply_edit(&voxels, NULL, karst_edit_fill(planet, KARST_SAND));
    apply_edit(&voxels, NULL, karst_edit_fill(karst_shape_sphere((karst_vec3){2, 2, 2}, 0.4), 1));
    apply_edit(&voxels, NULL,
               karst_edit_fill(karst_shape_voxels((karst_box){{5, 1, 1}, {2, 2, 2}}), 1));
    FOR_EACH_IN_BOX (at, voxels.map) {
        assert_int_equal(voxels.blocks[box_index(voxels.map, at)], at.y < 3 ? KARST_SAND : 0);
    }
    twin_voxels_free(&voxels);
}

TEST(bad_edits_are_refused_with_their_cause) {
    const karst_vec3 zero = {0}, up = {0, 1, 0};
    const karst_shape ball = karst_shape_sphere(zero, 3);
    const karst_box pair = {.max = {2, 1, 1}};
    const karst_block unknown[KARST_BLOCK_TYPE_LIMIT] = {1, 255};
    const karst_int3 origin = {0};
    karst_model *model = model_of(unknown, pair.max, karst_default_palette());
    karst_model *empty = model_of(unknown + 2, pair.max, karst_default_palette());
    const karst_result argument = KARST_ERROR_ARGUMENT, limit = KARST_ERROR_LIMIT;
    const struct {
        karst_edit edit;
        karst_result result;
        const char *words;
    } cases[] = {
        {{.kind = 0}, argument, "kind of edit"},
        {karst_edit_dig((karst_shape){.kind = 3}), argument, "kind of shape"},
        {karst_edit_dig(karst_shape_sphere((karst_vec3){0, NAN, 0}, 1)), argument, "not finite"},
        {karst_edit_fill(karst_shape_box(zero, (karst_vec3){INFINITY, 0, 0}), 1), argument,
         "finite"},
        {karst_edit_dig(karst_shape_sphere(zero, NAN)), argument, "radius"},
        {karst_edit_dig(karst_shape_capsule(zero, up, -1)), argument, "radius"},
        {karst_edit_fill(karst_shape_sphere(zero, 1e300), 1), limit, "radius"},
        {karst_edit_dig(karst_shape_sphere((karst_vec3){2e9, 0, 0}, 1)), limit, "coordinate"},
        {karst_edit_dig(karst_shape_sphere(zero, 256.1)), limit, "across"},
        {karst_edit_fill(karst_shape_sphere(zero, 1 << 30), 1), limit, "chunks"},
        {karst_edit_fill(ball, 255), argument, "unknown"},
        {karst_edit_fill(karst_shape_voxels(box_moved(pair, (karst_int3){0, 2048, 0})), 1),
         argument, "outside the map"},
        {karst_edit_add(karst_shape_sphere((karst_vec3){0, 2050, 0}, 1), 1), argument,
         "outside the map"},
        {karst_edit_smooth(ball, NAN), argument, "strength"},
        {karst_edit_flatten(ball, zero, up, 1.5F, 0), argument, "strength"},
        {karst_edit_flatten(ball, zero, zero, 1, 0), argument, "normal"},
        {karst_edit_flatten(ball, zero, (karst_vec3){NAN, 1, 0}, 1, 0), argument, "normal"},
        {karst_edit_flatten(ball, (karst_vec3){NAN, 0, 0}, up, 1, 0), argument, "point"},
        {karst_edit_write_blocks(pair, unknown), argument, "unknown"},
        {karst_edit_write_blocks(pair, NULL), argument, "NULL"},
        {karst_edit_write_ground(pair, NULL), argument, "NULL"},
        {karst_edit_write_blocks((karst_box){origin, origin}, unknown), argument, "empty"},
        {karst_edit_write_blocks(all_coordinates(), unknown), limit, "chunks"},
        {karst_edit_write_blocks((karst_box){.max = {INT32_MAX, 1, 1}}, unknown), limit,
         "coordinate"},
        {karst_edit_stamp(NULL, origin, 0, NULL), argument, "NULL"},
        {karst_edit_stamp(empty, origin, 0, NULL), argument, "no voxels"},
        {karst_edit_stamp(model, origin, 24, NULL), argument, "rotation"},
        {karst_edit_stamp(model, origin, 0, unknown), argument, "unknown"},
        {karst_edit_stamp(model, (karst_int3){INT32_MAX, 0, 0}, 0, NULL), limit, "coordinate"},
    };
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    recipe prepared;
    karst_error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(karst_recipe_prepare(&prepared, &cases[i].edit, &desc, &error),
                     cases[i].result, error, cases[i].words);
    }
    assert_fails(karst_recipe_prepare(&prepared, NULL, &desc, &error), argument, error, "NULL");
    karst_model_destroy(empty);
    karst_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_match_their_twins_however_they_are_cut_up_and_wherever_they_are),
        cmocka_unit_test(the_rotations_all_differ_and_none_is_a_mirror),
        cmocka_unit_test(a_stamp_with_no_map_takes_the_nearest_solid_type_with_no_glow),
        cmocka_unit_test(
            a_shape_far_larger_than_the_map_is_cut_to_it_and_an_empty_one_does_nothing),
        cmocka_unit_test(bad_edits_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

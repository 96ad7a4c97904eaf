// What exported meshes hold, read back from each format.
#include "io/support/folder.h"
#include "io/support/meshes.h"

#include <math.h>

static double to_linear(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}

static double to_srgb(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static void assert_channel(double found, uint8_t level, double brightness, bool is_linear) {
    const double linear = to_linear(level / 255.0) * brightness;
    if (is_linear) {
        assert_true(fabs(found - linear) < 0.6 / 65535);
    } else if (brightness == 1) {
        assert_int_equal((int)(found * 255 + 1e-9), level);
        assert_int_equal(lround(found * 255), level);
    } else {
        assert_true(fabs(found - to_srgb(linear)) < 0.6 / 255);
    }
}

static void assert_corner(const corner *found, const karst_block_vertex *vertex, karst_int3 origin,
                          const karst_export_desc *desc, bool is_linear) {
    const double offset[3] = {origin.x, origin.y, origin.z};
    const uint8_t levels[3] = {vertex->colour.r, vertex->colour.g, vertex->colour.b};
    const karst_light_sample light = {vertex->sun,
                                      {vertex->lamps[0], vertex->lamps[1], vertex->lamps[2]}};
    const karst_brightness baked =
        karst_shade(light, 1, karst_openness(vertex->occlusion, desc->occlusion_strength));
    for (int axis = 0; axis < 3; axis++) {
        assert_true(found->position[axis] == offset[axis] + vertex->position[axis]);
        assert_true(found->normal[axis] * 127 == vertex->normal[axis]);
        const double brightness = desc->bake_light && !vertex->glows ? baked.colours[axis] : 1;
        assert_channel(found->colour[axis], levels[axis], brightness, is_linear);
    }
}

static void assert_clear(const corner *found, const karst_block_triangles *triangles,
                         uint32_t index, karst_mesh_format format) {
    const int32_t pass = (index >= karst_index_range(triangles, KARST_PASS_CUT_OUT).first) +
                         (index >= karst_index_range(triangles, KARST_PASS_TRANSLUCENT).first);
    if (format != KARST_FORMAT_PLY) {
        assert_int_equal(found->pass, pass);
    }
    if (format == KARST_FORMAT_PLY || (format == KARST_FORMAT_GLB && pass != KARST_PASS_OPAQUE)) {
        assert_int_equal(lround(found->alpha * 255),
                         triangles->vertices[triangles->indices[index]].colour.a);
    }
}

static karst_int3 origin_of(size_t chunk) {
    static const karst_int3 origins[] = {
        {0, 0, 0}, {-64, -64, 64}, {5000000, -2048, -5000000}, {(1 << 30) - 64, 1984, -(1 << 30)}};
    return origins[chunk % COUNT_OF(origins)];
}

// Exports the triangles as `chunks` chunks, and checks every corner that comes back.
static void check_round_trip(const char *path, karst_block_triangles triangles, size_t chunks,
                             karst_export_desc desc) {
    karst_export *writer;
    assert_ok(karst_export_open(path, &desc, &writer, NULL));
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        assert_ok(karst_export_add_triangles(writer, &triangles, NULL, origin_of(chunk), NULL));
        assert_ok(karst_export_add_triangles(writer, &(karst_block_triangles){0}, NULL,
                                             origin_of(0), NULL));
    }
    assert_ok(karst_export_finish(writer, NULL));
    const soup mesh = read_mesh(path);
    assert_int_equal(mesh.count, chunks * triangles.index_count);
    for (size_t index = 0; index < mesh.count; index++) {
        assert_corner(&mesh.corners[index],
                      &triangles.vertices[triangles.indices[index % triangles.index_count]],
                      origin_of(index / triangles.index_count), &desc,
                      karst_mesh_format_of(path) == KARST_FORMAT_GLB);
        assert_clear(&mesh.corners[index], &triangles, (uint32_t)(index % triangles.index_count),
                     karst_mesh_format_of(path));
    }
    free(mesh.corners);
    free_triangles(triangles);
}

TEST(corners_come_back_exactly_near_and_far) {
    FOR_EACH_MESH_PATH {
        check_round_trip(path, random_triangles(1, 1000, 1001), 4, karst_export_defaults());
    }
}

TEST(each_pass_has_its_material_and_colours_keep_their_alpha) {
    static const karst_clear_counts counts[] = {{9, 21}, {0, 3}, {300, 0}, {0, 300}, {3, 297}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        FOR_EACH_MESH_PATH {
            karst_block_triangles triangles = random_triangles(i, i ? 100 : 70000, 100);
            triangles.clear = counts[i];
            check_round_trip(path, triangles, 2, karst_export_defaults());
        }
    }
}

TEST(light_is_baked_in_linear_space) {
    const karst_export_desc desc = {.bake_light = true, .occlusion_strength = 0.7F};
    FOR_EACH_MESH_PATH {
        check_round_trip(path, random_triangles(2, 1000, 1000), 1, desc);
    }
}

TEST(chunks_past_sixteen_bit_indices_come_back) {
    FOR_EACH_MESH_PATH {
        check_round_trip(path, random_triangles(3, 65537, 25000), 2, karst_export_defaults());
    }
    // In sixteen bits, its last vertex would have the index that restarts a primitive.
    check_round_trip("edge.glb", random_triangles(3, 65536, 1), 1, karst_export_defaults());
}

TEST(a_glb_is_whole_whether_its_json_is_small_or_large_beside_its_data) {
    check_round_trip("few.glb", random_triangles(4, 65535, 1), 17, karst_export_defaults());
    check_round_trip("many.glb", random_triangles(5, 20, 1), 3000, karst_export_defaults());
    check_round_trip("shared.glb", random_triangles(5, 20, 1), 3000,
                     (karst_export_desc){.use_thread = 1});
    check_round_trip("tiny.glb", random_triangles(6, 3, 1), 3000, karst_export_defaults());
}

// The parts differ, so that one read from another's place would show.
TEST(a_glb_whose_json_outgrows_its_gap_moves_only_its_first_parts) {
    enum { PARTS = 2000, VERTICES = 400 };
    const karst_block_triangles triangles = random_triangles(7, VERTICES + PARTS, 1);
    karst_export *writer;
    assert_ok(karst_export_open("large.glb", NULL, &writer, NULL));
    for (uint32_t part = 0; part < PARTS; part++) {
        const karst_block_triangles some = {.vertices = triangles.vertices + part,
                                            .indices = (uint32_t[]){0, part % VERTICES, VERTICES},
                                            .vertex_count = VERTICES + 1,
                                            .index_count = 3};
        assert_ok(karst_export_add_triangles(writer, &some, NULL, origin_of(part), NULL));
    }
    assert_ok(karst_export_finish(writer, NULL));
    const soup mesh = read_mesh("large.glb");
    const karst_export_desc desc = karst_export_defaults();
    assert_int_equal(mesh.count, 3 * PARTS);
    for (uint32_t index = 0; index < 3 * PARTS; index++) {
        const uint32_t part = index / 3, corners[] = {0, part % VERTICES, VERTICES};
        assert_corner(&mesh.corners[index], &triangles.vertices[part + corners[index % 3]],
                      origin_of(part), &desc, true);
    }
    size_t size;
    char *bytes = read_file("large.glb", &size);
    assert_null(strstr(bytes + 20, "\"bufferViews\":[{\"buffer\":0,\"byteOffset\":0,"));
    assert_non_null(strstr(bytes + 20, "\"bufferViews\":[{\"buffer\":0,\"byteOffset\":"));
    free(bytes);
    free(mesh.corners);
    free_triangles(triangles);
}

static karst_smooth_vertex random_smooth_vertex(uint64_t *seed) {
    karst_smooth_vertex vertex = {.dominant = (uint8_t)random_bits(seed),
                                  .secondary = (uint8_t)random_bits(seed),
                                  .blend = (uint8_t)random_bits(seed),
                                  .sun = (uint8_t)random_between(seed, 0, KARST_FULL_SUN)};
    vertex.lamps = (karst_glow)random_between(seed, 0, KARST_GLOW(15, 15, 15));
    for (int axis = 0; axis < 3; axis++) {
        vertex.position[axis] = (float)random_between(seed, 5000, 645000) / 10000;
        vertex.normal[axis] = (int16_t)random_between(seed, -INT16_MAX, INT16_MAX);
    }
    return vertex;
}

static void assert_smooth_corner(const corner *found, const karst_smooth_vertex *vertex,
                                 const karst_export_desc *desc, bool is_linear) {
    const karst_int3 origin = origin_of(2);
    const double offset[3] = {origin.x, origin.y, origin.z};
    const double length = hypot(hypot(vertex->normal[0], vertex->normal[1]), vertex->normal[2]);
    const uint8_t *dominant = (const uint8_t *)&desc->palette->colours[vertex->dominant];
    const uint8_t *secondary = (const uint8_t *)&desc->palette->colours[vertex->secondary];
    const double share = vertex->blend / 255.0;
    const karst_light_sample light = {vertex->sun,
                                      {(float)(vertex->lamps & 15),
                                       (float)(vertex->lamps >> 4 & 15),
                                       (float)(vertex->lamps >> 8)}};
    for (int axis = 0; axis < 3; axis++) {
        assert_true(fabs(found->position[axis] - offset[axis] - vertex->position[axis]) < 1e-6);
        assert_true(fabs(found->normal[axis] - vertex->normal[axis] / length) < 1e-6);
        const double brightness = desc->bake_light ? karst_shade(light, 1, 1).colours[axis] : 1;
        const double linear = brightness * (to_linear(dominant[axis] / 255.0) * (1 - share) +
                                            to_linear(secondary[axis] / 255.0) * share);
        assert_true(is_linear ? fabs(found->colour[axis] - linear) < 0.6 / 65535
                              : fabs(found->colour[axis] - to_srgb(linear)) < 0.6 / 255);
    }
}

TEST(smooth_corners_come_back_with_their_materials_mixed_and_lit_in_linear_space) {
    enum { COUNT = 999 };
    static karst_smooth_vertex vertices[COUNT];
    static uint32_t indices[COUNT];
    karst_palette palette;
    uint64_t seed = 1;
    for (uint32_t index = 0; index < COUNT; index++) {
        vertices[index] = random_smooth_vertex(&seed);
        indices[index] = COUNT - 1 - index;
        memcpy(&palette.colours[index % KARST_MATERIAL_LIMIT], &(uint64_t){random_bits(&seed)}, 4);
    }
    const karst_smooth_triangles triangles = {vertices, indices, COUNT, COUNT};
    for (uint32_t bake = 0; bake < 2; bake++) {
        const karst_export_desc desc = {.bake_light = bake, .palette = &palette};
        FOR_EACH_MESH_PATH {
            karst_export *writer;
            assert_ok(karst_export_open(path, &desc, &writer, NULL));
            assert_ok(karst_export_add_triangles(writer, NULL, &triangles, origin_of(2), NULL));
            assert_ok(karst_export_finish(writer, NULL));
            const soup mesh = read_mesh(path);
            assert_int_equal(mesh.count, COUNT);
            for (size_t index = 0; index < mesh.count; index++) {
                assert_smooth_corner(&mesh.corners[index], &vertices[indices[index]], &desc,
                                     karst_mesh_format_of(path) == KARST_FORMAT_GLB);
            }
            free(mesh.corners);
        }
    }
}

TEST(smooth_vertices_that_make_no_sense_are_refused) {
    static const karst_smooth_vertex vertices[] = {
        {.normal = {0}}, {.normal = {1}, .sun = 16}, {.position = {0, INFINITY}, .normal = {1}}};
    karst_export *writer;
    assert_ok(karst_export_open("a.glb", NULL, &writer, NULL));
    assert_int_equal(karst_export_add_triangles(writer, NULL, NULL, origin_of(0), NULL),
                     KARST_ERROR_ARGUMENT);
    for (size_t index = 0; index < COUNT_OF(vertices); index++) {
        const karst_smooth_triangles triangles = {&vertices[index], (uint32_t[3]){0}, 1, 3};
        karst_error error;
        assert_fails(karst_export_add_triangles(writer, NULL, &triangles, origin_of(0), &error),
                     KARST_ERROR_ARGUMENT, error, "vertex 0");
    }
    karst_export_abandon(writer);
}

static karst_model *grey_voxel(karst_int3 at) {
    const karst_palette palette = {.colours[1] = {128, 128, 128, 255}};
    const karst_box box = {at, {at.x + 1, at.y + 1, at.z + 1}};
    karst_model *model;
    assert_ok(karst_model_from_array(&(karst_block){1}, box, &palette, NULL, &model, NULL));
    return model;
}

TEST(one_voxel_of_srgb_128_is_linear_0_216_in_a_small_glb) {
    karst_model *model = grey_voxel((karst_int3){0, 0, 0});
    export_model(model, "grey.glb", NULL);
    const soup mesh = read_mesh("grey.glb");
    assert_int_equal(mesh.count, 36);
    for (size_t index = 0; index < 3 * mesh.count; index++) {
        assert_true(fabs(mesh.corners[index / 3].colour[index % 3] - 0.216) < 0.0005);
    }
    size_t size;
    free(read_file("grey.glb", &size));
    assert_in_range(size, 1, 2048);
    free(mesh.corners);
    karst_model_destroy(model);
}

TEST(a_world_keeps_its_coordinates_out_to_the_limit) {
    static const karst_int3 places[] = {{5000001, -7, -5000003}, {(1 << 30) - 1, 3, -(1 << 30)}};
    for (size_t index = 0; index < COUNT_OF(places); index++) {
        karst_model *model = grey_voxel(places[index]);
        FOR_EACH_MESH_PATH {
            export_model(model, path, NULL);
            const measures found = measure_mesh(path);
            assert_true(found.volume == 1 && found.area == 6);
            assert_memory_equal(&found.bounds.min, &places[index], sizeof *places);
        }
        karst_model_destroy(model);
    }
}

TEST(the_extension_chooses_the_format_in_any_case) {
    assert_int_equal(karst_mesh_format_of("a.GLB"), KARST_FORMAT_GLB);
    assert_int_equal(karst_mesh_format_of("a.ply/b c.Obj"), KARST_FORMAT_OBJ);
    assert_int_equal(karst_mesh_format_of("é.ply"), KARST_FORMAT_PLY);
    assert_int_equal(karst_mesh_format_of("a.ply/glb"), KARST_FORMAT_UNKNOWN);
    assert_int_equal(karst_mesh_format_of(NULL), KARST_FORMAT_UNKNOWN);
    karst_export *writer;
    karst_error error;
    assert_fails(karst_export_open("a.gltf", NULL, &writer, &error), KARST_ERROR_ARGUMENT, error,
                 "a.gltf: the name of a mesh file must end in");
    assert_int_equal(count_files(), 0);
}

static void assert_add_refused(karst_export *writer, karst_block_vertex vertex, uint32_t last_index,
                               uint32_t index_count, const char *words) {
    const karst_block_triangles triangles = {
        &vertex, (uint32_t[]){0, 0, last_index}, 1, index_count, {0}};
    karst_error error;
    assert_fails(karst_export_add_triangles(writer, &triangles, NULL, origin_of(0), &error),
                 KARST_ERROR_ARGUMENT, error, words);
}

TEST(bad_arguments_are_refused_and_spoil_nothing) {
    karst_export *writer;
    karst_error error;
    assert_fails(karst_export_open("a.ply", &(karst_export_desc){.occlusion_strength = NAN},
                                   &writer, &error),
                 KARST_ERROR_ARGUMENT, error, "occlusion_strength");
    assert_int_equal(karst_export_open(NULL, NULL, &writer, NULL), KARST_ERROR_ARGUMENT);
    assert_int_equal(karst_export_finish(NULL, NULL), KARST_ERROR_ARGUMENT);
    assert_ok(karst_export_open("a.ply", NULL, &writer, NULL));
    assert_int_equal(karst_export_add_triangles(writer, NULL, NULL, origin_of(0), NULL),
                     KARST_ERROR_ARGUMENT);
    assert_add_refused(writer, (karst_block_vertex){.normal = {127}}, 1, 3, "an index is past");
    assert_add_refused(writer, (karst_block_vertex){.normal = {127}}, 0, 2, "whole triangles");
    assert_add_refused(writer, (karst_block_vertex){.normal = {0}}, 0, 3, "no normal");
    assert_add_refused(writer, (karst_block_vertex){.normal = {127}, .sun = 16}, 0, 3, "sunlight");
    assert_add_refused(writer, (karst_block_vertex){.normal = {127}, .lamps = {0, 0, 16}}, 0, 3,
                       "lamplight");
    const karst_smooth_vertex too_bright = {.normal = {INT16_MAX}, .lamps = 1 << 12};
    const karst_smooth_triangles bright = {&too_bright, (uint32_t[3]){0}, 1, 3};
    assert_fails(karst_export_add_triangles(writer, NULL, &bright, origin_of(0), &error),
                 KARST_ERROR_ARGUMENT, error, "lamplight");
    assert_add_refused(writer, (karst_block_vertex){.position = {NAN}, .normal = {127}}, 0, 3,
                       "not within");
    karst_block_triangles triangles = random_triangles(6, 3, 1);
    triangles.clear = (karst_clear_counts){3, 3};
    assert_fails(karst_export_add_triangles(writer, &triangles, NULL, origin_of(0), &error),
                 KARST_ERROR_ARGUMENT, error, "3 translucent");
    triangles.clear.cut_out = 0;
    assert_fails(karst_export_add_triangles(writer, &triangles, &bright, origin_of(0), &error),
                 KARST_ERROR_ARGUMENT, error, "lamplight");
    assert_ok(karst_export_add_triangles(writer, &triangles, NULL, origin_of(0), NULL));
    assert_ok(karst_export_finish(writer, NULL));
    const soup mesh = read_mesh("a.ply");
    assert_int_equal(mesh.count, 3);
    free(mesh.corners);
    free_triangles(triangles);
}

TEST(an_event_that_a_file_cannot_hold_is_refused) {
    karst_export *writer;
    karst_error error;
    assert_ok(karst_export_open("a.glb", NULL, &writer, NULL));
    const struct {
        karst_event event;
        const char *words;
    } cases[] = {
        {{.kind = KARST_EVENT_REMOVE}, "take a mesh back"},
        {{KARST_EVENT_MESH, .chunk.part = 1 + KARST_SIDE_COUNT}, "level or part"},
        {{KARST_EVENT_MESH, .chunk.level = -1}, "level or part"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(karst_export_add_event(writer, &cases[i].event, &error), KARST_ERROR_ARGUMENT,
                     error, cases[i].words);
    }
    assert_int_equal(karst_export_add_event(writer, NULL, NULL), KARST_ERROR_ARGUMENT);
    karst_export_abandon(writer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(corners_come_back_exactly_near_and_far),
        TEST_IN_FOLDER(each_pass_has_its_material_and_colours_keep_their_alpha),
        TEST_IN_FOLDER(light_is_baked_in_linear_space),
        TEST_IN_FOLDER(chunks_past_sixteen_bit_indices_come_back),
        TEST_IN_FOLDER(a_glb_is_whole_whether_its_json_is_small_or_large_beside_its_data),
        TEST_IN_FOLDER(a_glb_whose_json_outgrows_its_gap_moves_only_its_first_parts),
        TEST_IN_FOLDER(smooth_corners_come_back_with_their_materials_mixed_and_lit_in_linear_space),
        TEST_IN_FOLDER(smooth_vertices_that_make_no_sense_are_refused),
        TEST_IN_FOLDER(one_voxel_of_srgb_128_is_linear_0_216_in_a_small_glb),
        TEST_IN_FOLDER(a_world_keeps_its_coordinates_out_to_the_limit),
        TEST_IN_FOLDER(the_extension_chooses_the_format_in_any_case),
        TEST_IN_FOLDER(an_event_that_a_file_cannot_hold_is_refused),
        TEST_IN_FOLDER(bad_arguments_are_refused_and_spoil_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

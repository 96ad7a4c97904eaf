#include "arguments/sweep.h"
#include "io/support/folder.h"
#include "io/support/vox_file.h"
#include "karst/export.h"
#include "karst/heightmap.h"
#include "karst/palette.h"
#include "karst/save_file.h"
#include "karst/volume.h"

#include <stdio.h>

static const karst_rgba pixels[4] = {{10, 10, 10, 255}, {90, 90, 90, 255}};

static void assert_refuses_a_world(karst_generator generator) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = generator;
    desc.threads = 0;
    karst_world *world;
    karst_event event;
    karst_result result = karst_world_create(&desc, &world, &error);
    if (result == KARST_OK) {
        assert_ok(karst_world_add_viewer(world, (karst_vec3){0}, NULL, NULL));
        result = karst_world_wait(world, &event, &error);
        karst_world_destroy(world);
    }
    assert_fails(result, KARST_ERROR_ARGUMENT, error, "NULL");
}

TEST(pictures) {
    SWEEP(karst_output_check(NEED("a.png"), &error));
    SWEEP(karst_png_write(NEED("a.png"), NEED(pixels), VALUE(2U), VALUE(2U), &error));
    karst_palette palette;
    SWEEP(karst_palette_load(NEED("a.png"), ALLOCATOR, NEED(&palette), &error));
    karst_textures textures = {0};
    SWEEP_THEN(karst_textures_load(NEED((const char *[]){NEED("a.png")}), VALUE(1U), ALLOCATOR,
                                   NEED(&textures), &error),
               karst_textures_destroy(&textures, &thrifty));
    SURVIVE(karst_textures_destroy(MAYBE(&textures), MAYBE(&thrifty)));

    const karst_heightmap_desc desc = karst_heightmap_defaults();
    karst_heightmap *heightmap = NULL;
    SWEEP_NEW(karst_heightmap_load(NEED("a.png"), MAYBE(ZEROED(FIELDS(&desc, scale, keep_steps))),
                                   NEED(&heightmap), &error),
              heightmap, karst_heightmap_destroy);
    assert_null(karst_heightmap_get_info(NULL));
    assert_refuses_a_world(karst_generator_heightmap(NULL));
}

TEST(volumes_and_scenes) {
    write_file("a.raw", "12345678", 8);
    const karst_volume_desc desc = {.size = {2, 2, 2}, .iso = 50, KARST_LAYER_GROUND};
    karst_volume *volume = NULL;
    SWEEP_NEW(karst_volume_load(NEED("a.raw"), MAYBE(ZEROED(FIELDS(&desc, size, layer))),
                                NEED(&volume), &error),
              volume, karst_volume_destroy);
    assert_null(karst_volume_get_info(NULL));
    assert_refuses_a_world(karst_generator_volume(NULL));

    vox_file *file = vox_start(150);
    vox_dot(file, 1);
    write_file("a.vox", file->bytes, file->size);
    karst_model *model = NULL;
    karst_vox_info info;
    const karst_vox_desc settings = {.allocator = thrifty};
    SWEEP_NEW(
        karst_vox_load(NEED("a.vox"), MAYBE(ZEROED(&settings)), NEED(&model), MAYBE(&info), &error),
        model, karst_model_destroy);
    SWEEP_NEW(karst_vox_parse(NEED(file->bytes), file->size, MAYBE(ZEROED(&settings)), NEED(&model),
                              MAYBE(&info), &error),
              model, karst_model_destroy);
    free(file);
}

static karst_export *writer;

static void start_afresh(const char *path) {
    karst_export_abandon(writer);
    assert_ok(karst_export_open(path, &(karst_export_desc){.bake_light = 1}, &writer, NULL));
}

static void sweep_meshes(const char *path) {
    const uint32_t indices[3] = {0, 1, 2};
    const karst_block_vertex corners[3] = {
        {{1}, .normal = {127}}, {.normal = {127}}, {.normal = {127}}};
    const karst_smooth_vertex points[3] = {
        {{1}, .normal = {32767}}, {.normal = {32767}}, {.normal = {32767}}};
    const karst_int3 origin = {0};
    const karst_event event = {KARST_EVENT_MESH, .triangles = {corners, indices, 3, 3, {0}}};
    start_afresh(path);
    SWEEP(karst_export_check_room(NEED(writer), VALUE(UINT64_C(3)), VALUE(UINT64_C(1)), &error));
    SWEEP_THEN(karst_export_add_triangles(
                   NEED(writer),
                   NEED(ZEROED(
                       FIELDS((&(karst_block_triangles){FIRST(corners), FIRST(indices), 3, 3, {0}}),
                              clear, clear))),
                   NULL, VALUE(origin), &error),
               start_afresh(path));
    SWEEP_THEN(karst_export_add_triangles(
                   NEED(writer), NULL,
                   NEED(ZEROED((&(karst_smooth_triangles){FIRST(points), FIRST(indices), 3, 3}))),
                   VALUE(origin), &error),
               start_afresh(path));
    SWEEP_THEN(
        karst_export_add_event(NEED(writer), NEED(ZEROED(FIELDS(&event, kind, origin))), &error),
        start_afresh(path));
}

TEST(exports) {
    const karst_export_desc desc = karst_export_defaults();
    SURVIVE(karst_mesh_format_of(MAYBE("a.glb")));
    SWEEP_NEW(karst_export_open(NEED("a.glb"),
                                MAYBE(ZEROED(FIELDS(&desc, bake_light, occlusion_strength))),
                                NEED(&writer), &error),
              writer, karst_export_abandon);
    sweep_meshes("a.glb");
    sweep_meshes("a.obj");
    sweep_meshes("a.ply");
    assert_fails(karst_export_finish(NULL, &error), KARST_ERROR_ARGUMENT, error, "NULL");
    karst_export_abandon(writer);
}

static karst_world_desc hills(void) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    desc.threads = 0;
    return desc;
}

TEST(saves) {
    const karst_save_desc settings = karst_save_defaults();
    karst_world_desc desc = hills(), other_desc = hills();
    karst_save *save = NULL, *other;
    SWEEP_THEN(karst_save_open(NEED("a.karst"), MAYBE(FIELDS(&settings, access, access)),
                               NEED(ZEROED(FIELDS(&desc, iso, map))), NEED(&save), &error),
               (karst_save_close(save), save = NULL, desc = hills()));
    assert_ok(karst_save_open("a.karst", NULL, &desc, &save, NULL));
    assert_ok(karst_save_open("b.karst", NULL, &other_desc, &other, NULL));
    karst_save_report report;
    SURVIVE(karst_save_get_info(MAYBE(save)));
    SWEEP(karst_save_check(NEED(save), NEED(&report), &error));

    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    char byte = 0;
    size_t size;
    karst_int3 chunk;
    SWEEP(karst_world_set_blob(NEED(world), NEED("a"), NEED(&byte), 1, &error));
    SWEEP(karst_world_get_blob(NEED(world), NEED("a"), NEED(&byte), 1, NEED(&size), &error));
    SWEEP(karst_world_flush(NEED(world), &error));
    SWEEP(karst_world_save_status(NEED(world), &error));
    SURVIVE(karst_world_poll_damage(MAYBE(world), MAYBE(&chunk), MAYBE(&error)));
    SWEEP(karst_world_copy_to(NEED(world), NEED(&other_desc.store), &error));
    assert_fails(karst_world_copy_to(world, &(karst_store){0}, &error), KARST_ERROR_ARGUMENT, error,
                 "store");
    SWEEP_THEN(karst_save_copy(NEED(world), NEED("c.karst"), MAYBE(&settings), &error),
               (void)remove("c.karst"));
    assert_ok(karst_world_close(NULL, NULL));
    assert_ok(karst_world_close(world, NULL));
    karst_save_close(other);
    karst_save_close(save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SWEEP_TEST(pictures),
        SWEEP_TEST(volumes_and_scenes),
        SWEEP_TEST(exports),
        SWEEP_TEST(saves),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}

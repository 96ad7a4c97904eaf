#include "arguments/sweep.h"

static karst_world *world;
static karst_viewer_id viewer;
static const karst_vec3 point = {8, 12, 8};
static const karst_int3 voxel = {8, 8, 8};
static const karst_box box = {.max = {2, 2, 2}}; // Zeros only shrink it, so arrays still fit.

static karst_world_desc small_world(void) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    desc.map = (karst_box){.max = {16, 32, 16}};
    desc.view_distance = desc.query_distance = 32;
    desc.threads = 0;
    desc.allocator = thrifty;
    return desc;
}

static int open_world(void **state) {
    (void)state;
    const karst_world_desc desc = small_world();
    assert_ok(karst_world_create(&desc, &world, NULL));
    assert_ok(karst_world_add_viewer(world, point, &viewer, NULL));
    settle_world(world);
    return 0;
}

static int close_world(void **state) {
    karst_world_destroy(world);
    return sweep_report(state);
}

#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)

// A world that is accepted must also run.
static void run_and_destroy(karst_world *made) {
    if (made && karst_world_add_viewer(made, point, NULL, NULL) == KARST_OK) {
        karst_world_update(made, NULL);
        karst_world_update(made, NULL);
    }
    karst_world_destroy(made);
}

TEST(settings) {
    const karst_world_desc desc = small_world();
    karst_world *made = NULL;
    SWEEP(karst_world_desc_check(NEED(ZEROED(&desc)), &error));
#define NUMBERS                                                                                    \
    FIELDS(FIELDS(FIELDS(&desc, iso, history_bytes), jobs_per_frame, threads), simd, simd)
    SWEEP_NEW(karst_world_create(NEED(ZEROED(FIELDS(NUMBERS, generator.layers, generator.sea))),
                                 NEED(&made), &error),
              made, run_and_destroy);
}

TEST(viewers_events_and_queries) {
    karst_viewer_id other = 0;
    karst_event event;
    SWEEP_THEN(karst_world_set_view_distance(NEED(world), VALUE(32.0), &error),
               settle_world(world));
    SWEEP_THEN(karst_world_add_viewer(NEED(world), FINITE(VALUE(point)), MAYBE(&other), &error),
               settle_world(world));
    SWEEP_THEN(karst_world_move_viewer(NEED(world), VALUE(other), FINITE(VALUE(point)), &error),
               settle_world(world));
    SWEEP(karst_world_remove_viewer(NEED(world), VALUE(other), &error));
    SWEEP(karst_world_update(NEED(world), &error));
    SWEEP(karst_world_wait(NEED(world), NEED(&event), &error));
    SURVIVE(karst_world_poll(MAYBE(world), MAYBE(&event)));
    SURVIVE(karst_world_hasten_removals(MAYBE(world), MAYBE(&event.chunk), 1));
    SURVIVE(karst_world_get_desc(MAYBE(world)));
    SURVIVE(karst_world_get_stats(MAYBE(world)));
    SURVIVE(karst_world_is_ready(MAYBE(world), VALUE(box)));

    karst_block blocks[8];
    karst_ground ground[8];
    karst_light_levels levels;
    karst_light_sample sample;
    SWEEP(karst_world_get_block(NEED(world), VALUE(voxel), NEED(blocks), &error));
    SWEEP(karst_world_get_ground(NEED(world), VALUE(voxel), NEED(ground), &error));
    SWEEP(karst_world_get_light(NEED(world), VALUE(voxel), NEED(&levels), &error));
    SWEEP(karst_world_sample_light(NEED(world), FINITE(VALUE(point)), NEED(&sample), &error));
    SWEEP(karst_world_read_blocks(NEED(world), *FIELDS(&box, max, max), NEED(blocks), &error));
    SWEEP(karst_world_read_ground(NEED(world), *FIELDS(&box, max, max), NEED(ground), &error));
}

TEST(edits) {
    static const karst_block blocks[KARST_BLOCK_TYPE_LIMIT] = {1};
    static const karst_ground ground[8];
    karst_model *model;
    assert_ok(karst_model_from_array(blocks, box, karst_default_palette(), NULL, &model, NULL));
    const karst_vec3 other = {9, 13, 9};
    const karst_shape ball = karst_shape_sphere(point, 2);
    const karst_block stone = KARST_STONE;
    karst_edit_report report;
#define EDIT(made)                                                                                 \
    SWEEP(karst_world_edit(NEED(world), NEED(ZEROED(&(karst_edit[]){made}[0])), MAYBE(&report),    \
                           &error))
    EDIT(karst_edit_fill(VALUE(ball), VALUE(stone)));
    EDIT(karst_edit_fill(karst_shape_voxels(VALUE(box)), stone));
    EDIT(karst_edit_write_blocks(*FIELDS(&box, max, max), NEED(blocks)));
    EDIT(karst_edit_write_ground(*FIELDS(&box, max, max), NEED(ground)));
    EDIT(karst_edit_stamp(NEED(model), VALUE(voxel), VALUE(1U), MAYBE(blocks)));
    EDIT(karst_edit_add(karst_shape_sphere(FINITE(point), FINITE(VALUE(2.0))), VALUE(stone)));
    EDIT(karst_edit_dig(karst_shape_capsule(FINITE(point), FINITE(VALUE(other)), FINITE(1.0))));
    EDIT(karst_edit_paint(karst_shape_box(FINITE(point), FINITE(VALUE(other))), VALUE(stone)));
    EDIT(karst_edit_smooth(ball, VALUE(1.F)));
    EDIT(karst_edit_flatten(ball, FINITE(VALUE(point)), FINITE(VALUE(other)), VALUE(1.F), stone));
    karst_model_destroy(model);

    SWEEP(karst_world_set_block(NEED(world), VALUE(voxel), VALUE(stone), &error));
    SURVIVE(karst_world_poll_report(MAYBE(world), MAYBE(&report)));
    SWEEP(karst_world_finish_edits(NEED(world), &error));
    SURVIVE(karst_world_begin_group(MAYBE(world)));
    SURVIVE(karst_world_end_group(MAYBE(world)));
    SURVIVE(karst_world_end_group(world));
    SWEEP(karst_world_undo(NEED(world), &error));
    SWEEP(karst_world_redo(NEED(world), &error));
    SURVIVE(karst_world_clear_history(MAYBE(world)));

    const karst_glow glow = 15;
    karst_lamp_id lamp = 0;
    SWEEP(
        karst_world_add_lamp(NEED(world), FINITE(VALUE(point)), VALUE(glow), MAYBE(&lamp), &error));
    SWEEP(
        karst_world_move_lamp(NEED(world), VALUE(lamp), FINITE(VALUE(point)), VALUE(glow), &error));
    SWEEP(karst_world_remove_lamp(NEED(world), VALUE(lamp), &error));
    settle_world(world);
}

TEST(network) {
    static uint8_t bytes[KARST_CHUNK_BYTES_LIMIT];
    const karst_edit edit = karst_edit_fill(karst_shape_sphere(point, 2), KARST_BRICK);
    karst_edit_info info;
    karst_edit_report report;
    karst_int3 chunk = {0};
    size_t size = 0, count;
    SWEEP(karst_world_encode_edit(NEED(world), NEED(ZEROED(&edit)), NEED(bytes), sizeof bytes,
                                  NEED(&count), &error));
    assert_ok(karst_world_encode_edit(world, &edit, bytes, sizeof bytes, &size, NULL));
    SWEEP(karst_world_inspect_edit(NEED(world), NEED(bytes), size, NEED(&info), &error));
    SWEEP(
        karst_world_apply_edit(NEED(world), NEED(bytes), size, VALUE(64), MAYBE(&report), &error));
    settle_world(world);
    SWEEP(karst_world_list_undo(NEED(world), NEED(&chunk), 1, NEED(&count), &error));
    SWEEP(karst_world_list_redo(NEED(world), NEED(&chunk), 1, NEED(&count), &error));
    SWEEP(karst_world_list_edited(NEED(world), VALUE(box), NEED(&chunk), 1, NEED(&count), &error));
    SWEEP(karst_world_encode_chunk(NEED(world), VALUE(chunk), NEED(bytes), NEED(&size), &error));
    assert_ok(karst_world_encode_chunk(world, chunk, bytes, &size, NULL));
    SWEEP(karst_world_apply_chunk(NEED(world), NEED(bytes), size, &error));
}

TEST(physics) {
    const karst_vec3 above = {8, 31, 8}, down = {0, -20, 0};
    const karst_bounds bounds = karst_bounds_around(above, 0.5);
    const karst_shape ball = karst_shape_sphere(above, 2);
    const karst_ray ray = {above, down, 20, 0};
    const karst_sweep sweep = {bounds, down, 0};
    karst_hit hit;
    SURVIVE(karst_bounds_around(VALUE(point), VALUE(1.0)));
    SWEEP(karst_raycast(NEED(world), PLAIN(&ray), NEED(&hit), &error));
    SWEEP(karst_sweep_box(NEED(world), PLAIN(&sweep), NEED(&hit), &error));
    SWEEP(karst_overlap_box(NEED(world), FINITE(VALUE(bounds)), VALUE(0U), &error));
    SURVIVE(karst_shape_overlaps(VALUE(ball), VALUE(bounds)));
    SURVIVE(karst_shape_blocks_overlap(VALUE(ball), VALUE(bounds)));

    const karst_character_desc desc = karst_character_defaults();
    const karst_intent intent = {.velocity = {1, 0, 0}};
    karst_character body = {.position = above};
    SURVIVE(karst_character_bounds(PLAIN(&desc), VALUE(point)));
    SWEEP_THEN(karst_character_step(NEED(world), PLAIN(&desc), PLAIN(&intent), FINITE(VALUE(0.1)),
                                    PLAIN(&body), &error),
               body = (karst_character){.position = point});
    SWEEP(karst_character_place(NEED(world), PLAIN(&desc), FINITE(VALUE(above)),
                                FINITE(VALUE(30.0)), PLAIN(&body), &error));

    karst_collider_mesher *mesher = NULL;
    karst_collider collider;
    SWEEP_NEW(karst_collider_mesher_create(ALLOCATOR, SIMD, NEED(&mesher), &error), mesher,
              karst_collider_mesher_destroy);
    assert_ok(karst_collider_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL));
    SWEEP(karst_mesh_collider(NEED(mesher), NEED(world), VALUE(box), VALUE(0U), NEED(&collider),
                              &error));
    karst_collider_mesher_destroy(mesher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SWEEP_TEST(settings), WORLD_TEST(viewers_events_and_queries),
        WORLD_TEST(edits),    WORLD_TEST(network),
        WORLD_TEST(physics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

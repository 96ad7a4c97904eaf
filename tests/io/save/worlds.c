// Worlds that are saved to a file and opened again.
#include "io/save/support.h"
#include "world/far_host.h"
#include "world/host.h"

#include <pthread.h>
#include <stdio.h>

enum { N = KARST_CHUNK_SIZE };

typedef struct session {
    opened file;
    host *game;
} session;

static session start(karst_vec3 position) {
    session play = {.file = must_open(WORLD, KARST_SAVE_OPEN_OR_CREATE)};
    play.game = host_create(&play.file.desc, position);
    return play;
}

static void quit(session play) {
    assert_ok(karst_world_close(play.game->world, NULL));
    play.game->world = NULL;
    host_destroy(play.game);
    karst_save_close(play.file.save);
}

static void fill(session play, karst_box box, karst_block block) {
    const karst_edit edit = karst_edit_fill(karst_shape_voxels(box), block);
    assert_true(karst_world_edit(play.game->world, &edit, NULL, NULL) >= 0);
}

static void place(session play, karst_int3 at, karst_block block) {
    assert_true(karst_world_set_block(play.game->world, at, block, NULL) >= 0);
}

static karst_block visit(session play, karst_int3 at) {
    host_move(play.game, (karst_vec3){at.x, at.y, at.z});
    host_settle(play.game);
    return host_block(play.game, at.x, at.y, at.z);
}

TEST(quitting_straight_after_edits_saves_them_in_the_right_chunks) {
    const int32_t edge = KARST_COORDINATE_LIMIT;
    const karst_int3 voxels[] = {{-N - 1, -N - 1, -N - 1},
                                 {-N, -N, -N},
                                 karst_voxel_at((karst_vec3){-0.5, -0.5, -0.5}),
                                 {-edge, -2048, edge - 1}};
    session play = start((karst_vec3){0});
    for (size_t i = 0; i < COUNT_OF(voxels); i++) {
        place(play, voxels[i], KARST_BRICK);
    }
    quit(play);
    assert_int_equal(run_sql(WORLD, "SELECT count(*) FROM entries WHERE kind = 0"), 3);
    assert_int_equal(run_sql(WORLD,
                             "SELECT count(*) FROM entries WHERE kind = 0 AND (x, y, z) IN "
                             "(VALUES (-1, -1, -1), (-2, -2, -2), (-16777216, -32, 16777215))"),
                     3);
    play = start((karst_vec3){0});
    for (size_t i = 0; i < COUNT_OF(voxels); i++) {
        assert_int_equal(visit(play, voxels[i]), KARST_BRICK);
    }
    quit(play);
}

static void assert_sun_in_shaft(session play, int sun) {
    for (int32_t y = -20 * N; y < 0; y += 5 * N - 1) {
        assert_int_equal(visit(play, (karst_int3){0, y, 0}), KARST_AIR);
        assert_int_equal(host_sun(play.game, 0, y, 0), sun);
    }
}

TEST(a_saved_cap_darkens_a_deep_shaft_until_it_is_removed) {
    const karst_box shaft = {{-1, -20 * N, -1}, {1, 2 * N, 1}},
                    cap = {{-20, 0, -20}, {20, 2 * N, 20}};
    const karst_vec3 bottom = {0, -20 * N, 0};
    session play = start((karst_vec3){0});
    fill(play, shaft, KARST_AIR);
    fill(play, cap, KARST_BRICK);
    quit(play);
    play = start(bottom);
    assert_sun_in_shaft(play, 0);
    quit(play);
    play = start(bottom);
    host_settle(play.game);
    fill(play, cap, KARST_AIR);
    assert_sun_in_shaft(play, 15);
    quit(play);
    play = start(bottom);
    assert_sun_in_shaft(play, 15);
    quit(play);
}

static far_host *open_far(uint32_t layer, karst_vec3 position, karst_save_access access,
                          karst_save **save) {
    static const int32_t height = 61;
    karst_world_desc desc = far_world(plain_generator(&height, layer), 512 << 5);
    desc.map = (karst_box){{0, -64, 0}, {129 << 5, 256, 160}};
    karst_save_desc wanted = karst_save_defaults();
    wanted.generator_name = "plain";
    wanted.access = access;
    assert_ok(karst_save_open(WORLD, &wanted, &desc, save, NULL));
    return far_host_create(&desc, position);
}

static void assert_crater_shows(far_host *game, karst_vec3 centre, int level) {
    far_host_view_at_level(game, centre, level);
    const summit bottom = summit_at(game, centre.x + 0.3, centre.z + 0.3, level);
    assert_near(bottom.height, centre.y - 40, 1 + (1 << 2 * level) / 64.0, level);
}

TEST(a_crater_shows_at_each_level_on_the_way_back_after_a_restart) {
    const karst_vec3 centre = {70, 61, 58};
    FOR_EACH_LAYER (layer) {
        karst_save *save;
        far_host *game = open_far(layer, centre, KARST_SAVE_OPEN_OR_CREATE, &save);
        far_host_edit(game, removal(layer, karst_shape_sphere(centre, 40)));
        for (int level = 0; level <= 5; level++) {
            assert_crater_shows(game, centre, level);
        }
        far_host_destroy(game);
        karst_save_close(save);
        game = open_far(layer, (karst_vec3){-4000, 61, 58}, KARST_SAVE_OPEN_OR_CREATE, &save);
        for (int level = 5; level >= 0; level--) {
            assert_crater_shows(game, centre, level);
        }
        far_host_destroy(game);
        karst_save_close(save);
        assert_int_equal(remove(WORLD), 0);
    }
}

static karst_result fill_like_hills(void *context, const karst_fill *fill, karst_error *error) {
    return karst_generator_hills(context).fill(context, fill, error);
}

TEST(ground_is_saved_and_copied_as_differences_only_over_a_built_in_generator) {
    karst_terrain_desc hills = karst_hills_defaults();
    hills.layer = KARST_LAYER_GROUND;
    const karst_save_desc wanted = {.access = KARST_SAVE_CREATE, .generator_name = "mine"};
    for (int is_built_in = 0; is_built_in < 2; is_built_in++) {
        karst_world_desc desc = far_world(karst_generator_hills(&hills), 0);
        desc.generator.fill = is_built_in ? desc.generator.fill : fill_like_hills;
        karst_save *save;
        karst_world *world;
        assert_ok(karst_save_open(WORLD, &wanted, &desc, &save, NULL));
        assert_ok(karst_world_create(&desc, &world, NULL));
        const karst_edit dig = karst_edit_dig(karst_shape_sphere((karst_vec3){32, 12, 32}, 3));
        assert_true(karst_world_edit(world, &dig, NULL, NULL) >= 0);
        assert_ok(karst_save_copy(world, "copy", &wanted, NULL));
        assert_ok(karst_world_close(world, NULL));
        karst_save_close(save);
        const char *const paths[] = {WORLD, "copy"};
        for (size_t i = 0; i < COUNT_OF(paths); i++) {
            const int64_t size = run_sql(paths[i], "SELECT max(length(frame)) FROM contents");
            assert_true(is_built_in ? size < 2000 : size > 10000);
            assert_int_equal(remove(paths[i]), 0);
        }
    }
}

// Holds every write back until the test lets go of it.
static pthread_mutex_t slow_disk = PTHREAD_MUTEX_INITIALIZER;
static karst_store fast_store;

static karst_result write_slowly(void *context, const karst_record *records, size_t count,
                                 karst_error *error) {
    pthread_mutex_lock(&slow_disk);
    pthread_mutex_unlock(&slow_disk);
    return fast_store.write(context, records, count, error);
}

TEST(an_edit_is_there_on_returning_before_a_slow_file_has_taken_it) {
    const karst_int3 home = {3, 100, 3}, away = {100000, 100, 0};
    session play = {.file = must_open(WORLD, KARST_SAVE_CREATE)};
    fast_store = play.file.desc.store;
    play.file.desc.store.write = write_slowly;
    play.file.desc.threads = 1;
    play.game = host_create(&play.file.desc, (karst_vec3){0});
    place(play, home, KARST_PLANKS);
    assert_ok(karst_world_flush(play.game->world, NULL));

    pthread_mutex_lock(&slow_disk);
    place(play, home, KARST_BRICK);
    visit(play, away);
    const karst_block found = visit(play, home);
    const karst_result status = karst_world_save_status(play.game->world, NULL);
    pthread_mutex_unlock(&slow_disk);
    assert_int_equal(found, KARST_BRICK);
    assert_int_equal(status, KARST_QUEUED);
    quit(play);
}

TEST(on_a_full_disk_closing_fails_and_loses_nothing) {
    const karst_int3 at = {3, 3, 3};
    session play = start((karst_vec3){0});
    place(play, at, KARST_BRICK);
    karst_error error;
    limit_file_size(2048);
    const karst_result result = karst_world_close(play.game->world, &error);
    lift_file_size_limit();
    assert_fails(result, KARST_ERROR_SYSTEM, error, WORLD ": cannot write it: File too large");
    assert_int_equal(visit(play, at), KARST_BRICK);
    quit(play);
    play = start((karst_vec3){0});
    assert_int_equal(visit(play, at), KARST_BRICK);
    quit(play);
}

TEST(one_damaged_chunk_is_reported_once_and_kept_and_the_rest_loads) {
    const karst_int3 lost = {N - 1, 100, 9}, kept = {N, 100, 9}, far = {100000, 100, 9};
    static const char old_bytes[] = "SELECT count(*) FROM contents WHERE frame = x'BAD0'";
    session play = start((karst_vec3){0});
    place(play, lost, KARST_BRICK);
    place(play, kept, KARST_BRICK);
    quit(play);
    run_sql(WORLD, "UPDATE contents SET frame = x'BAD0' WHERE id IN "
                   "(SELECT content FROM entries WHERE kind = 0 AND x = 0)");

    play = start((karst_vec3){0});
    assert_int_equal(visit(play, lost), KARST_AIR);
    visit(play, far);
    assert_int_equal(visit(play, kept), KARST_BRICK);
    karst_int3 chunk;
    karst_error cause;
    assert_true(karst_world_poll_damage(play.game->world, &chunk, &cause));
    assert_true(chunk.x == 0 && chunk.y == 1 && chunk.z == 0);
    assert_fails(cause.code, KARST_ERROR_FORMAT, cause, "cut short or malformed");
    assert_false(karst_world_poll_damage(play.game->world, &chunk, NULL));
    place(play, kept, KARST_PLANKS);
    assert_ok(karst_world_flush(play.game->world, NULL));
    assert_int_equal(report_of(&play.file).damaged, 1);

    place(play, lost, KARST_PLANKS);
    assert_ok(karst_world_flush(play.game->world, NULL));
    const karst_save_report report = report_of(&play.file);
    assert_true(report.damaged == 0 && report.set_aside == 1);
    quit(play);
    assert_int_equal(run_sql(WORLD, old_bytes), 1);
}

TEST(a_copy_has_the_stored_chunks_and_blobs_and_the_unsaved_ones) {
    const karst_int3 old = {3, 100, 3}, new = {300, 100, 3};
    session play = start((karst_vec3){0});
    place(play, old, KARST_BRICK);
    assert_ok(karst_world_set_blob(play.game->world, "a", "1", 1, NULL));
    assert_ok(karst_world_set_blob(play.game->world, "b", "2", 1, NULL));
    quit(play);

    play = (session){.file = must_open(WORLD, KARST_SAVE_READ)};
    play.game = host_create(&play.file.desc, (karst_vec3){0});
    place(play, new, KARST_PLANKS);
    karst_error error;
    karst_world_begin_group(play.game->world);
    assert_fails(karst_save_copy(play.game->world, "copy", NULL, &error), KARST_ERROR_ARGUMENT,
                 error, "copy: cannot save inside a group");
    karst_world_end_group(play.game->world);
    assert_ok(karst_save_copy(play.game->world, "copy", NULL, NULL));
    assert_fails(karst_save_copy(play.game->world, "copy", NULL, &error), KARST_ERROR_SYSTEM, error,
                 "exists already");
    const opened copy = must_open("copy", KARST_SAVE_READ);
    assert_int_equal(report_of(&copy).blobs, 2);
    assert_int_equal(report_of(&play.file).edited_chunks, 1);
    karst_save_close(copy.save);
    quit(play);

    assert_int_equal(rename("copy", WORLD), 0);
    play = start((karst_vec3){0});
    assert_int_equal(visit(play, old), KARST_BRICK);
    assert_int_equal(visit(play, new), KARST_PLANKS);
    quit(play);
}

static void assert_world_is_refused(karst_world_desc desc, const char *cause) {
    karst_world *world;
    karst_error error;
    assert_fails(karst_world_create(&desc, &world, &error), KARST_ERROR_ARGUMENT, error, cause);
}

TEST(a_save_takes_one_writing_world_at_a_time_and_any_that_read) {
    const opened file = must_open(WORLD, KARST_SAVE_CREATE);
    karst_world *writer, *reader;
    assert_ok(karst_world_create(&file.desc, &writer, NULL));
    assert_world_is_refused(file.desc, WORLD ": another world writes to it");
    karst_world_desc reading = file.desc;
    reading.store.write = NULL;
    assert_ok(karst_world_create(&reading, &reader, NULL));
    karst_error error;
    assert_fails(karst_world_copy_to(reader, &file.desc.store, &error), KARST_ERROR_ARGUMENT, error,
                 "another world");
    karst_world_destroy(reader);
    assert_world_is_refused(file.desc, "another world");
    karst_world_destroy(writer);
    assert_ok(karst_world_create(&file.desc, &writer, NULL));
    karst_world_destroy(writer);
    karst_save_close(file.save);
}

static karst_result fill_through(void *context, const karst_fill *fill, karst_error *error) {
    const karst_generator *inner = context;
    return inner->fill(inner->context, fill, error);
}

TEST(a_world_that_writes_must_keep_the_terrain_of_its_save) {
    opened file = must_open(WORLD, KARST_SAVE_CREATE);
    karst_block_table fewer = *file.desc.blocks;
    fewer.count--;
    karst_world_desc other = file.desc;
    other.generator = karst_generator_ridged(NULL);
    assert_world_is_refused(other, "generator");
    other.generator.layers = KARST_LAYER_GROUND;
    assert_world_is_refused(other, "layers");
    other.blocks = &fewer;
    assert_world_is_refused(other, "block types");
    other.iso = 100;
    assert_world_is_refused(other, "iso level");
    other.map.max.y = 100;
    assert_world_is_refused(other, "map");

    karst_world_desc wrapped = file.desc;
    wrapped.generator = (karst_generator){.fill = fill_through, .context = &file.desc.generator};
    karst_world *world;
    assert_ok(karst_world_create(&wrapped, &world, NULL));
    karst_world_destroy(world);
    karst_save_close(file.save);
}

// A reader that has listed a block's chunk, which the writer has since undone.
static session read_while_undone(karst_int3 at) {
    session writer = start((karst_vec3){0});
    place(writer, at, KARST_BRICK);
    assert_ok(karst_world_flush(writer.game->world, NULL));
    session reader = {.file = must_open(WORLD, KARST_SAVE_READ)};
    reader.game = host_create(&reader.file.desc, (karst_vec3){0});
    assert_true(karst_world_undo(writer.game->world, NULL) >= 0);
    quit(writer);
    return reader;
}

TEST(a_chunk_that_the_writer_has_undone_is_no_damage_to_a_reader) {
    const karst_int3 at = {3, 100, 3};
    session reader = read_while_undone(at);
    assert_int_equal(report_of(&reader.file).edited_chunks, 0);
    assert_int_equal(visit(reader, at), KARST_AIR);
    assert_false(karst_world_poll_damage(reader.game->world, &(karst_int3){0}, NULL));
    quit(reader);
}

// A seam reads the voxels of the chunks on its finer side.
TEST(a_chunk_that_the_writer_has_undone_is_no_damage_at_a_readers_seams) {
    karst_save *save, *shared;
    far_host *writer =
        open_far(KARST_LAYER_BLOCKS, (karst_vec3){0}, KARST_SAVE_OPEN_OR_CREATE, &save);
    const karst_box beam = {{0, 62, 1}, {8 * N, 63, 2}};
    far_host_edit(writer, karst_edit_fill(karst_shape_voxels(beam), KARST_BRICK));
    assert_ok(karst_world_flush(writer->world, NULL));
    far_host *reader =
        open_far(KARST_LAYER_BLOCKS, (karst_vec3){0, 70, 0}, KARST_SAVE_READ, &shared);
    assert_true(karst_world_undo(writer->world, NULL) >= 0);
    far_host_destroy(writer);
    far_host_settle(reader);
    assert_true(far_host_levels(reader, true) != 0);
    assert_false(karst_world_poll_damage(reader->world, &(karst_int3){0}, NULL));
    far_host_destroy(reader);
    karst_save_close(shared);
    karst_save_close(save);
}

TEST(a_reader_gets_a_chunk_that_was_undone_and_then_edited_in_its_other_layer) {
    const karst_int3 at = {30, 100, 30};
    session reader = read_while_undone(at);
    session writer = start((karst_vec3){0});
    const karst_edit ball = karst_edit_add(karst_shape_sphere((karst_vec3){30, 100, 30}, 6), 1);
    assert_true(karst_world_edit(writer.game->world, &ball, NULL, NULL) >= 0);
    quit(writer);

    assert_int_equal(visit(reader, at), KARST_AIR);
    assert_false(karst_world_poll_damage(reader.game->world, &(karst_int3){0}, NULL));
    karst_ground sample;
    assert_ok(karst_world_get_ground(reader.game->world, at, &sample, NULL));
    assert_int_equal(karst_ground_density(sample), 0);
    assert_ok(karst_save_copy(reader.game->world, "copy", NULL, NULL));
    static const char layers[] = "SELECT summary & 3 FROM entries WHERE kind = 0";
    assert_int_equal(run_sql("copy", layers), run_sql(WORLD, layers));
    quit(reader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(quitting_straight_after_edits_saves_them_in_the_right_chunks),
        TEST_IN_FOLDER(a_saved_cap_darkens_a_deep_shaft_until_it_is_removed),
        TEST_IN_FOLDER(a_crater_shows_at_each_level_on_the_way_back_after_a_restart),
        TEST_IN_FOLDER(ground_is_saved_and_copied_as_differences_only_over_a_built_in_generator),
        TEST_IN_FOLDER(an_edit_is_there_on_returning_before_a_slow_file_has_taken_it),
        TEST_IN_FOLDER(on_a_full_disk_closing_fails_and_loses_nothing),
        TEST_IN_FOLDER(one_damaged_chunk_is_reported_once_and_kept_and_the_rest_loads),
        TEST_IN_FOLDER(a_copy_has_the_stored_chunks_and_blobs_and_the_unsaved_ones),
        TEST_IN_FOLDER(a_save_takes_one_writing_world_at_a_time_and_any_that_read),
        TEST_IN_FOLDER(a_world_that_writes_must_keep_the_terrain_of_its_save),
        TEST_IN_FOLDER(a_chunk_that_the_writer_has_undone_is_no_damage_to_a_reader),
        TEST_IN_FOLDER(a_chunk_that_the_writer_has_undone_is_no_damage_at_a_readers_seams),
        TEST_IN_FOLDER(a_reader_gets_a_chunk_that_was_undone_and_then_edited_in_its_other_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

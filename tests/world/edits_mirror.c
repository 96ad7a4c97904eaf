#include "world/edits_mirror.h"

#include "world/region.h"
#include "world/scene.h"

#include <math.h>

mirror *mirror_create(karst_world_desc desc) {
    mirror *both = test_memory(sizeof *both);
    const karst_int3 low = desc.map.min, size = box_size(desc.map);
    both->home = (karst_vec3){low.x + size.x / 2.0, low.y + size.y / 2.0, low.z + size.z / 2.0};
    desc.view_distance = desc.query_distance = hypot(hypot(size.x, size.y), size.z) / 2 + 1;
    desc.detail_distance = INFINITY;
    both->desc = desc;
    both->game = host_create(&desc, both->home);
    whole start = whole_compute(&desc);
    both->states[0] =
        twin_voxels_copy(&(twin_voxels){desc.map, desc.iso, start.blocks, start.ground});
    whole_free(&start);
    return both;
}

static void forget_after(mirror *both, size_t state) {
    for (; both->last > state; both->last--) {
        twin_voxels_free(&both->states[both->last]);
    }
}

void mirror_destroy(mirror *both) {
    host_destroy(both->game);
    forget_after(both, 0);
    twin_voxels_free(&both->states[0]);
    free(both);
}

mirror *mirror_of_plain(karst_box map, int32_t ground) {
    scene plain = {.ground = ground};
    karst_world_desc desc = scene_world(&plain, true);
    desc.generator.context_size = sizeof plain;
    desc.map = map;
    mirror *both = mirror_create(desc);
    host_settle(both->game);
    return both;
}

karst_edit edit_of_box(karst_box box, karst_block block) {
    return karst_edit_fill(karst_shape_voxels(box), block);
}

static void add_state(mirror *both, twin_voxels next, bool queued) {
    if (twin_voxels_equal(&next, &both->states[both->present])) {
        twin_voxels_free(&next);
        // A queued edit counts as a step until the world finds that it changes nothing.
        if (queued) {
            forget_after(both, both->present);
            assert_ok(karst_world_finish_edits(both->game->world, NULL));
        }
        return;
    }
    both->present += !both->group_has_step;
    both->group_has_step = both->open_groups > 0;
    forget_after(both, both->present - 1);
    assert_true(both->present < MIRROR_STEP_LIMIT);
    both->states[both->last = both->present] = next;
}

karst_result mirror_edit(mirror *both, karst_edit edit) {
    karst_edit_report report;
    const karst_result result = karst_world_edit(both->game->world, &edit, &report, NULL);
    if (result < 0) {
        return result;
    }
    twin_voxels next = twin_voxels_copy(&both->states[both->present]);
    karst_edit_report expected = apply_edit(&next, both->desc.blocks, edit);
    expected.edit = report.edit;
    add_state(both, next, result == KARST_QUEUED);
    if (result == KARST_QUEUED) {
        assert_true(both->awaited_count < MIRROR_STEP_LIMIT);
        both->awaited[both->awaited_count++] = expected;
        both->queued_count++;
    } else {
        assert_true(result == KARST_OK && !memcmp(&report, &expected, sizeof report));
    }
    return result;
}

static karst_result take_step(mirror *both, karst_result result, bool possible, size_t to) {
    if (result >= 0) {
        assert_true(possible == (result != KARST_DONE));
        both->present = possible ? to : both->present;
    }
    return result;
}

karst_result mirror_undo(mirror *both) {
    return take_step(both, karst_world_undo(both->game->world, NULL), both->present > 0,
                     both->present - 1);
}

karst_result mirror_redo(mirror *both) {
    return take_step(both, karst_world_redo(both->game->world, NULL), both->present < both->last,
                     both->present + 1);
}

karst_result mirror_set_lamp(mirror *both, size_t slot, karst_vec3 position, karst_glow glow) {
    karst_world *world = both->game->world;
    karst_lamp_id id = both->lamps[slot].id;
    karst_result result = KARST_OK;
    if (glow) {
        result = id ? karst_world_move_lamp(world, id, position, glow, NULL)
                    : karst_world_add_lamp(world, position, glow, &id, NULL);
    } else if (id) {
        result = karst_world_remove_lamp(world, id, NULL);
    }
    if (result == KARST_OK) {
        both->lamps[slot] = (mirrored_lamp){glow ? id : 0, position, glow};
    }
    return result;
}

void mirror_begin_group(mirror *both) {
    karst_world_begin_group(both->game->world);
    both->open_groups++;
}

void mirror_end_group(mirror *both) {
    karst_world_end_group(both->game->world);
    both->group_has_step &= --both->open_groups > 0;
}

void mirror_check_voxels(const mirror *both) {
    const twin_voxels *model = &both->states[both->present];
    twin_voxels found = twin_voxels_copy(model);
    assert_ok(karst_world_read_blocks(both->game->world, model->map, found.blocks, NULL));
    assert_ok(karst_world_read_ground(both->game->world, model->map, found.ground, NULL));
    assert_true(twin_voxels_equal(&found, model));
    twin_voxels_free(&found);
}

// Edits that do not overlap may be applied in any order.
static void check_reports(mirror *both) {
    for (karst_edit_report report; karst_world_poll_report(both->game->world, &report);) {
        size_t at = 0;
        while (at < both->awaited_count && both->awaited[at].edit != report.edit) {
            at++;
        }
        assert_true(at < both->awaited_count &&
                    !memcmp(&both->awaited[at], &report, sizeof report));
        both->awaited[at] = both->awaited[--both->awaited_count];
    }
    assert_int_equal(both->awaited_count, 0);
}

static karst_result fill_from_model(void *context, const karst_fill *fill, karst_error *error) {
    (void)error;
    const twin_voxels *model = context;
    const karst_box asked = box_moved((karst_box){.max = fill->region.size}, fill->region.origin);
    karst_box row_starts = box_intersection(asked, model->map);
    const size_t width = (size_t)box_size(row_starts).x;
    row_starts.max.x = min_i32(row_starts.max.x, row_starts.min.x + 1);
    FOR_EACH_IN_BOX (start, row_starts) {
        const size_t to = box_index(asked, start), from = box_index(model->map, start);
        if (fill->blocks) {
            memcpy(fill->blocks + to, model->blocks + from, width);
        } else {
            memcpy(fill->ground + to, model->ground + from, width * sizeof *model->ground);
        }
    }
    return KARST_OK;
}

static host *build_afresh(mirror *both) {
    karst_world_desc desc = both->desc;
    desc.generator = (karst_generator){.fill = fill_from_model,
                                       .layers = KARST_LAYER_BLOCKS | KARST_LAYER_GROUND,
                                       .context = &both->states[both->present]};
    desc.threads = 0;
    desc.allocator = (karst_allocator){0};
    host *fresh = host_create(&desc, both->home);
    for (size_t slot = 0; slot < MIRROR_LAMP_LIMIT; slot++) {
        const mirrored_lamp lamp = both->lamps[slot];
        if (lamp.id) {
            assert_ok(karst_world_add_lamp(fresh->world, lamp.position, lamp.glow, NULL, NULL));
        }
    }
    host_settle(fresh);
    return fresh;
}

static void check_light(const karst_world *world, const karst_world *fresh, karst_box map) {
    FOR_EACH_IN_BOX (at, map) {
        karst_light_levels found = {0}, expected = {0};
        if (karst_world_get_light(world, at, &found, NULL) != KARST_OK ||
            karst_world_get_light(fresh, at, &expected, NULL) != KARST_OK ||
            found.sun != expected.sun || found.lamps != expected.lamps) {
            fail_msg("the light at (%d, %d, %d) is sun %d and lamps %03x, not %d and %03x", at.x,
                     at.y, at.z, found.sun, found.lamps, expected.sun, expected.lamps);
        }
    }
}

void mirror_check(mirror *both) {
    host *game = both->game;
    host_move(game, both->home);
    assert_ok(karst_world_set_view_distance(game->world, both->desc.view_distance, NULL));
    host_settle(game);
    assert_int_equal(karst_world_get_stats(game->world).queued_edits, 0);
    mirror_check_voxels(both);
    check_reports(both);
    host *fresh = build_afresh(both);
    check_light(game->world, fresh->world, both->desc.map);
    for (size_t i = 0; i < fresh->mesh_count; i++) {
        const karst_int3 origin = fresh->meshes[i].origin;
        const shown_mesh *shown = host_find(game, origin);
        if (!shown || shown->hash != fresh->meshes[i].hash) {
            fail_msg("the mesh at (%d, %d, %d) is %s", origin.x, origin.y, origin.z,
                     shown ? "not the fresh one" : "missing");
        }
    }
    assert_int_equal(game->mesh_count, fresh->mesh_count);
    host_destroy(fresh);
}

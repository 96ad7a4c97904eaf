#include "voxel/editing.h"

static void run_piece(const twin_voxels *old, twin_voxels *voxels, const recipe *prepared,
                      karst_box piece, karst_edit_report *report) {
    const bool ground = prepared->layer == KARST_LAYER_GROUND;
    const karst_box read = box_grown(piece, prepared->margin);
    void *before = test_memory(box_volume(read) << ground);
    void *changes =
        memset(test_memory(box_volume(piece) << ground), 1, box_volume(piece) << ground);
    FOR_EACH_IN_BOX (at, read) {
        if (ground) {
            ((karst_ground *)before)[box_index(read, at)] = twin_ground_at(old, at);
        } else {
            ((karst_block *)before)[box_index(read, at)] = old->blocks[box_index(old->map, at)];
        }
    }
    const karst_box given = karst_recipe_run(prepared, piece, before, changes, report);
    karst_box changed = {piece.max, piece.min};
    FOR_EACH_IN_BOX (at, piece) {
        const size_t from = box_index(piece, at), to = box_index(voxels->map, at);
        if (ground ? ((karst_ground *)changes)[from] : ((karst_block *)changes)[from]) {
            changed = box_union(changed, box_of_voxel(at));
            voxels->ground[to] ^= ground ? ((karst_ground *)changes)[from] : 0;
            voxels->blocks[to] ^= ground ? 0 : ((karst_block *)changes)[from];
        }
    }
    assert_true(box_is_empty(changed) ? box_is_empty(given)
                                      : !memcmp(&given, &changed, sizeof given));
    free(changes);
    free(before);
}

karst_edit_report run_recipe(twin_voxels *voxels, const recipe *prepared, int32_t longest) {
    const karst_box bounds = prepared->bounds, chunks = chunks_of_box(bounds);
    assert_true(!box_is_empty(bounds) && box_encloses(voxels->map, bounds));
    twin_voxels old = prepared->margin ? twin_voxels_copy(voxels) : *voxels;
    karst_edit_report report = {0};
    FOR_EACH_IN_BOX (chunk, chunks) {
        const karst_box part = box_intersection(box_of_chunk(chunk), bounds);
        const karst_int3 size = box_size(part);
        const karst_box cuts = {.max = {(size.x - 1) / longest + 1, (size.y - 1) / longest + 1,
                                        (size.z - 1) / longest + 1}};
        FOR_EACH_IN_BOX (cut, cuts) {
            const karst_int3 low = {cut.x * longest, cut.y * longest, cut.z * longest};
            const karst_box cube = {low, {low.x + longest, low.y + longest, low.z + longest}};
            run_piece(&old, voxels, prepared, box_intersection(box_moved(cube, part.min), part),
                      &report);
        }
    }
    if (prepared->margin) {
        twin_voxels_free(&old);
    }
    return report;
}

karst_world_desc desc_of_voxels(const twin_voxels *voxels) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    desc.map = voxels->map;
    desc.iso = voxels->iso;
    return desc;
}

karst_edit_report apply_edit(twin_voxels *voxels, const karst_block_table *table, karst_edit edit) {
    karst_world_desc desc = desc_of_voxels(voxels);
    desc.blocks = table;
    recipe prepared;
    assert_ok(karst_recipe_prepare(&prepared, &edit, &desc, NULL));
    return run_recipe(voxels, &prepared, KARST_CHUNK_SIZE);
}

karst_int3 random_voxel_in(karst_box box, uint64_t *seed) {
    const int32_t x = random_between(seed, box.min.x, box.max.x - 1);
    const int32_t y = random_between(seed, box.min.y, box.max.y - 1);
    return (karst_int3){x, y, random_between(seed, box.min.z, box.max.z - 1)};
}

// A point within `reach` of a centre on each axis, in steps of 1 / `fineness`.
static karst_vec3 random_point(karst_vec3 centre, int32_t reach, int32_t fineness, uint64_t *seed) {
    const karst_int3 steps =
        random_voxel_in(box_grown(box_of_voxel((karst_int3){0}), reach * fineness), seed);
    return (karst_vec3){centre.x + (double)steps.x / fineness,
                        centre.y + (double)steps.y / fineness,
                        centre.z + (double)steps.z / fineness};
}

static karst_shape random_shape(karst_int3 at, uint64_t *seed) {
    // Coarse steps put centres right on the surface, and capsules along the axes.
    const int32_t fineness = random_between(seed, 0, 1) ? 1 : 1024;
    const karst_vec3 centre = {at.x + 0.5, at.y + 0.5, at.z + 0.5};
    const karst_vec3 from = random_point(centre, 1, fineness, seed);
    const karst_vec3 to = random_point(centre, random_between(seed, 1, 14), fineness, seed);
    const double radius = (double)random_between(seed, fineness, 8 * fineness) / fineness;
    switch (random_between(seed, 0, 3)) {
    case 0: return karst_shape_voxels(box_of_voxel(at));
    case 1: return karst_shape_sphere(from, radius);
    case 2: return karst_shape_box(centre, to);
    default: return karst_shape_capsule(from, to, radius);
    }
}

// Gives the box of the arrays.
static karst_box fill_arrays(random_edit *made, karst_int3 at, uint32_t type_count,
                             uint64_t *seed) {
    for (size_t i = 0; i < COUNT_OF(made->blocks); i++) {
        const uint64_t bits = random_bits(seed);
        made->blocks[i] = (karst_block)(bits & 3 ? KARST_AIR : (bits >> 8) % type_count);
        const karst_ground sample =
            karst_ground_of((uint8_t)((bits >> 32) % 255), (uint8_t)(bits >> 24));
        made->ground[i] = bits & 4 ? KARST_GROUND_AIR : sample;
    }
    for (size_t i = 0; i < COUNT_OF(made->block_map); i++) {
        made->block_map[i] = (karst_block)(random_bits(seed) % type_count);
    }
    const karst_box around = box_grown(box_of_voxel(at), RANDOM_ARRAY_SIDE / 2 - 1);
    const karst_box corner =
        box_union(box_of_voxel(at), box_of_voxel(random_voxel_in(around, seed)));
    return box_intersection(box_union(corner, box_of_voxel(random_voxel_in(around, seed))),
                            all_coordinates());
}

static karst_edit random_stamp(random_edit *made, karst_box box, karst_int3 at, uint64_t *seed) {
    const karst_int3 place = random_voxel_in(box_grown((karst_box){0}, 100), seed);
    made->blocks[0] = 1;
    assert_ok(karst_model_from_array(made->blocks,
                                     box_moved((karst_box){.max = box_size(box)}, place),
                                     karst_default_palette(), NULL, &made->model, NULL));
    const uint32_t rotation = (uint32_t)random_between(seed, 0, KARST_ROTATION_COUNT - 1);
    return karst_edit_stamp(made->model, at, rotation, made->block_map);
}

random_edit *random_edit_create(karst_edit_kind kind, karst_int3 at, uint32_t type_count,
                                uint64_t *seed) {
    random_edit *made = test_memory(sizeof *made);
    const karst_shape shape = random_shape(at, seed);
    const karst_box box = fill_arrays(made, at, type_count, seed);
    const uint8_t material = (uint8_t)random_bits(seed);
    const float strength = (float)random_between(seed, 1, 7) / 7;
    const karst_vec3 point = random_point(shape.from, 3, 1024, seed);
    const karst_vec3 normal = random_point((karst_vec3){.y = 0.3}, 1, 16, seed);
    const karst_edit edits[] = {
        [KARST_EDIT_FILL] = karst_edit_fill(shape, made->block_map[0]),
        [KARST_EDIT_WRITE_BLOCKS] = karst_edit_write_blocks(box, made->blocks),
        [KARST_EDIT_WRITE_GROUND] = karst_edit_write_ground(box, made->ground),
        [KARST_EDIT_ADD] = karst_edit_add(shape, material),
        [KARST_EDIT_DIG] = karst_edit_dig(shape),
        [KARST_EDIT_SMOOTH] = karst_edit_smooth(shape, strength),
        [KARST_EDIT_FLATTEN] = karst_edit_flatten(shape, point, normal, strength, material),
        [KARST_EDIT_PAINT] = karst_edit_paint(shape, material),
    };
    made->edit = kind == KARST_EDIT_STAMP ? random_stamp(made, box, at, seed) : edits[kind];
    return made;
}

void random_edit_destroy(random_edit *made) {
    karst_model_destroy(made->model);
    free(made);
}

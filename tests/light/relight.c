// Keeps the light of the eight chunks that meet at the origin as a world would, and changes the
// cells near that corner.
#include "light/fixture.h"

enum { NEAR = 24, FLOOR = -40, MOST_PENDING = 4 };

typedef struct kept_light {
    karst_light light;
    uint8_t sun[KARST_LIGHT_VOLUME];
    karst_glow lamps[KARST_LIGHT_VOLUME];
} kept_light;

static const karst_box kept_chunks = {{-1, -1, -1}, {1, 1, 1}};
static const karst_box offsets = {{-1, -1, -1}, {2, 2, 2}};
static kept_light kept[8];
static karst_simd simd_in_use;
static karst_free_lamp torch;

static int32_t index_of(karst_int3 offset) {
    return karst_neighbour_index(offset.x, offset.y, offset.z);
}

static karst_int3 negated(karst_int3 cell) {
    return (karst_int3){-cell.x, -cell.y, -cell.z};
}

static bool is_in_map(karst_int3 chunk) {
    return !world.input.map ||
           !box_is_empty(box_intersection(*world.input.map, box_of_chunk(chunk)));
}

// Lasts until the next call. Beyond the scene there is only air.
static const karst_light_input *input_of(karst_int3 chunk) {
    static karst_light_input input;
    static karst_free_lamp lamp;
    const karst_int3 origin = box_of_chunk(chunk).min;
    lamp = (karst_free_lamp){sum(torch.cell, negated(origin)), torch.glow};
    input = (karst_light_input){.origin = origin,
                                .map = world.input.map,
                                .free_lamps = &lamp,
                                .free_lamp_count = torch.glow != 0};
    FOR_EACH_IN_BOX (offset, offsets) {
        const karst_int3 other = sum(chunk, offset);
        if (box_holds(offsets, other)) {
            input.stops_light[index_of(offset)] = world.input.stops_light[index_of(other)];
            input.lamps[index_of(offset)] = world.input.lamps[index_of(other)];
            input.skies[offset.z + 1][offset.x + 1] = world.input.skies[other.z + 1][other.x + 1];
        }
    }
    return &input;
}

// Fills in the arrays that a light does without.
static void expand(kept_light *light, karst_int3 chunk, bool sun, bool lamps) {
    if (sun && !light->light.sun) {
        karst_expand_sun(input_of(chunk), light->light.uniform_sun, light->sun, simd_in_use);
    }
    if (lamps && !light->light.lamps) {
        memset(light->lamps, 0, sizeof light->lamps);
    }
}

static void flood_afresh(kept_light *into, karst_int3 chunk) {
    into->light = karst_flood_light(lighters[simd_in_use], input_of(chunk));
    if (into->light.sun) {
        into->light.sun = memcpy(into->sun, into->light.sun, sizeof into->sun);
    }
    if (into->light.lamps) {
        into->light.lamps = memcpy(into->lamps, into->light.lamps, sizeof into->lamps);
    }
}

static void start_keeping(void) {
    scene_finish(&world);
    FOR_EACH_IN_BOX (chunk, kept_chunks) {
        flood_afresh(&kept[box_index(kept_chunks, chunk)], chunk);
    }
}

static void check_kept(void) {
    static kept_light fresh;
    FOR_EACH_IN_BOX (chunk, kept_chunks) {
        kept_light *light = &kept[box_index(kept_chunks, chunk)];
        if (is_in_map(chunk)) {
            flood_afresh(&fresh, chunk);
            expand(&fresh, chunk, true, true);
            expand(light, chunk, true, true);
            assert_true(memcmp(light->sun, fresh.sun, sizeof fresh.sun) == 0);
            assert_true(memcmp(light->lamps, fresh.lamps, sizeof fresh.lamps) == 0);
        }
    }
}

// Writes what was reported for a chunk, and checks that it was a change.
static void write_chunk(karst_int3 chunk, int32_t neighbour, bool sun, bool lamps) {
    static kept_light old;
    assert_true(box_holds(kept_chunks, chunk) && is_in_map(chunk));
    kept_light *light = &kept[box_index(kept_chunks, chunk)];
    expand(light, chunk, sun, lamps);
    old = *light;
    karst_relight_write(lighters[simd_in_use], neighbour, sun ? light->sun : NULL,
                        lamps ? light->lamps : NULL);
    assert_int_equal(memcmp(light->sun, old.sun, sizeof old.sun) != 0, sun);
    assert_int_equal(memcmp(light->lamps, old.lamps, sizeof old.lamps) != 0, lamps);
    light->light.sun = sun ? light->sun : light->light.sun;
    light->light.lamps = lamps ? light->lamps : light->light.lamps;
}

static karst_relit relight_in_chunk(karst_int3 chunk, karst_box changed, bool is_alone) {
    const karst_box own = box_of_chunk(chunk);
    karst_light before[KARST_NEIGHBOURHOOD] = {0};
    FOR_EACH_IN_BOX (offset, offsets) {
        if (box_holds(kept_chunks, sum(chunk, offset))) {
            before[index_of(offset)] = kept[box_index(kept_chunks, sum(chunk, offset))].light;
        }
    }
    const karst_relit relit =
        karst_relight(lighters[simd_in_use], input_of(chunk), before,
                      box_moved(box_intersection(changed, own), negated(own.min)), is_alone);
    FOR_EACH_IN_BOX (offset, offsets) {
        const int32_t i = index_of(offset);
        if ((relit.sun | relit.lamps) >> i & 1) {
            write_chunk(sum(chunk, offset), i, relit.sun >> i & 1, relit.lamps >> i & 1);
        }
    }
    return relit;
}

static void relight(karst_box changed, bool is_alone) {
    const karst_box chunks = chunks_of_box(changed);
    FOR_EACH_IN_BOX (chunk, chunks) {
        relight_in_chunk(chunk, changed, is_alone && box_volume(chunks) == 1);
    }
}

static int32_t sky_height(karst_int3 cell) {
    return world.skies[(cell.z >> 6) + 1][(cell.x >> 6) + 1].heights[cell.z & 63][cell.x & 63];
}

// Returns a box round the cells that changed, those that began or ceased to see the sun included.
static karst_box fill(karst_box box, cell_kind kind, karst_glow glow) {
    karst_box changed = box;
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH_IN_BOX (cell, box) {
            changed.min.y = min_i32(changed.min.y, sky_height(cell));
            set_lamp(cell, glow);
        }
        scene_fill(&world, box, kind);
        scene_finish(&world);
    }
    return changed;
}

static karst_glow glow_or_none(uint64_t *seed) {
    return random_between(seed, 0, 2) ? 0 : (karst_glow)(random_bits(seed) & 0xFFF) | 12;
}

// Adds one box to `changed`, or two, and returns how many.
static size_t change_something(uint64_t *seed, karst_int3 around, karst_box *changed) {
    const karst_int3 cell = sum(around, random_cell(seed, -4, 4));
    if (random_between(seed, 0, 5) == 0) {
        changed[0] = box_of_voxel(torch.cell);
        changed[1] = box_of_voxel(cell);
        torch = (karst_free_lamp){cell, glow_or_none(seed)};
        return 2;
    }
    const int32_t largest = random_between(seed, 0, 1) ? 1 : KARST_RELIGHT_LIMIT;
    const karst_box box = {cell, sum(cell, random_cell(seed, 1, largest))};
    const cell_kind kind = (cell_kind)random_between(seed, AIR, ROCK);
    changed[0] = fill(box, kind, glow_or_none(seed));
    return 1;
}

static void change_at_random(uint64_t *seed, int32_t most_pending) {
    const karst_int3 around =
        random_between(seed, 0, 1) ? random_cell(seed, -NEAR / 2, NEAR / 2) : (karst_int3){0};
    for (int round = 0; round < 12; round++) {
        karst_box pending[2 * MOST_PENDING];
        size_t count = 0;
        for (int32_t i = random_between(seed, 1, most_pending); i > 0; i--) {
            count += change_something(seed, around, pending + count);
        }
        const bool is_alone = count == 1;
        while (count > 0) {
            const int32_t next = random_between(seed, 0, (int32_t)--count);
            relight(pending[next], is_alone);
            pending[next] = pending[count];
        }
        check_kept();
    }
}

// Open country, a roofed hall or solid rock, with clutter and lamps or without.
static void build_surroundings(uint64_t *seed) {
    scene_reset(&world, AIR);
    torch = (karst_free_lamp){0};
    fill_layer(-FAR, random_between(seed, FLOOR, 10), ROCK);
    const int32_t roof = random_between(seed, -10, 60);
    fill_layer(roof, roof + (roof < 30), ROCK);
    for (int32_t count = random_between(seed, -200, 600); count > 0; count--) {
        const karst_int3 corner = random_cell(seed, FLOOR, 36);
        const karst_box box = {corner, sum(corner, random_cell(seed, 1, 9))};
        scene_fill(&world, box, (cell_kind)random_between(seed, AIR, ROCK));
    }
    for (int32_t count = random_between(seed, -200, 200); count > 0; count--) {
        const karst_int3 cell = random_cell(seed, -45, 45);
        set_lamp(cell, glow_or_none(seed));
    }
}

static void check_random_worlds(uint64_t seed, int32_t most_pending, bool is_finite) {
    FOR_EACH_SIMD(simd) {
        simd_in_use = simd;
        for (int round = 0; round < 10; round++) {
            build_surroundings(&seed);
            const karst_box map = {random_cell(&seed, -NEAR, 1), random_cell(&seed, 2, NEAR)};
            world.input.map = is_finite ? &map : NULL;
            start_keeping();
            change_at_random(&seed, most_pending);
        }
    }
}

TEST(relighting_equals_a_fresh_flood) {
    check_random_worlds(1, 1, false);
}

TEST(several_changes_may_be_relit_in_any_order) {
    check_random_worlds(2, MOST_PENDING, false);
}

TEST(relighting_stops_at_the_edge_of_a_map) {
    check_random_worlds(3, 2, true);
}

TEST(a_shaft_as_tall_as_a_chunk_is_opened_and_capped) {
    const karst_box shaft = {{-3, -SIZE + 15, 0}, {-1, SIZE - 16, KARST_RELIGHT_LIMIT}};
    const karst_box cap = {{-3, SIZE - 16, 0}, {-1, SIZE - 15, KARST_RELIGHT_LIMIT}};
    FOR_EACH_SIMD(simd) {
        simd_in_use = simd;
        scene_reset(&world, AIR);
        torch = (karst_free_lamp){0};
        fill_layer(-FAR, shaft.min.y, ROCK);
        fill_layer(cap.min.y, cap.max.y, ROCK);
        start_keeping();
        relight(fill(cap, AIR, 0), true);
        check_kept();
        relight(fill(cap, ROCK, 0), true);
        check_kept();
    }
}

static void start_with_flat_ground(void) {
    simd_in_use = KARST_SIMD_BASELINE;
    scene_reset(&world, AIR);
    torch = (karst_free_lamp){0};
    fill_layer(-FAR, 20, ROCK);
    start_keeping();
}

TEST(a_block_that_casts_no_shade_leaves_the_sun_uniform) {
    const karst_int3 home = {0, 0, 0}, on_the_ground = {20, 20, 20}, in_the_air = {20, 22, 20};
    for (int is_alone = 0; is_alone < 2; is_alone++) {
        start_with_flat_ground();
        karst_box changed = fill(box_of_voxel(on_the_ground), ROCK, 0);
        assert_int_equal(relight_in_chunk(home, changed, is_alone).sun, 0);
        changed = fill(box_of_voxel(in_the_air), ROCK, 0);
        assert_int_equal(relight_in_chunk(home, changed, is_alone).sun,
                         1 << KARST_NEIGHBOURHOOD_CENTRE);
    }
}

TEST(a_box_that_is_not_small_or_not_in_the_chunk_relights_nothing) {
    const karst_box boxes[] = {{{1, 20, 1}, {2 + KARST_RELIGHT_LIMIT, 21, 2}},
                               {{1, 20, -1}, {2, 21, 1}},
                               {{1, 20, 1}, {1, 21, 2}},
                               {{INT32_MIN, 20, 1}, {INT32_MAX, 21, 2}}};
    const karst_box good = {{1, 20, 1}, {2, 21, 2}};
    const karst_light dark[KARST_NEIGHBOURHOOD] = {0};
    start_with_flat_ground();
    karst_lighter *lighter = lighters[simd_in_use];
    assert_int_not_equal(karst_relight(lighter, &world.input, dark, good, false).sun, 0);
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        assert_int_equal(karst_relight(lighter, &world.input, dark, boxes[i], false).sun, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(relighting_equals_a_fresh_flood),
        cmocka_unit_test(several_changes_may_be_relit_in_any_order),
        cmocka_unit_test(relighting_stops_at_the_edge_of_a_map),
        cmocka_unit_test(a_shaft_as_tall_as_a_chunk_is_opened_and_capped),
        cmocka_unit_test(a_block_that_casts_no_shade_leaves_the_sun_uniform),
        cmocka_unit_test(a_box_that_is_not_small_or_not_in_the_chunk_relights_nothing),
    };
    return cmocka_run_group_tests(tests, create_lighters, destroy_lighters);
}

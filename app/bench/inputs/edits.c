// Places to edit. The blocks are kept as one array, so that a rival can be given the very same.
#include "columns.h"
#include "inputs.h"

#include <stdio.h>
#include <string.h>

enum {
    WIDTH = BENCH_EDIT_WIDTH,
    HEIGHT = BENCH_EDIT_HEIGHT,
    SIZE = KARST_CHUNK_SIZE,
    MARGIN = 2 * KARST_FULL_SUN, // Keeps what lies beyond the map from mattering.
    PLACES = BENCH_EDIT_PLACES,
    LEAST_FALL = 12, // Of sunlight, through a skylight.
};

static const karst_box map = {.max = {WIDTH, HEIGHT, WIDTH}};

static karst_result fill_from_array(void *context, const karst_fill *fill, karst_error *error) {
    (void)error;
    const bench_edits *edits = context;
    const karst_int3 origin = fill->region.origin;
    for (int32_t y = 0; y < SIZE; y++) {
        for (int32_t z = 0; z < SIZE; z++) {
            memcpy(fill->blocks + karst_chunk_index(0, y, z),
                   &edits->blocks[origin.y + y][origin.z + z][origin.x], SIZE);
        }
    }
    return KARST_OK;
}

static karst_result copy_terrain(const karst_world_desc *world, bench_edits *edits,
                                 karst_block *blocks, karst_error *error) {
    enum { ACROSS = WIDTH / SIZE };
    karst_result result = KARST_OK;
    for (int32_t i = 0; i < ACROSS * ACROSS * HEIGHT / SIZE && result == KARST_OK; i++) {
        const karst_int3 origin = {i % ACROSS * SIZE, i / ACROSS / ACROSS * SIZE,
                                   i / ACROSS % ACROSS * SIZE};
        result = bench_generate_chunk(world, origin, KARST_SIMD_BEST, blocks, error);
        for (int32_t row = 0; row < KARST_CHUNK_AREA; row++) {
            memcpy(&edits->blocks[origin.y + row / SIZE][origin.z + row % SIZE][origin.x],
                   blocks + (ptrdiff_t)row * SIZE, SIZE);
        }
    }
    return result;
}

static karst_int3 random_column(uint32_t *seed) {
    const int32_t x = MARGIN + (int32_t)(bench_random(seed) % (WIDTH - 2 * MARGIN));
    return (karst_int3){x, HEIGHT, MARGIN + (int32_t)(bench_random(seed) % (WIDTH - 2 * MARGIN))};
}

// Goes down for as long as the voxel below is air, or is not.
static karst_int3 sink(const bench_edits *edits, karst_int3 at, bool through_air) {
    while (at.y > 0 && (edits->blocks[at.y - 1][at.z][at.x] == KARST_AIR) == through_air) {
        at.y--;
    }
    return at;
}

// Chooses an edit in a column, and may change the terrain to suit it. False if there is none.
typedef bool site_finder(bench_edits *edits, karst_int3 surface, bench_edit *edit);

static bool on_the_surface(bench_edits *edits, karst_int3 surface, bench_edit *edit) {
    (void)edits;
    *edit = (bench_edit){surface, BENCH_TORCH};
    return true;
}

static bool on_a_cave_floor(bench_edits *edits, karst_int3 surface, bench_edit *edit) {
    *edit = (bench_edit){sink(edits, sink(edits, surface, false), true), BENCH_TORCH};
    return true;
}

// Digs up from a cave until one block is left of its roof.
static bool in_a_cave_roof(bench_edits *edits, karst_int3 surface, bench_edit *edit) {
    const karst_int3 ceiling = sink(edits, surface, false), floor = sink(edits, ceiling, true);
    *edit = (bench_edit){{surface.x, surface.y - 1, surface.z}, KARST_AIR};
    if (floor.y < KARST_FULL_SUN || surface.y - floor.y < LEAST_FALL) {
        return false;
    }
    for (int32_t y = ceiling.y; y < edit->voxel.y; y++) {
        edits->blocks[y][surface.z][surface.x] = KARST_AIR;
    }
    return true;
}

// Every edit is made, and then every one is reversed.
static void choose_edits(bench_edits *edits, site_finder *find) {
    uint32_t seed = 1;
    for (size_t count = 0; count < PLACES;) {
        bench_edit *edit = &edits->list[count];
        bool is_good = find(edits, sink(edits, random_column(&seed), true), edit);
        const karst_int3 at = edit->voxel;
        is_good = is_good && at.y >= KARST_FULL_SUN && at.y < HEIGHT - KARST_FULL_SUN;
        for (size_t i = 0; i < count; i++) {
            is_good &= edits->list[i].voxel.x != at.x || edits->list[i].voxel.z != at.z;
        }
        if (is_good) {
            edits->list[PLACES + count++] = (bench_edit){at, edits->blocks[at.y][at.z][at.x]};
        }
    }
}

static karst_result build(site_finder *find, bench_input *input, bench_arena *arena,
                          karst_error *error) {
    bench_edits *edits = bench_allocate(arena, sizeof *edits);
    karst_block *blocks = bench_allocate(arena, KARST_CHUNK_VOLUME);
    karst_block_table *table = bench_copy(arena, karst_default_blocks(), sizeof *table);
    if (!edits || !blocks || !table) {
        return bench_out_of_memory(error);
    }
    karst_result result = bench_cave_world(input, arena, error);
    if (result == KARST_OK) {
        result = copy_terrain(&input->world, edits, blocks, error);
    }
    if (result != KARST_OK) {
        return result;
    }
    choose_edits(edits, find);
    for (; table->count <= BENCH_TORCH; table->count++) {
        table->types[table->count] = table->types[KARST_STONE];
        snprintf(table->types[table->count].name, sizeof table->types->name, "%u", table->count);
    }
    table->types[BENCH_TORCH].glow = BENCH_TORCH_GLOW;
    input->world.blocks = table;
    input->world.generator = (karst_generator){.fill = fill_from_array, .context = edits};
    input->world.map = map;
    input->edits = edits;
    input->count = (size_t)2 * PLACES;
    return KARST_OK;
}

karst_result bench_surface_lamps(bench_input *input, bench_arena *arena, karst_error *error) {
    return build(on_the_surface, input, arena, error);
}

karst_result bench_cave_lamps(bench_input *input, bench_arena *arena, karst_error *error) {
    return build(on_a_cave_floor, input, arena, error);
}

karst_result bench_skylights(bench_input *input, bench_arena *arena, karst_error *error) {
    return build(in_a_cave_roof, input, arena, error);
}

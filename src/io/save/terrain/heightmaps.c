// A heightmap in a file. It is saved as it is after loading, so that no later change in how
// pictures are read, scaled or evened out can move its ground.
#include "base/memory.h"
#include "io/save/terrain/pieces.h"
#include "io/save/terrain/plan.h"

_Static_assert(2 * KARST_HEIGHTMAP_SIDE_LIMIT <= FIELDS_LIMIT, "a row fits the scratch");

static bool same_hook(karst_terrain_hook a, karst_terrain_hook b) {
    return a.sample == b.sample && a.context == b.context;
}

static bool recognise_heightmap(const karst_generator *generator, plan *terrain) {
    const karst_terrain_desc *desc = karst_settings_behind(generator, karst_generator_hills);
    karst_heightmap *map = desc ? desc->surface.context : NULL;
    if (!map || !same_hook(desc->surface, karst_heightmap_surface(map)) ||
        !same_hook(desc->mean_surface, map->terrain.mean_surface) || desc->carving.sample) {
        return false;
    }
    terrain->land.terrain = *desc;
    terrain->heightmap = map;
    terrain->picture = (karst_heightmap){.info = map->info,
                                         .width = map->width,
                                         .depth = map->depth,
                                         .unit = map->unit,
                                         .offset = map->offset};
    return true;
}

static karst_generator generator_of_heightmap(const plan *terrain) {
    return karst_generator_heightmap(terrain->heightmap);
}

static void walk_heightmap(walker *walk, plan *terrain) {
    karst_heightmap *map = &terrain->picture;
    karst_walk_i32(walk, "heightmap's width", &map->width);
    karst_walk_i32(walk, "heightmap's depth", &map->depth);
    karst_walk_u32(walk, "heightmap's lowest value", &map->info.lowest);
    karst_walk_u32(walk, "heightmap's highest value", &map->info.highest);
    karst_walk_f32(walk, "heightmap's scale", &map->info.scale);
    karst_walk_f32(walk, "heightmap's finest step", &map->unit);
    karst_walk_f32(walk, "heightmap's base value", &map->offset);
    walk->is_lenient = true; // These only describe the picture.
    karst_walk_u32(walk, "bit depth", &map->info.bit_depth);
    karst_walk_u32(walk, "colouring", &map->info.is_coloured);
    karst_walk_i32(walk, "floor", &map->info.map.min.y);
    karst_walk_i32(walk, "ceiling", &map->info.map.max.y);
    walk->is_lenient = false;
    karst_walk_terrain_desc(walk, terrain);
}

static size_t pixel_count(const karst_heightmap *map) {
    return (size_t)map->width * (size_t)map->depth;
}

static piece_run levels_of(shelf *from, const karst_heightmap *map) {
    return (piece_run){from, "heights", .length = 2 * pixel_count(map)};
}

// Differences along a row, with their low bytes apart from their high ones, compress far better.
static karst_result write_levels(piece_run *run, const void *item, karst_error *error) {
    const karst_heightmap *map = item;
    const size_t width = (size_t)map->width;
    uint8_t *row = run->from->scratch;
    for (size_t start = 0; start < pixel_count(map); start += width) {
        const uint16_t *levels = map->levels + start;
        for (size_t x = 0; x < width; x++) {
            const uint16_t rise = (uint16_t)(levels[x] - (x ? levels[x - 1] : 0));
            row[x] = (uint8_t)rise;
            row[width + x] = (uint8_t)(rise >> 8);
        }
        TRY(karst_pieces_write(run, row, 2 * width, error));
    }
    return KARST_OK;
}

static karst_result put_heightmap(shelf *from, const plan *terrain, karst_error *error) {
    return karst_pieces_put(levels_of(from, terrain->heightmap), write_levels, terrain->heightmap,
                            error);
}

static karst_result read_levels(piece_run *run, karst_heightmap *map, karst_error *error) {
    const size_t width = (size_t)map->width;
    uint8_t *row = run->from->scratch;
    uint16_t highest = 0;
    for (size_t start = 0; start < pixel_count(map); start += width) {
        TRY(karst_pieces_read(run, row, 2 * width, error));
        uint16_t *levels = map->levels + start, level = 0;
        for (size_t x = 0; x < width; x++) {
            levels[x] = level = (uint16_t)(level + (row[x] | row[width + x] << 8));
            highest = level > highest ? level : highest;
        }
    }
    if (!(height_of(map, highest) <= KARST_SURFACE_LIMIT)) {
        return FAIL(error, KARST_ERROR_FORMAT, "its heightmap rises past the limit of %d",
                    KARST_SURFACE_LIMIT);
    }
    return KARST_OK;
}

static karst_result check_picture(const karst_heightmap *map, karst_error *error) {
    REQUIRE(map->width > 0 && map->width <= KARST_HEIGHTMAP_SIDE_LIMIT && map->depth > 0 &&
                map->depth <= KARST_HEIGHTMAP_SIDE_LIMIT,
            error, "a heightmap has 1 to %d pixels a side, not %dx%d", KARST_HEIGHTMAP_SIDE_LIMIT,
            map->width, map->depth);
    REQUIRE(map->info.scale > 0 && map->unit > 0 && map->offset >= 0, error,
            "a heightmap's heights cannot be negative");
    const int32_t floor = map->info.map.min.y, ceiling = map->info.map.max.y;
    REQUIRE(floor >= -KARST_SURFACE_LIMIT && floor < ceiling && ceiling <= KARST_SURFACE_LIMIT,
            error, "a heightmap cannot lie between heights %d and %d", floor, ceiling);
    return KARST_OK;
}

static karst_result get_heightmap(shelf *from, plan *terrain, karst_error *error) {
    TRY(karst_as_damage(check_picture(&terrain->picture, error), error));
    piece_run run = levels_of(from, &terrain->picture);
    TRY(karst_pieces_check(&run, error));
    karst_heightmap *map = memory_allocate(&from->allocator, sizeof *map);
    if (!map) {
        return out_of_memory(error);
    }
    *map = terrain->picture;
    terrain->heightmap = map;
    map->allocator = from->allocator;
    map->info.map.max.x = map->width;
    map->info.map.max.z = map->depth;
    map->terrain = terrain->land.terrain;
    map->terrain.surface = karst_heightmap_surface(map);
    map->levels = memory_allocate(&from->allocator, pixel_count(map) * sizeof *map->levels);
    TRY(map->levels ? read_levels(&run, map, error) : out_of_memory(error));
    return karst_heightmap_reserve_means(map, error);
}

static karst_result compare_heightmap(const plan *saved, const plan *asked, karst_error *error) {
    const karst_heightmap *a = saved->heightmap, *b = asked->heightmap;
    const size_t count = pixel_count(a), width = (size_t)a->width;
    for (size_t index = 0; index < count; index++) {
        REQUIRE(a->levels[index] == b->levels[index], error,
                "the height of pixel (%d, %d) is %g in the file, but %g was asked for",
                (int)(index % width), (int)(index / width), height_of(a, a->levels[index]),
                height_of(b, b->levels[index]));
    }
    return KARST_OK;
}

const kind_rules karst_heightmap_rules = {recognise_heightmap, generator_of_heightmap,
                                          walk_heightmap,      put_heightmap,
                                          get_heightmap,       compare_heightmap};

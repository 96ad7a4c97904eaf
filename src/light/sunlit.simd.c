// Fills a field with the sunlit and the shaded cells of a scene, only as far down as light gets.
#include "base/simd/bit_planes.h"
#include "light/sun.h"

#define EAST_CELLS UINT64_C(0xFFFFFFFF)

static void plan_bands(field_sky *sky, int32_t top) {
    for (int32_t band = sky->lowest / BAND_SLABS; band <= top / BAND_SLABS + 1; band++) {
        const int8_t limit = (int8_t)(band * BAND_SLABS);
        for (int z = 0; z < FIELD_SIZE; z++) {
            for (int part = 0; part < ROW_PARTS; part++) {
                sky->below_band[band].rows[part][z] = less_in_row(sky->heights[z][part], limit);
            }
        }
    }
}

static void plan_places(field_sky *sky) {
    for (int z = 0; z < FIELD_SIZE; z++) {
        for (int part = 0; part < ROW_PARTS; part++) {
            int8_t places[ROW_BYTES];
            for (int at = 0; at < ROW_BYTES; at += LANES_8) {
                store_i8(places + at, load_i8(&sky->heights[z][part][at]) & (BAND_SLABS - 1));
            }
            for (int place = 0; place < BAND_SLABS; place++) {
                sky->up_to_place[place].rows[part][z] = less_in_row(places, (int8_t)(place + 1));
            }
        }
    }
}

static void plan_map(field_sky *sky, karst_box map) {
    const uint64_t core = span_in_neighbour(0, map.min.x, map.max.x);
    const uint64_t margins =
        span_in_neighbour(-1, map.min.x, map.max.x) | span_in_neighbour(1, map.min.x, map.max.x);
    for (int z = 0; z < FIELD_SIZE; z++) {
        const bool inside = z >= map.min.z && z < map.max.z;
        sky->in_map.rows[CORE][z] = inside ? core : 0;
        sky->in_map.rows[MARGINS][z] = inside ? margins : 0;
    }
}

// The planes that say where the sun shines on one slab.
typedef struct slab_sky {
    const column_plane *below_band, *below_next_band, *up_to_place, *in_map;
} slab_sky;

static slab_sky sky_of_slab(const field_sky *sky, const sun_scene *scene, int32_t y) {
    // No height is below the lowest's band, so that plane is empty, as are all before it.
    const int32_t empty = sky->lowest / BAND_SLABS;
    const bool inside = y >= scene->map.min.y && y < scene->map.max.y;
    return (slab_sky){
        .below_band = &sky->below_band[max_i32(y / BAND_SLABS, empty)],
        .below_next_band = &sky->below_band[max_i32(y / BAND_SLABS + 1, empty)],
        .up_to_place = &sky->up_to_place[y % BAND_SLABS],
        .in_map = inside ? &sky->in_map : &sky->below_band[empty],
    };
}

typedef struct slab_tiles {
    unsigned sunlit, open;
} slab_tiles;

// Fills one part of the tile at `z`. Its cells that stop light are those of `low` in the low half
// of each word and those of `high` in the high half.
ALWAYS_INLINE void fill_tile(light_field *field, const slab_sky *sky, row_part part, int32_t y,
                             int32_t z, const uint64_t *low, const uint64_t *high,
                             slab_tiles *tiles) {
    vu64 any_sunlit = {0};
    vu64 any_open = {0};
    for (int i = 0; i < TILE_ROWS; i += LANES_64) {
        const vu64 stops = (load_u64(low + i) & EAST_CELLS) | (load_u64(high + i) & ~EAST_CELLS);
        const vu64 in_map = load_u64(&sky->in_map->rows[part][z + i]);
        const vu64 sunlit = in_map & (load_u64(&sky->below_band->rows[part][z + i]) |
                                      (load_u64(&sky->below_next_band->rows[part][z + i]) &
                                       load_u64(&sky->up_to_place->rows[part][z + i])));
        const vu64 open = in_map & ~(sunlit | stops);
        store_u64(&field->lit[part][y * FIELD_SIZE + z + i], sunlit);
        store_u64(&field->open[part][y * FIELD_SIZE + z + i], open);
        any_sunlit |= sunlit;
        any_open |= open;
    }
    tiles->sunlit |= (unsigned)any_bit(any_sunlit) << z / TILE_ROWS;
    tiles->open |= (unsigned)any_bit(any_open) << z / TILE_ROWS;
}

static void fill_slab(light_field *field, const field_sky *sky, const sun_scene *scene, int32_t y) {
    const slab_sky planes = sky_of_slab(sky, scene, y);
    slab_tiles tiles[ROW_PARTS] = {{0}};
    for (int32_t dz = -1, z = 0; dz <= 1; dz++) {
        const karst_bits *const *stops =
            &scene->input->stops_light[karst_neighbour_index(0, neighbour_at(y), dz)];
        const uint64_t *west = slab_rows(stops[-1], place_at(y));
        const uint64_t *core = slab_rows(stops[0], place_at(y));
        const uint64_t *east = slab_rows(stops[1], place_at(y));
        for (; z < FIELD_SIZE && neighbour_at(z) == dz; z += TILE_ROWS) {
            const int32_t at = place_at(z);
            fill_tile(field, &planes, CORE, y, z, core + at, core + at, &tiles[CORE]);
            fill_tile(field, &planes, MARGINS, y, z, east + at, west + at, &tiles[MARGINS]);
        }
    }
    for (int part = 0; part < ROW_PARTS; part++) {
        field->front_tiles[part][y] = (tile_set)tiles[part].sunlit;
        field->open_tiles[part][y] = (tile_set)tiles[part].open;
    }
}

// A step may light the slab under the front, and reads the slab under that.
static bool front_is_near_bottom(const light_field *field) {
    const int32_t y = field->bottom;
    return field->front_tiles[CORE][y] | field->front_tiles[MARGINS][y] |
           field->front_tiles[CORE][y + 1] | field->front_tiles[MARGINS][y + 1];
}

void KERNEL(flood_field)(light_field *field, field_sky *sky, const sun_scene *scene) {
    memset(field->open_tiles, 0, sizeof field->open_tiles);
    memset(field->front_tiles, 0, sizeof field->front_tiles);
    memset(field->shaded_tiles, 0, sizeof field->shaded_tiles);
    field->top = min_i32(sky->highest, FIELD_SIZE - 2);
    field->bottom = min_i32(sky->lowest, field->top);
    plan_bands(sky, field->top);
    plan_places(sky);
    plan_map(sky, scene->map);
    for (int32_t y = field->bottom; y <= field->top; y++) {
        fill_slab(field, sky, scene, y);
    }
    for (int32_t level = KARST_FULL_SUN - 1; level > 0; level--) {
        while (field->bottom > RESULT_START - level && front_is_near_bottom(field)) {
            fill_slab(field, sky, scene, --field->bottom);
        }
        if (!KERNEL(spread_light)(field, level)) {
            break;
        }
    }
}

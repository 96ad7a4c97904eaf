// Fills a field with the sunlit and the shaded cells of a scene, only as far down as light gets.
#include "base/simd/bit_planes.h"
#include "base/simd/words.h"
#include "light/sun.h"

#define LOW_HALF UINT64_C(0xFFFFFFFF)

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

// Fills one part of the tile at `z`. Its cells that stop light are those of `low` in the low half
// of each word and those of `high` in the high half.
ALWAYS_INLINE void fill_tile(light_field *field, const slab_sky *sky, row_part part, size_t tile,
                             size_t z, const uint64_t *low, const uint64_t *high) {
    uint32_t sunlit_rows = 0;
    uint32_t open_rows = 0;
    for (size_t i = 0; i < TILE_ROWS; i += LANES_64) {
        const vu64 stops = (load_u64(low + i) & LOW_HALF) | (load_u64(high + i) & ~LOW_HALF);
        const vu64 in_map = load_u64(&sky->in_map->rows[part][z + i]);
        const vu64 sunlit = in_map & (load_u64(&sky->below_band->rows[part][z + i]) |
                                      (load_u64(&sky->below_next_band->rows[part][z + i]) &
                                       load_u64(&sky->up_to_place->rows[part][z + i])));
        const vu64 open = in_map & ~(sunlit | stops);
        store_u64(&field->lit.rows[part][tile * TILE_ROWS + i], sunlit);
        store_u64(&field->lit_next.rows[part][tile * TILE_ROWS + i], sunlit);
        store_u64(&field->open.rows[part][tile * TILE_ROWS + i], open);
        sunlit_rows |= nonzero_words(sunlit) << i;
        open_rows |= nonzero_words(open) << i;
    }
    TILES_OF(field->front[part])[tile] = (uint8_t)sunlit_rows;
    TILES_OF(field->front_ends[part])[tile] = (uint8_t)sunlit_rows;
    TILES_OF(field->open_rows[part])[tile] = (uint8_t)open_rows;
}

// Fills the tiles of slab `y` that lie in the chunks at offset `dz`.
ALWAYS_INLINE void fill_tiles(light_field *field, const slab_sky *sky, const sun_scene *scene,
                              int32_t y, int32_t dz) {
    const karst_bits *const *stops =
        &scene->input->stops_light[karst_neighbour_index(0, neighbour_at(y), dz)];
    const uint64_t *west = slab_rows(stops[-1], place_at(y));
    const uint64_t *core = slab_rows(stops[0], place_at(y));
    const uint64_t *east = slab_rows(stops[1], place_at(y));
    const int32_t origin = FIELD_MARGIN + dz * KARST_CHUNK_SIZE;
    const int32_t end = min_i32(origin + KARST_CHUNK_SIZE, FIELD_SIZE);
    for (size_t z = (size_t)max_i32(origin, 0); z < (size_t)end; z += TILE_ROWS) {
        const size_t tile = (size_t)y * SLAB_TILES + z / TILE_ROWS;
        const ptrdiff_t at = (ptrdiff_t)z - origin;
        fill_tile(field, sky, CORE, tile, z, core + at, core + at);
        fill_tile(field, sky, MARGINS, tile, z, east + at, west + at);
    }
}

static void fill_slab(light_field *field, const field_sky *sky, const sun_scene *scene, int32_t y) {
    const slab_sky planes = sky_of_slab(sky, scene, y);
    fill_tiles(field, &planes, scene, y, -1);
    fill_tiles(field, &planes, scene, y, 0);
    fill_tiles(field, &planes, scene, y, 1);
}

// Two steps may light two slabs under the front, and read a third.
static bool front_is_near_bottom(const light_field *field) {
    const uint8_t *core = TILES_OF(field->front[CORE]) + field->bottom * SLAB_TILES;
    const uint8_t *margins = TILES_OF(field->front[MARGINS]) + field->bottom * SLAB_TILES;
    uint8_t rows = 0;
    for (int tile = 0; tile < 3 * SLAB_TILES; tile++) {
        rows |= core[tile] | margins[tile];
    }
    return rows != 0;
}

void KERNEL(flood_field)(light_field *field, field_sky *sky, const sun_scene *scene) {
    karst_field_restart(field);
    field->top = min_i32(sky->highest, FIELD_SIZE - 2);
    field->bottom = min_i32(sky->lowest, field->top);
    plan_bands(sky, field->top);
    plan_places(sky);
    plan_map(sky, scene->map);
    for (int32_t y = field->bottom; y <= field->top; y++) {
        fill_slab(field, sky, scene, y);
    }
    for (int32_t level = KARST_FULL_SUN - 1; level > 0; level -= 2) {
        while (field->bottom > RESULT_START - level && front_is_near_bottom(field)) {
            fill_slab(field, sky, scene, --field->bottom);
        }
        if (!KERNEL(spread_light)(field, level)) {
            break;
        }
    }
}

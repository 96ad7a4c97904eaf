#include "columns.h"

#include <string.h>

enum { SIZE = KARST_CHUNK_SIZE };

static karst_region chunk_region(karst_int3 origin) {
    return (karst_region){origin, {SIZE, SIZE, SIZE}, .step = 1};
}

// Whether any of the `length` voxels from `start` lie from `min` up to `max`.
static bool overlaps(int32_t start, int32_t length, int32_t min, int32_t max) {
    return start < max && start + length > min;
}

static void clear_outside(const karst_box *map, karst_int3 origin, karst_block *blocks) {
    const int32_t before = map->min.x > origin.x ? map->min.x - origin.x : 0;
    const int32_t after = map->max.x < origin.x + SIZE ? origin.x + SIZE - map->max.x : 0;
    for (int32_t y = 0; y < SIZE; y++) {
        for (int32_t z = 0; z < SIZE; z++) {
            karst_block *row = &blocks[karst_chunk_index(0, y, z)];
            const bool inside = overlaps(origin.y + y, 1, map->min.y, map->max.y) &&
                                overlaps(origin.z + z, 1, map->min.z, map->max.z);
            memset(row, KARST_AIR, inside ? (size_t)before : SIZE);
            memset(row + SIZE - after, KARST_AIR, (size_t)after);
        }
    }
}

karst_result bench_generate_chunk(const karst_world_desc *world, karst_int3 origin, karst_simd simd,
                                  karst_block *blocks, karst_error *error) {
    memset(blocks, KARST_AIR, KARST_CHUNK_VOLUME);
    const karst_fill fill = {.region = chunk_region(origin), .blocks = blocks, .simd = simd};
    return world->generator.fill(world->generator.context, &fill, error);
}

// Keeps bits as a world does: nothing for none, and no copy of full bits or of their `twin`.
static bool keep_bits(bench_columns *columns, uint32_t flags, const karst_bits *twin,
                      const karst_bits **kept) {
    karst_bits bits;
    karst_bits_from_blocks(&bits, columns->blocks, columns->world->blocks, flags, KARST_SIMD_BEST);
    if (bits.used_slabs == 0) {
        *kept = NULL;
        return true;
    }
    if (bits.full_slabs == UINT64_MAX) {
        *kept = karst_bits_full();
    } else if (twin && memcmp(twin, &bits, sizeof bits) == 0) {
        *kept = twin;
    } else {
        *kept = bench_copy(columns->arena, &bits, sizeof bits);
    }
    return *kept != NULL;
}

karst_result bench_columns_fill(bench_columns *columns, karst_int3 origin, karst_error *error) {
    const karst_result result =
        bench_generate_chunk(columns->world, origin, KARST_SIMD_BEST, columns->blocks, error);
    clear_outside(&columns->world->map, origin, columns->blocks);
    return result;
}

static karst_result add_layer(bench_columns *columns, karst_int3 place, bench_column *column,
                              karst_error *error) {
    const karst_int3 origin = bench_columns_origin(columns, place);
    const karst_result result = bench_columns_fill(columns, origin, error);
    if (result != KARST_OK) {
        return result;
    }
    bench_layer layer;
    const karst_bits *shadows;
    if (!keep_bits(columns, 0, NULL, &layer.filled) ||
        !keep_bits(columns, KARST_BLOCK_HIDES_FACES, layer.filled, &layer.hides_faces) ||
        !keep_bits(columns, KARST_BLOCK_STOPS_LIGHT, layer.filled, &layer.stops_light) ||
        !keep_bits(columns, KARST_BLOCK_STOPS_LIGHT | KARST_BLOCK_STOPS_SUN, layer.filled,
                   &shadows)) {
        return bench_out_of_memory(error);
    }
    karst_sky_add(&column->sky, shadows, origin.y, KARST_SIMD_BEST);
    if (place.y < columns->size.y) {
        column->layers[place.y] = layer;
    }
    return KARST_OK;
}

// Goes past the top of the range while there is terrain, since that casts shadows.
static karst_result generate_column(bench_columns *columns, int32_t x, int32_t z,
                                    bench_column *column, karst_error *error) {
    const karst_generator *generator = &columns->world->generator;
    const karst_box *map = &columns->world->map;
    const karst_region base = chunk_region(bench_columns_origin(columns, (karst_int3){x, 0, z}));
    karst_sky_clear(&column->sky);
    if (!overlaps(base.origin.x, SIZE, map->min.x, map->max.x) ||
        !overlaps(base.origin.z, SIZE, map->min.z, map->max.z)) {
        return KARST_OK;
    }
    karst_span span = {.top = map->max.y};
    karst_result result = KARST_OK;
    if (generator->bound) {
        result = generator->bound(generator->context, &base, KARST_SIMD_BEST, &span, error);
    }
    const int32_t top = span.top < map->max.y ? span.top : map->max.y;
    for (int32_t y = 0; result == KARST_OK && base.origin.y + y * SIZE < top; y++) {
        if (base.origin.y + (y + 1) * SIZE > map->min.y) {
            result = add_layer(columns, (karst_int3){x, y, z}, column, error);
        }
    }
    return result;
}

karst_result bench_columns_init(bench_columns *columns, const karst_world_desc *world,
                                karst_box area, bench_arena *arena, karst_error *error) {
    const karst_int3 low = karst_chunk_at(area.min);
    const karst_int3 high =
        karst_chunk_at((karst_int3){area.max.x - 1, area.max.y - 1, area.max.z - 1});
    const karst_int3 size = {high.x - low.x + 3, high.y - low.y + 3, high.z - low.z + 3};
    *columns = (bench_columns){
        .world = world,
        .arena = arena,
        .first = {low.x - 1, low.y - 1, low.z - 1},
        .size = size,
        .table = bench_allocate(arena, (size_t)size.x * (size_t)size.z * sizeof *columns->table),
        .blocks = bench_allocate(arena, KARST_CHUNK_VOLUME),
    };
    return columns->table && columns->blocks ? KARST_OK : bench_out_of_memory(error);
}

karst_result bench_columns_get(bench_columns *columns, int32_t x, int32_t z,
                               const bench_column **column, karst_error *error) {
    bench_column **slot = &columns->table[z * columns->size.x + x];
    karst_result result = KARST_OK;
    if (!*slot) {
        const size_t size = sizeof(bench_column) + (size_t)columns->size.y * sizeof(bench_layer);
        *slot = bench_allocate(columns->arena, size);
        result = *slot ? generate_column(columns, x, z, *slot, error) : bench_out_of_memory(error);
    }
    *column = *slot;
    return result;
}

karst_int3 bench_columns_origin(const bench_columns *columns, karst_int3 place) {
    const karst_int3 first = columns->first;
    return (karst_int3){(first.x + place.x) * SIZE, (first.y + place.y) * SIZE,
                        (first.z + place.z) * SIZE};
}

// Picks the chunks that rows run on, and gives each its neighbours and its light.
#include "columns.h"
#include "inputs.h"

typedef struct sampler {
    bench_columns columns;
    karst_lighter *lighter;
    bench_chunk *chunks;
    size_t count;
} sampler;

// A chunk that is solid throughout counts only when it stands under open air.
static bool has_surface(const bench_layer *layer) {
    return layer->filled && (layer->filled != karst_bits_full() || !layer[1].filled);
}

static karst_result link_neighbours(bench_columns *columns, karst_int3 place, bench_chunk *chunk,
                                    karst_error *error) {
    for (int32_t dz = -1; dz <= 1; dz++) {
        for (int32_t dx = -1; dx <= 1; dx++) {
            const bench_column *column;
            const karst_result result =
                bench_columns_get(columns, place.x + dx, place.z + dz, &column, error);
            if (result != KARST_OK) {
                return result;
            }
            chunk->sun.skies[dz + 1][dx + 1] = &column->sky;
            for (int32_t dy = -1; dy <= 1; dy++) {
                const bench_layer *layer = &column->layers[place.y + dy];
                const int32_t neighbour = karst_neighbour_index(dx, dy, dz);
                chunk->mesh.hides_faces[neighbour] = layer->hides_faces;
                chunk->sun.stops_light[neighbour] = layer->stops_light;
            }
        }
    }
    return KARST_OK;
}

const karst_light *bench_keep_light(karst_light light, bench_arena *arena) {
    if (light.sun) {
        light.sun = bench_copy(arena, light.sun, KARST_LIGHT_VOLUME);
        if (!light.sun) {
            return NULL;
        }
    }
    if (light.lamps) {
        light.lamps = bench_copy(arena, light.lamps, KARST_LIGHT_VOLUME * sizeof *light.lamps);
        if (!light.lamps) {
            return NULL;
        }
    }
    return bench_copy(arena, &light, sizeof light);
}

static karst_result take_chunk(sampler *sample, karst_int3 place, const karst_bits *filled,
                               karst_error *error) {
    bench_columns *columns = &sample->columns;
    bench_chunk *chunk = &sample->chunks[sample->count++];
    chunk->mesh.filled = filled;
    chunk->sun.origin = bench_columns_origin(columns, place);
    chunk->sun.map = &columns->world->map;
    karst_result result = link_neighbours(columns, place, chunk, error);
    if (result == KARST_OK) {
        result = bench_columns_fill(columns, chunk->sun.origin, error);
    }
    if (result != KARST_OK) {
        return result;
    }
    chunk->mesh.blocks = bench_copy(columns->arena, columns->blocks, KARST_CHUNK_VOLUME);
    chunk->mesh.light =
        bench_keep_light(karst_flood_light(sample->lighter, &chunk->sun), columns->arena);
    return chunk->mesh.blocks && chunk->mesh.light ? KARST_OK : bench_out_of_memory(error);
}

static karst_result take_column(sampler *sample, int32_t x, int32_t z, karst_error *error) {
    const bench_column *column;
    karst_result result = bench_columns_get(&sample->columns, x, z, &column, error);
    for (int32_t y = sample->columns.size.y - 2; y > 0 && result == KARST_OK; y--) {
        if (sample->count < BENCH_CHUNK_LIMIT && has_surface(&column->layers[y])) {
            result = take_chunk(sample, (karst_int3){x, y, z}, column->layers[y].filled, error);
        }
    }
    return result;
}

static karst_result take_columns(sampler *sample, karst_error *error) {
    const int32_t width = sample->columns.size.x - 2;
    const int32_t count = width * (sample->columns.size.z - 2);
    karst_result result = KARST_OK;
    for (int32_t i = 0; i < count && sample->count < BENCH_CHUNK_LIMIT && result == KARST_OK; i++) {
        const int32_t column = bench_scattered(i, count);
        result = take_column(sample, 1 + column % width, 1 + column / width, error);
    }
    return result;
}

karst_result bench_sample_chunks(bench_input *input, karst_box area, bench_arena *arena,
                                 karst_error *error) {
    sampler sample = {.chunks = bench_allocate(arena, BENCH_CHUNK_LIMIT * sizeof(bench_chunk))};
    if (!sample.chunks) {
        return bench_out_of_memory(error);
    }
    karst_result result = bench_columns_init(&sample.columns, &input->world, area, arena, error);
    if (result == KARST_OK) {
        result = karst_lighter_create(NULL, KARST_SIMD_BEST, &sample.lighter, error);
    }
    if (result == KARST_OK) {
        result = take_columns(&sample, error);
    }
    karst_lighter_destroy(sample.lighter);
    input->chunks = sample.chunks;
    input->count = sample.count;
    if (result == KARST_OK && sample.count == 0) {
        return karst_fail(error, KARST_ERROR_FORMAT, "%s: there are no blocks to time",
                          input->name);
    }
    return result;
}

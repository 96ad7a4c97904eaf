#include "inputs.h"

#include "check.h"
#include "karst/noise.h"

#include <spng.h>
#include <string.h>

enum { LONGEST_ROW = 4096, TILE_SIDE = 250, TILE_HEIGHT = 128, THICKNESS = 3 };

#define PUT_INTEGERS(file, ...)                                                                    \
    fwrite((int32_t[]){__VA_ARGS__}, sizeof((int32_t[]){__VA_ARGS__}), 1, (file))

static karst_noise noise_of(float frequency, int32_t octaves) {
    karst_noise noise = karst_noise_defaults();
    noise.frequency = frequency;
    noise.octaves = octaves;
    return noise;
}

static void sample_row(karst_noise noise, karst_int3 start, int32_t length, float *values) {
    const karst_region row = {start, {length, 1, 1}, 1};
    check(karst_noise_grid_3d(&noise, &row, KARST_SIMD_BEST, values, NULL) == KARST_OK,
          "sample noise");
}

static void begin_chunk(FILE *file, const char *id, int32_t size) {
    fputs(id, file);
    PUT_INTEGERS(file, size, 0);
}

static void begin_vox(FILE *file) {
    fputs("VOX ", file);
    PUT_INTEGERS(file, 200);
    begin_chunk(file, "MAIN", 0);
}

// Fills in the size of the main chunk's children.
static void end_vox(FILE *file) {
    const int32_t size = (int32_t)ftell(file) - 20;
    fseek(file, 16, SEEK_SET);
    PUT_INTEGERS(file, size);
}

static void begin_model(FILE *file, int32_t side, int32_t height, int32_t voxels) {
    begin_chunk(file, "SIZE", 12);
    PUT_INTEGERS(file, side, side, height);
    begin_chunk(file, "XYZI", 4 + 4 * voxels);
    PUT_INTEGERS(file, voxels);
}

void write_square(FILE *file, int32_t side) {
    begin_vox(file);
    begin_model(file, side, 1, side * side);
    for (int32_t i = 0; i < side * side; i++) {
        PUT_INTEGERS(file, i % side | i / side << 8 | (1 + i % 100) << 24);
    }
    end_vox(file);
}

static void write_tile(FILE *file, int32_t west, int32_t north, int32_t side) {
    begin_model(file, side, TILE_HEIGHT, side * side * THICKNESS);
    for (int32_t y = 0; y < side; y++) {
        float heights[TILE_SIDE];
        int32_t voxels[TILE_SIDE][THICKNESS];
        sample_row(noise_of(0.004F, 4), (karst_int3){west, 0, north + y}, side, heights);
        for (int32_t x = 0; x < side; x++) {
            for (int32_t layer = 0; layer < THICKNESS; layer++) {
                const int32_t z = (int32_t)(62 + 60 * heights[x]) + layer;
                voxels[x][layer] = x | y << 8 | z << 16 | (1 + z / 8) << 24;
            }
        }
        fwrite(voxels, sizeof *voxels, (size_t)side, file);
    }
}

// A transform with a shape under it. The root is node 0, and its group node 1.
static void place_model(FILE *file, int32_t model, int32_t x, int32_t y) {
    char translation[32];
    const int length = snprintf(translation, sizeof translation, "%d %d 0", x, y);
    begin_chunk(file, "nTRN", 38 + length);
    PUT_INTEGERS(file, 2 + 2 * model, 0, 3 + 2 * model, -1, 0, 1, 1, 2);
    fputs("_t", file);
    PUT_INTEGERS(file, length);
    fputs(translation, file);
    begin_chunk(file, "nSHP", 20);
    PUT_INTEGERS(file, 3 + 2 * model, 0, 1, model, 0);
}

void write_scene(FILE *file, int32_t side) {
    const int32_t across = (side + TILE_SIDE - 1) / TILE_SIDE, tile = side / across;
    const int32_t models = across * across;
    begin_vox(file);
    for (int32_t model = 0; model < models; model++) {
        write_tile(file, model % across * tile, model / across * tile, tile);
    }
    begin_chunk(file, "nTRN", 28);
    PUT_INTEGERS(file, 0, 0, 1, -1, -1, 1, 0);
    begin_chunk(file, "nGRP", 12 + 4 * models);
    PUT_INTEGERS(file, 1, 0, models);
    for (int32_t model = 0; model < models; model++) {
        PUT_INTEGERS(file, 2 + 2 * model);
    }
    for (int32_t model = 0; model < models; model++) {
        place_model(file, model, model % across * tile, model / across * tile);
    }
    end_vox(file);
}

void write_heightmap(FILE *file, int32_t side) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_png_file(encoder, file);
    spng_set_ihdr(encoder, &(struct spng_ihdr){(uint32_t)side, (uint32_t)side, .bit_depth = 16});
    int status = spng_encode_image(encoder, NULL, 0, SPNG_FMT_PNG,
                                   SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    for (int32_t z = 0; status == SPNG_OK; z++) {
        float heights[LONGEST_ROW];
        uint16_t values[LONGEST_ROW];
        sample_row(noise_of(2.0F / (float)side, 6), (karst_int3){0, 0, z}, side, heights);
        for (int32_t x = 0; x < side; x++) {
            values[x] = (uint16_t)(INT16_MAX * (1 + heights[x]));
        }
        status = spng_encode_row(encoder, values, sizeof *values * (size_t)side);
    }
    spng_ctx_free(encoder);
    check(status == SPNG_EOI, "encode a heightmap");
}

void write_clouds(FILE *file, int32_t side) {
    for (int32_t row = 0; row < side * side; row++) {
        float densities[LONGEST_ROW];
        uint8_t values[LONGEST_ROW];
        sample_row(noise_of(0.008F, 3), (karst_int3){0, row % side, row / side}, side, densities);
        for (int32_t x = 0; x < side; x++) {
            values[x] = (uint8_t)(110 + 110 * densities[x]);
        }
        fwrite(values, 1, (size_t)side, file);
    }
}

void write_white_noise(FILE *file, int32_t side) {
    uint64_t state = 1;
    for (int32_t i = 0; i < side * side * side; i++) {
        state = state * 6364136223846793005 + 1442695040888963407; // Knuth's generator for MMIX.
        fputc((int)(state >> 56), file);
    }
}

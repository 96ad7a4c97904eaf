#include "twins/noise.h"

#include <math.h>

enum { X, Y, Z };

// The two ends of the cell that holds a coordinate.
typedef struct cell_ends {
    uint32_t keys[2];
    float weights[2];
    float levers[2]; // The weight times the distance from that end.
} cell_ends;

static uint32_t mix(uint32_t value, uint32_t salt) {
    value *= 0x9E3779B1U;
    value ^= value >> 15;
    value += salt;
    value *= 0x85EBCA6BU;
    value ^= value >> 13;
    value *= 0xC2B2AE35U;
    value ^= value >> 16;
    return value;
}

uint64_t twin_noise_rate(const karst_noise *noise, int32_t octave) {
    double frequency = noise->frequency;
    for (int32_t i = 0; i < octave; i++) {
        frequency *= noise->lacunarity;
    }
    return (uint64_t)(frequency * 0x1p24 + 0.5);
}

// An octave's lattice.
typedef struct lattice {
    uint32_t seed;
    int32_t octave;
    uint64_t across, upward; // Rates.
} lattice;

static cell_ends ends_of(lattice cells, int axis, double coordinate, float scale) {
    const uint32_t salt = mix(cells.seed, (uint32_t)(cells.octave * 3 + axis + 1) * 0x9E3779B1U);
    const uint64_t rate = axis == Y ? cells.upward : cells.across;
    const double voxel = floor(coordinate);
    const uint64_t phase = salt % (1U << 24) + (uint64_t)(int64_t)voxel * rate +
                           (uint64_t)((coordinate - voxel) * (double)rate);
    const uint32_t cell = (uint32_t)(phase >> 24);
    const float t = (float)(phase % (1U << 24)) / 0x1p24F;
    const float fade = t * t * t * (t * (t * 6 - 15) + 10);
    return (cell_ends){{mix(cell, salt), mix(cell + 1, salt)},
                       {(1 - fade) * scale, fade * scale},
                       {(1 - fade) * t * scale, fade * (t - 1) * scale}};
}

static float gradient(int dimensions, uint32_t keys, int axis) {
    static const float flat[8][3] = {
        {0.980785F, 0, 0.195090F},  {0.831470F, 0, 0.555570F},  {0.555570F, 0, 0.831470F},
        {0.195090F, 0, 0.980785F},  {-0.195090F, 0, 0.980785F}, {-0.555570F, 0, 0.831470F},
        {-0.831470F, 0, 0.555570F}, {-0.980785F, 0, 0.195090F},
    };
    static const float solid[8][3] = {
        {0.871042F, 0.333333F, 0.360797F},   {-0.360797F, 0.333333F, 0.871042F},
        {-0.871042F, 0.333333F, -0.360797F}, {0.360797F, 0.333333F, -0.871042F},
        {0.255122F, 0.745356F, 0.615920F},   {-0.615920F, 0.745356F, 0.255122F},
        {-0.255122F, 0.745356F, -0.615920F}, {0.615920F, 0.745356F, -0.255122F},
    };
    const uint32_t choice = keys * 0x2C1B3C6DU >> 28;
    const float component = (dimensions == 2 ? flat : solid)[choice % 8][axis];
    return choice < 8 ? component : -component;
}

// One component of the gradients at the two ends of a lattice edge, weighted and added.
static float along_x(int dimensions, const cell_ends *x, uint32_t line_key, int axis) {
    const float *weights = axis == X ? x->levers : x->weights;
    return gradient(dimensions, x->keys[0] ^ line_key, axis) * weights[0] +
           gradient(dimensions, x->keys[1] ^ line_key, axis) * weights[1];
}

static float across_plane(int dimensions, const cell_ends *x, const cell_ends *z, uint32_t y_key) {
    float parts[2];
    for (int end = 0; end < 2; end++) {
        parts[end] = along_x(dimensions, x, y_key ^ z->keys[end], X) * z->weights[end] +
                     along_x(dimensions, x, y_key ^ z->keys[end], Z) * z->levers[end];
    }
    return parts[0] + parts[1];
}

static float perlin(lattice cells, int dimensions, karst_vec3 point, float scale) {
    const cell_ends x = ends_of(cells, X, point.x, scale);
    const cell_ends z = ends_of(cells, Z, point.z, 1);
    if (dimensions == 2) {
        return across_plane(2, &x, &z, 0);
    }
    const cell_ends y = ends_of(cells, Y, point.y, 1);
    float parts[2];
    for (int end = 0; end < 2; end++) {
        const float slope = along_x(3, &x, y.keys[end] ^ z.keys[0], Y) * z.weights[0] +
                            along_x(3, &x, y.keys[end] ^ z.keys[1], Y) * z.weights[1];
        parts[end] = across_plane(3, &x, &z, y.keys[end]) * y.weights[end] + slope * y.levers[end];
    }
    return parts[0] + parts[1];
}

static float first_weight(const karst_noise *noise) {
    float weight = 1, total = 0, squares = 0;
    for (int32_t octave = 0; octave < noise->octaves; octave++) {
        total += weight;
        squares += weight * weight;
        weight *= noise->gain;
    }
    return noise->fractal == KARST_FRACTAL_RIDGED ? 2 / total : 2 / (total + sqrtf(squares));
}

static float fractal(const karst_noise *noise, int dimensions, int32_t used, karst_vec3 point) {
    const float peak = dimensions == 2 ? 1.4142135F : 1.3F;
    float weight = first_weight(noise);
    float sum = noise->fractal == KARST_FRACTAL_RIDGED ? -1 : 0;
    for (int32_t octave = 0; octave < used; octave++) {
        const uint64_t rate = twin_noise_rate(noise, octave);
        const lattice cells = {noise->seed, octave, rate, rate};
        if (noise->fractal == KARST_FRACTAL_RIDGED) {
            const float folded = 1 - fabsf(perlin(cells, dimensions, point, peak));
            sum += folded * folded * weight;
        } else {
            sum += perlin(cells, dimensions, point, peak * weight);
        }
        weight *= noise->gain;
    }
    return sum < -1 ? -1 : sum > 1 ? 1 : sum;
}

float twin_noise_2d(const karst_noise *noise, int32_t used, double x, double z) {
    return fractal(noise, 2, used, (karst_vec3){x, 0, z});
}

float twin_noise_3d(const karst_noise *noise, double x, double y, double z) {
    return fractal(noise, 3, noise->octaves, (karst_vec3){x, y, z});
}

float twin_noise_octave(uint32_t seed, int32_t octave, uint32_t width, uint32_t height,
                        karst_vec3 point) {
    return perlin((lattice){seed, octave, (1U << 24) / width, (1U << 24) / height}, 3, point, 1);
}

float twin_cellular(const karst_cellular *cellular, double x, double z) {
    const uint32_t salt_x = mix(cellular->seed, (X + 1) * 0x9E3779B1U);
    const uint32_t salt_z = mix(cellular->seed, (Z + 1) * 0x9E3779B1U);
    const double jitter = cellular->jitter * 0.65 / 0x1p32;
    x *= cellular->frequency;
    z *= cellular->frequency;
    double nearest = INFINITY, second = INFINITY;
    uint32_t owner = 0;
    for (int32_t i = 0; i < 49; i++) {
        const int64_t cell_x = (int64_t)floor(x) + i % 7 - 3,
                      cell_z = (int64_t)floor(z) + i / 7 - 3;
        const uint32_t hash =
            (mix((uint32_t)cell_x, salt_x) ^ mix((uint32_t)cell_z, salt_z)) * 0x2C1B3C6DU;
        const double distance = hypot((double)cell_x - x + 0.5 + (int32_t)hash * jitter,
                                      (double)cell_z - z + 0.5 + (int32_t)(hash << 11) * jitter);
        second = fmin(second, fmax(nearest, distance));
        owner = distance < nearest ? hash : owner;
        nearest = fmin(nearest, distance);
    }
    const double measures[] = {nearest, second - nearest, (int32_t)(owner * 0x9E3779B1U) / 0x1p31};
    return (float)measures[cellular->measure];
}

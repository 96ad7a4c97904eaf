#include "twins/biomes.h"

#include <math.h>

#define ROOT_5 2.236068
#define CELL (1 << 20)

enum {
    WARP_X,
    WARP_Z,
    CONTINENTS,
    RANGES,
    STREAMS,
    MEANDERS,
    RUGGEDNESS,
    HILLS,
    DUNES,
    HEAT,
    DAMP
};

typedef struct column {
    const karst_biomes_desc *desc;
    karst_xz at;
    double shift_x, shift_z, finest;
    float breadth;
} column;

// A place on a lattice whose cells are CELL units, and `cell` voxels, wide.
typedef struct spot {
    uint32_t u, v, salt;
    double cell;
} spot;

typedef struct slope {
    double value, du, dv;
} slope;

static uint32_t scramble(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits ^ bits >> 16;
}

static double within(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

static double smooth(double value, double from, double to) {
    const double t = within((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static spot spot_on(const column *place, uint32_t field, float usual_cell) {
    const uint32_t salt = scramble(scramble(place->desc->terrain.seed) + (field + 1) * 0x9E3779B9U);
    const float cell = usual_cell * place->breadth, rate = CELL / cell;
    const int64_t a = (int64_t)(rate * 0.96F) | 1, b = (int64_t)(rate * 0.28F);
    const int64_t u = (int64_t)(place->shift_x * (double)a + place->shift_z * (double)b);
    const int64_t v = (int64_t)(place->shift_z * (double)a - place->shift_x * (double)b);
    return (spot){(uint32_t)(place->at.x * a + place->at.z * b + u) + salt,
                  (uint32_t)(place->at.z * a - place->at.x * b + v) + salt * salt, salt, cell};
}

static spot finer_by(spot at, int octaves) {
    for (; octaves > 0; octaves--) {
        const uint32_t salt = at.salt * 0x2C1B3C6DU + 0x9E3779B9U;
        at = (spot){2 * at.u + at.v + salt, 2 * at.v - at.u, salt, at.cell / ROOT_5};
    }
    return at;
}

// A corner of a spot's cell: its hash, the way from it to the spot, and what it counts for there.
typedef struct corner {
    uint32_t hash;
    double u, v;
    slope weight;
} corner;

static corner corner_of(spot at, uint32_t index) {
    const uint32_t i = index & 1, k = index >> 1;
    const uint32_t key = ((at.u / CELL + i) % 4096 * 0x1DDE90C9U) ^
                         ((at.v / CELL + k) % 4096 * 0x43C42E4DU) ^ at.salt;
    const double u = (double)(at.u % CELL) / CELL - i, v = (double)(at.v % CELL) / CELL - k;
    const double along_u = smooth(fabs(u), 1, 0), along_v = smooth(fabs(v), 1, 0);
    return (corner){
        key * 0x2C1B3C6DU,
        u,
        v,
        {along_u * along_v, -6 * u * (1 - fabs(u)) * along_v, -6 * v * (1 - fabs(v)) * along_u}};
}

static slope noise_on(spot at) {
    slope sum = {0};
    for (uint32_t index = 0; index < 4; index++) {
        const corner near = corner_of(at, index);
        const double angle = ((near.hash >> 28) + 0.5) * acos(-1) / 8;
        const double rise = cos(angle) * near.u + sin(angle) * near.v;
        sum.value += 1.55 * near.weight.value * rise;
        sum.du += 1.55 * (near.weight.value * cos(angle) + near.weight.du * rise);
        sum.dv += 1.55 * (near.weight.value * sin(angle) + near.weight.dv * rise);
    }
    return sum;
}

static double fractal(spot at, int octaves, double gain, double finest) {
    double sum = 0;
    for (int octave = 0; octave < octaves && finer_by(at, octave).cell >= finest; octave++) {
        sum += pow(gain, octave) * noise_on(finer_by(at, octave)).value;
    }
    return sum;
}

static double parabolic_sine(double turns) {
    const double rest = turns - rint(turns);
    return rest * (8 - 16 * fabs(rest));
}

static slope on_finer_axes(slope of) {
    return (slope){of.value, (2 * of.du + of.dv) / ROOT_5, (2 * of.dv - of.du) / ROOT_5};
}

// An octave of the ranges, with its slope per voxel along the axes of the third.
static slope range_octave(spot first, int octave) {
    slope noise = noise_on(finer_by(first, octave));
    for (int turn = octave; turn < 2; turn++) {
        noise = on_finer_axes(noise);
    }
    const double cell = 3800 / pow(ROOT_5, octave);
    return (slope){noise.value, noise.du / cell, noise.dv / cell};
}

static slope crest_of(slope noise, double wander, double bluntness) {
    const double off = noise.value + wander, crest = 1 - 0.9 * sqrt(off * off + 0.0002);
    const double change = -1.8 * crest * off / hypot(off, bluntness);
    return (slope){crest * crest, change * noise.du, change * noise.dv};
}

static slope with_gullies(slope land, spot at, double depth, double cell) {
    const double steepness = land.du * land.du + land.dv * land.dv, size = sqrt(steepness + 0.04);
    const double du = -land.dv / size, dv = land.du / size;
    double cosine = 0, sine = 0;
    for (uint32_t index = 0; index < 4; index++) {
        const corner near = corner_of(at, index);
        const double turns = near.u * du + near.v * dv + (int32_t)near.hash * 0x1.8p-33;
        cosine += near.weight.value * parabolic_sine(turns + 0.25);
        sine += near.weight.value * parabolic_sine(turns);
    }
    const double length = sqrt(cosine * cosine + sine * sine + 0.12), wave = cosine / length;
    depth *= steepness / (size * size);
    const double change = -6 * depth * sine / length;
    return (slope){land.value + wave * (0.6 + 0.55 * wave * wave) * depth * cell,
                   land.du + change * du, land.dv + change * dv};
}

static double mountains(const column *place, slope lie, double inland, double meander) {
    const spot first = spot_on(place, RANGES, 3800);
    const slope a = crest_of(range_octave(first, 1), 0.05 * meander, 0.16);
    const slope b = crest_of(range_octave(first, 2), -0.1 * meander, 0.3);
    const double t = within((lie.value - 0.04) / 0.52, 0, 1), mass = smooth(t, 0, 1) * inland;
    const double full = 50 + 350 * a.value + 90 * b.value + 150 * a.value * b.value;
    const double by_lie = 6 / 0.52 * t * (1 - t) * inland * full;
    const double by_a = mass * (350 + 150 * b.value), by_b = mass * (90 + 150 * a.value);
    slope land = {mass * full, by_lie * lie.du + by_a * a.du + by_b * b.du,
                  by_lie * lie.dv + by_a * a.dv + by_b * b.dv};
    for (int i = 0;
         i < place->desc->terrain.octaves && finer_by(first, 3 + i).cell >= place->finest; i++) {
        land = with_gullies(on_finer_axes(land), finer_by(first, 3 + i),
                            0.135 * sqrt(mass) * pow(0.8, i), 3800 / pow(ROOT_5, 3 + i));
    }
    return land.value;
}

static double dunes(const column *place, double hills) {
    const spot rows = spot_on(place, DUNES, 64);
    const double drift = noise_on(rows).value;
    const double rise = parabolic_sine(corner_of(rows, 0).u + 1.2 * hills + 0.22 * drift);
    const double crest = 1 - 0.95 * hypot(rise, 0.1);
    return rows.cell < place->finest ? 0.2 : (0.25 + 0.75 * crest) * crest * (0.65 + 0.5 * drift);
}

static double lowland(const column *place, double heat, double damp, double rugged, double mass) {
    const int octaves = place->desc->terrain.octaves;
    const spot first = spot_on(place, HILLS, 340);
    const double broad = fractal(first, octaves < 2 ? octaves : 2, 0.45, place->finest);
    const double knolls = fractal(finer_by(first, 2), octaves - 2, 0.4, place->finest);
    const double all = broad + 0.18 * knolls, swell = all + 0.75;
    const double hills =
        (0.25 + 0.6 * rugged) * swell * (0.35 + 0.65 * swell) + 0.07 * (knolls + 0.5) +
        0.22 * smooth(broad + 0.5 * knolls, 0.26, 0.34) * smooth(rugged, 0.35, 0.9);
    const double mesas = 0.2 * smooth(all, -0.08, 0.2) + 0.38 * smooth(all, 0.14, 0.19) +
                         0.12 * smooth(all, 0.3, 0.46) + 0.3 * smooth(all, 0.43, 0.47);
    const double dune = dunes(place, all), plain = smooth(mass, 0.5, 0.1);

    const karst_biome_table *table = &place->desc->biomes;
    double height = 0, unclaimed = 1;
    for (uint32_t i = 0; i < table->count; i++) {
        const karst_biome *biome = &table->biomes[i];
        const double depth =
            fmin(fmin(heat - biome->temperature.min, biome->temperature.max - heat),
                 fmin(damp - biome->moisture.min, biome->moisture.max - damp));
        const bool is_low =
            biome->elevation.min <= KARST_LOWLAND && KARST_LOWLAND < biome->elevation.max;
        const double share = i + 1 == table->count ? 1 : is_low * smooth(depth, -0.04, 0.08);
        height += unclaimed * share *
                  (biome->hills * hills + plain * (biome->dunes * dune + biome->mesas * mesas));
        unclaimed *= 1 - share;
    }
    return 640 * height;
}

static double valley_depth(double height, double distance, double rugged) {
    const double side = within((distance - 0.8) / (15 - 9 * rugged), 0, 1);
    const double floor = -5.5 + 8.2 * smooth(distance, 0, 1.7) +
                         fmax(height, 0) * side * (0.8 + side * (1.4 - 1.2 * side));
    return fmax(height - floor, 0);
}

static slope lie_of(const column *place) {
    static const double weights[] = {1, 0.22, 0.08};
    slope lie = {0};
    for (int i = 0; i < 3; i++) {
        const slope part = range_octave(spot_on(place, RANGES, 3800), i);
        lie = (slope){lie.value + weights[i] * part.value, lie.du + weights[i] * part.du,
                      lie.dv + weights[i] * part.dv};
    }
    return lie;
}

double twin_land_height(const karst_biomes_desc *desc, karst_xz at, int32_t step) {
    const column still = {desc, at, 0, 0, fmax(4, 1.5 * step), 0.0005F / desc->terrain.frequency};
    column place = still;
    place.shift_x = 130 * still.breadth * fractal(spot_on(&still, WARP_X, 1100), 2, 0.4, 0);
    place.shift_z = 130 * still.breadth * fractal(spot_on(&still, WARP_Z, 1000), 2, 0.4, 0);

    const double away = hypot(at.x + place.shift_x, at.z + place.shift_z) / (2200 * place.breadth);
    const double home = pow(1 - fmin(away * away, 1), 2);
    const double meander = fractal(spot_on(&place, MEANDERS, 230), 4, 0.42, place.finest);
    const spot continents = spot_on(&place, CONTINENTS, 6400);
    double broad = 0.15 + fractal(continents, 2, 0.5, 0);
    broad += fmax(0.33 - broad, 0) * home;
    const double land =
        broad + 0.27 * fractal(finer_by(continents, 2), 2, 0.55, 0) + 0.045 * meander;

    const double rugged = smooth(noise_on(spot_on(&place, RUGGEDNESS, 800)).value, -0.4, 0.5);
    const slope lie = lie_of(&place);
    const double inland =
        smooth(broad, -0.15, 0.3) * smooth(land, 0, 0.42) * smooth(home, 0.98, 0.45);
    const double mass = smooth(lie.value, 0.04, 0.56) * inland;
    const double low = lowland(&place, fractal(spot_on(&still, HEAT, 5200), 2, 0.4, 0),
                               fractal(spot_on(&still, DAMP, 1900), 3, 0.5, 0), rugged, mass);

    double height =
        120 * within(land, -0.09, 0.024) - smooth(land, -0.06, -0.5) * (44 + 14 * meander);
    height += smooth(land * (1 + 6 * rugged * rugged), 0.005, 0.16) *
              (2 + 14 * within(broad, 0, 1) + low);
    const double narrowing = 0.45 + 0.55 * smooth(land, 0, 0.3);
    const double stream = noise_on(spot_on(&place, STREAMS, 1500)).value + 0.11 * meander;
    height -= valley_depth(height, fabs(lie.value + 0.042 * meander) * 150 * narrowing, rugged);
    height -= valley_depth(height, fabs(stream) * 105 * narrowing, rugged) * smooth(mass, 0.1, 0);
    height += mountains(&place, lie, inland, meander);
    return floorf(desc->terrain.base_height) + desc->terrain.amplitude / 640 * height;
}

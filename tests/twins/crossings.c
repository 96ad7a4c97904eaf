#include "twins/crossings.h"

#include "twins/memory.h"

#include <math.h>

enum { SIZE = KARST_CHUNK_SIZE + 1, VOLUME = SIZE * SIZE * SIZE };

twin_surface twin_find_surface(const karst_ground *ground, uint8_t solid) {
    twin_surface surface = {twin_zeroed((size_t)3 * VOLUME, sizeof(twin_crossing)), 0};
    for (int32_t i = 0; i < 3 * VOLUME; i++) {
        const int32_t x = i % SIZE, y = i / SIZE % SIZE, z = i / SIZE / SIZE % SIZE;
        const int32_t axis = i / VOLUME, dx = axis == 0, dy = axis == 1, dz = axis == 2;
        const karst_ground from = ground[karst_ground_index(x, y, z)];
        const karst_ground to = ground[karst_ground_index(x + dx, y + dy, z + dz)];
        const int32_t low = karst_ground_density(from), high = karst_ground_density(to);
        if (x + dx < SIZE && y + dy < SIZE && z + dz < SIZE && (low > solid) != (high > solid)) {
            const double share = (solid + 0.5 - low) / (high - low);
            surface.crossings[surface.count++] =
                (twin_crossing){x + dx * share,
                                y + dy * share,
                                z + dz * share,
                                {karst_ground_material(from), karst_ground_material(to)}};
        }
    }
    return surface;
}

double twin_distance_to(const twin_surface *surface, karst_int3 voxel, int material) {
    double least = INFINITY;
    for (const twin_crossing *at = surface->crossings; at < surface->crossings + surface->count;
         at++) {
        const double x = at->x - voxel.x, y = at->y - voxel.y, z = at->z - voxel.z;
        const double square = x * x + y * y + z * z;
        const bool counts = material == TWIN_ANY_MATERIAL || material == at->materials[0] ||
                            material == at->materials[1];
        least = counts && square < least ? square : least;
    }
    return sqrt(least);
}

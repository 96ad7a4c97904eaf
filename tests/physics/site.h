// A small world made from formulas, and what it draws, for tests to run physics in.
#ifndef PHYSICS_SITE_H
#define PHYSICS_SITE_H

#include "physics/bounds.h"
#include "support/test.h"
#include "twins/physics.h"

// The map reaches this far each way from its origin, where eight chunks meet.
enum { SITE_RADIUS = 16 };

// A type that is drawn but does not collide.
enum { SITE_MIST = KARST_SNOW };

// The formulas take positions from the origin, and either may be NULL.
typedef struct site_plan {
    karst_block (*block)(karst_int3 voxel);
    double (*ground)(vec point); // The distance above its surface.
    karst_int3 origin;
    int32_t radius; // 0 is SITE_RADIUS.
    float iso;      // 0 is the default.
} site_plan;

typedef struct site {
    karst_world *world;
    karst_viewer_id viewer;
    twin_terrain terrain; // From the origin: the meshed ground, and the blocks that collide.
} site;

// Rubble of blocks, rough caves of ground, white noise, and both layers far from the origin.
enum { ROUGH_SITE_COUNT = 5, MIXED_SITE = 3 };
extern const site_plan rough_sites[ROUGH_SITE_COUNT];

// Stone, and ground, below height 0.
karst_block site_floor(karst_int3 voxel);
double site_plain(vec point);

karst_world_desc site_desc(const site_plan *plan);

// Loaded throughout.
site site_create(site_plan plan);
void site_destroy(site *place);

double random_real(uint64_t *seed, double low, double high);
vec random_vec(uint64_t *seed, double reach);

#define assert_near(value, expected, tolerance)                                                    \
    do {                                                                                           \
        const double got = (value), wanted = (expected);                                           \
        if (!(fabs(got - wanted) <= (tolerance))) {                                                \
            fail_msg("%s is %.9g, not %.9g", #value, got, wanted);                                 \
        }                                                                                          \
    } while (0)

#define assert_vec(value, x, y, z, tolerance)                                                      \
    assert_near(vec_length(vec_sub(value, (vec){x, y, z})), 0, tolerance)

#define assert_voxel(value, x, y, z) assert_vec(vec_of(value), x, y, z, 0)

#endif

// A game that sees far: it keeps every triangle of every level, to be probed and checked.
#ifndef WORLD_FAR_HOST_H
#define WORLD_FAR_HOST_H

#include "support/test.h"
#include "twins/closure.h"

enum { FAR_MESH_LIMIT = 4096, LEAST_DETAIL = 32 };

// Runs a statement for each KARST_LAYER_.
#define FOR_EACH_LAYER(layer)                                                                      \
    for (uint32_t layer = KARST_LAYER_BLOCKS; (layer) <= KARST_LAYER_GROUND; (layer)++)

// A triangle of either layer.
typedef struct face {
    float corners[3][3];
    uint8_t look; // The block or the material at its first corner.
    uint8_t sun;  // At its darkest corner.
} face;

typedef struct far_mesh {
    karst_chunk_id id;
    karst_int3 origin;
    uint64_t hash;
    face *faces; // Those of ground come first.
    size_t face_count, ground_count;
    closure_edge *rim; // The sides of ground's triangles that another mesh may meet.
    size_t rim_count;
    double leaks[3][3]; // Of its blocks: sums that cancel over a closed surface.
} far_mesh;

typedef struct far_host {
    karst_world *world;
    karst_viewer_id viewer;
    karst_smooth_mesher *mesher; // For ground that comes as samples.
    far_mesh meshes[FAR_MESH_LIMIT];
    size_t mesh_count;
} far_host;

// The highest surface over a point.
typedef struct summit {
    double height; // -INFINITY if there is none.
    int look, sun, level;
} summit;

// Level land of one layer up to a height, which must outlast the world: grass, over rock.
karst_generator plain_generator(const int32_t *height, uint32_t layer);

// Triangles, no threads, no queries and the least detail distance.
karst_world_desc far_world(karst_generator generator, double view_distance);

far_host *far_host_create(const karst_world_desc *desc, karst_vec3 position);
void far_host_destroy(far_host *game);
void far_host_move(far_host *game, karst_vec3 position);
void far_host_edit(far_host *game, karst_edit edit);

// NULL if no such mesh is shown.
far_mesh *far_host_find(far_host *game, karst_chunk_id id);

// Takes every event, alone or after one update. True if there were any.
bool far_host_poll(far_host *game);
bool far_host_frame(far_host *game);

// Takes events until the world has nothing left to do, or fails.
karst_result far_host_wait(far_host *game);
void far_host_settle(far_host *game);

// Moves along -X from a point until its chunk is shown at a level, and settles.
void far_host_view_at_level(far_host *game, karst_vec3 point, int level);

// Among the surfaces that face up and lie under `ceiling`.
summit far_host_summit(const far_host *game, double x, double z, double ceiling);

// The highest of all, which must be of a given level.
summit summit_at(const far_host *game, double x, double z, int level);
void assert_near(double value, double expected, double tolerance, int level);

// Takes a shape out of a KARST_LAYER_.
karst_edit removal(uint32_t layer, karst_shape shape);

// Bit L: some mesh of level L is shown, of a body or of a seam as asked.
uint32_t far_host_levels(const far_host *game, bool of_seams);

// The same for the same meshes in any order.
uint64_t far_host_hash(const far_host *game);

// No side of the ground's triangles within `distance` of a point is open.
void assert_ground_is_closed(const far_host *game, karst_vec3 centre, double distance);
void assert_blocks_are_closed(const far_host *game);

// The height of a face over a point, or -INFINITY unless it is there and looks up.
double far_face_height(const far_mesh *mesh, const face *shown, double x, double z);

#endif

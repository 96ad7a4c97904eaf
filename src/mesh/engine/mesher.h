// What the engine mesher shares with its kernel.
#ifndef KARST_MESH_ENGINE_MESHER_H
#define KARST_MESH_ENGINE_MESHER_H

#include "base/dispatch.h"
#include "karst/engine_mesh.h"
#include "mesh/tints.h"

struct karst_engine_mesher {
    karst_allocator allocator;
    karst_simd simd;
    int z_sign;
    float v_sign;
    bool is_clockwise;
    tint_tables tints;
    karst_engine_vertex *vertices;
    uint32_t *indices;
};

// The mesher has room for both.
DECLARE_KERNEL(karst_engine_mesh, join_for_engine, karst_engine_mesher *mesher,
               const karst_block_triangles *cubes, const karst_smooth_triangles *smooth);

#endif

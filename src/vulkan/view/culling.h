// Which parts of which chunks a view can see, in the order of drawing.
#ifndef KARST_VULKAN_CULLING_H
#define KARST_VULKAN_CULLING_H

#include "vulkan/meshes/chunk_meshes.h"
#include "vulkan/view/view.h"

enum { PARTS_PER_MESH = GROUP_COUNT + 1 };

// One group of a chunk's quads, or its ground.
typedef struct visible_part {
    uint64_t order;
    chunk_mesh *mesh;
    vec3 corner; // The mesh's origin, from the view's eye_voxel.
    float distance;
    pass_kind pass;
    quad_group group;
    // Bit s: side s is to be drawn, as it may face the view, or only for its back.
    uint8_t front_sides, back_sides;
} visible_part;

typedef struct visible_parts {
    visible_part *parts;
    uint32_t count;
    uint32_t chunk_count;
    float range; // All of them lie nearer than this, in voxels.
} visible_parts;

// `visible` must have room for PARTS_PER_MESH of every mesh. They come pass by pass. Translucent
// ones come furthest first. Others come nearest first, except that those of one page stay together
// while the distance doubles, to share a call.
void karst_cull(const chunk_meshes *meshes, const view *from, visible_parts *visible);

static inline stored *part_storage(const visible_part *part) {
    return part->pass == PASS_GROUND ? &part->mesh->ground : &part->mesh->blocks;
}

#endif

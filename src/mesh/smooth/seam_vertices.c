// A seam's vertices. Those on a contour are shaded by the kernel that shades a chunk's.
#include "mesh/smooth/seam.h"

enum { ACROSS = 2 * KARST_CHUNK_SIZE + 1, EDGE_SLOTS = ACROSS * ACROSS * EDGE_KINDS };

_Static_assert(2 * ACROSS * ACROSS + 3 * KARST_GROUND_SIZE * KARST_GROUND_SIZE <= UINT16_MAX,
               "a seam's vertices are numbered in 16 bits");

bool karst_seam_reserve_cell(karst_smooth_mesher *mesher) {
    const karst_allocator *allocator = &mesher->allocator;
    if (!mesher->seam_numbers) {
        mesher->seam_numbers = memory_allocate_zeroed(allocator, EDGE_SLOTS * sizeof(uint16_t));
    }
    smooth_progress *progress = &mesher->progress;
    progress->index_room = progress->index_count + MOST_SEAM_CELL_INDICES;
    return mesher->seam_numbers && reserve_mesh(mesher) &&
           MEMORY_RESERVE(allocator, mesher->seam_edges, progress->vertex_count + SEAM_CELL_EDGES);
}

static float voxels_of(const seam_plane *plane, int32_t place) {
    return (float)place * (plane->spacing / SEAM_STEP) + 0.5F;
}

uint32_t karst_seam_vertex(karst_smooth_mesher *mesher, const seam_plane *plane, seam_edge edge,
                           seam_point point) {
    uint16_t *number = &mesher->seam_numbers[(edge.v * ACROSS + edge.u) * EDGE_KINDS + edge.kind];
    // A number counts only if its vertex names this edge, so those of earlier seams may stay.
    if (*number >= mesher->progress.vertex_count ||
        memcmp(&mesher->seam_edges[*number], &edge, sizeof edge) != 0) {
        *number = (uint16_t)mesher->progress.vertex_count++;
        mesher->seam_edges[*number] = edge;
        float *position = mesher->vertices[*number].position;
        position[plane->axes[ALONG_U]] = voxels_of(plane, point.u);
        position[plane->axes[ALONG_V]] = voxels_of(plane, point.v);
        position[plane->axes[OUTWARD]] =
            voxels_of(plane, plane->is_positive ? (ACROSS - 1) * SEAM_STEP : 0);
    }
    return *number;
}

static void set_light(const karst_light *light, int32_t cell, karst_smooth_vertex *vertex) {
    const uint32_t sun = light->sun ? light->sun[cell] : light->uniform_sun;
    vertex->sun = (uint8_t)(sun == KARST_LIGHT_OUTSIDE ? KARST_FULL_SUN : sun);
    vertex->lamps = light->lamps ? light->lamps[cell] : 0;
}

// The normal follows the gradients of both levels and the jump between them: it is like its
// neighbours' if the levels nearly agree, and turns to face out of the plane if they do not.
static void shade_link(const seam_plane *plane, seam_edge edge, karst_smooth_vertex *vertex) {
    int32_t gradient[3] = {0}, jump = 0;
    for (int level = 0; level < KARST_SEAM_LEVELS; level++) {
        const seam_slab *slab = &plane->slabs[level];
        const int32_t offset = slab_offset(plane, level, edge.u, edge.v);
        const karst_ground *sample = slab->samples + offset;
        for (int axis = 0; axis < 3; axis++) {
            gradient[axis] += karst_ground_density(sample[slab->strides[axis]]) -
                              karst_ground_density(sample[-slab->strides[axis]]);
        }
        const int32_t density = karst_ground_density(*sample);
        jump += (level == KARST_SEAM_COARSE) == plane->is_positive ? density : -density;
        if (density <= plane->last_solid) {
            vertex->dominant = vertex->secondary = karst_ground_material(*sample);
            vertex->blend = 0;
        } else {
            set_light(&slab->light, offset, vertex);
        }
    }
    int32_t *across = &gradient[plane->axes[OUTWARD]];
    *across = *across + jump != 0 ? *across + jump : jump; // So that it never vanishes.
    const int32_t square =
        gradient[0] * gradient[0] + gradient[1] * gradient[1] + gradient[2] * gradient[2];
    const float scale = INT16_MAX / __builtin_sqrtf((float)square);
    for (int axis = 0; axis < 3; axis++) {
        vertex->normal[axis] =
            (int16_t)((float)gradient[axis] * scale + (gradient[axis] < 0 ? -0.5F : 0.5F));
    }
}

// Lists the edges of one kind as the kernel takes them, and in `offsets` their vertices' numbers.
static size_t list_edges(karst_smooth_mesher *mesher, const seam_plane *plane, int kind) {
    const int level = kind / 2;
    uint32_t *edges = mesher->edges[0];
    size_t count = 0;
    for (uint32_t number = 0; number < mesher->progress.vertex_count; number++) {
        mesher->offsets[count] = number;
        count += mesher->seam_edges[number].kind == kind;
    }
    for (size_t i = 0; i < count; i++) {
        const seam_edge edge = mesher->seam_edges[mesher->offsets[i]];
        const int32_t low = slab_offset(plane, level, edge.u, edge.v);
        edges[i] = 2 * (uint32_t)low +
                   (karst_ground_density(plane->slabs[level].samples[low]) > plane->last_solid);
    }
    memset(edges + count, 0, SMOOTH_SPARE * sizeof *edges);
    return count;
}

// The kernel takes the whole slab for one layer, so only its normals and materials are of use.
static void shade_contour(karst_smooth_mesher *mesher, const seam_plane *plane, int kind) {
    const seam_slab *slab = &plane->slabs[kind / 2];
    const smooth_field field = {.row = slab->strides[AXIS_Z],
                                .slab = slab->strides[AXIS_Y],
                                .last_solid = plane->last_solid};
    const edge_run run = {.slab = slab->samples,
                          .axis = plane->axes[kind % 2],
                          .edges = mesher->edges[0],
                          .count = list_edges(mesher, plane, kind)};
    karst_smooth_vertex *shaded = mesher->vertices + mesher->progress.vertex_count;
    PICK_KERNEL(make_vertices, mesher->simd)
    (&field, &run, &(read_ahead){.samples = slab->samples}, shaded);
    for (size_t i = 0; i < run.count; i++) {
        karst_smooth_vertex *vertex = &mesher->vertices[mesher->offsets[i]];
        memcpy(shaded[i].position, vertex->position, sizeof vertex->position);
        *vertex = shaded[i];
        const int32_t low = (int32_t)(run.edges[i] / 2);
        set_light(&slab->light, run.edges[i] & 1 ? low : low + slab->strides[run.axis], vertex);
    }
}

bool karst_seam_shade(karst_smooth_mesher *mesher, const seam_plane *plane) {
    const size_t count = (size_t)mesher->progress.vertex_count;
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->vertices, 2 * count + SMOOTH_SPARE) ||
        !MEMORY_RESERVE(&mesher->allocator, mesher->edges[0], count + SMOOTH_SPARE) ||
        !MEMORY_RESERVE(&mesher->allocator, mesher->offsets, count + SMOOTH_SPARE)) {
        return false;
    }
    for (int kind = 0; kind < LINK; kind++) {
        shade_contour(mesher, plane, kind);
    }
    for (size_t i = 0; i < count; i++) {
        if (mesher->seam_edges[i].kind == LINK) {
            shade_link(plane, mesher->seam_edges[i], &mesher->vertices[i]);
        }
    }
    return true;
}

#include "twins/smooth_mesh.h"

#include "mesh/smooth/cases.h"
#include "twins/memory.h"

#include <math.h>
#include <stdlib.h>

typedef struct point {
    int32_t at[3];
} point;

typedef struct field {
    const karst_ground *samples;
    int32_t size[3]; // Without the border.
    int32_t border;
    int32_t step;
    karst_light light;
    double level;
} field;

// With no arrays, it only counts.
typedef struct builder {
    karst_smooth_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    uint32_t *edge_vertices; // For each sample and axis.
} builder;

static point moved(point p, int axis, int32_t by) {
    p.at[axis] += by;
    return p;
}

static size_t sample_index(const field *ground, point p) {
    static const int slowest_first[3] = {1, 2, 0};
    size_t index = 0;
    for (int i = 0; i < 3; i++) {
        const int32_t size = ground->size[slowest_first[i]] + 2 * ground->border;
        const int32_t at = p.at[slowest_first[i]] + ground->border;
        index = index * (size_t)size + (size_t)(at < 0 ? 0 : at < size ? at : size - 1);
    }
    return index;
}

static double density(const field *ground, point p) {
    return karst_ground_density(ground->samples[sample_index(ground, p)]);
}

static bool is_solid(const field *ground, point p) {
    return density(ground, p) < ground->level;
}

static double slope(const field *ground, point p, int axis) {
    return (density(ground, moved(p, axis, 1)) - density(ground, moved(p, axis, -1))) / 2;
}

static void set_normal(const field *ground, point low, int axis, karst_smooth_vertex *vertex) {
    const point high = moved(low, axis, 1);
    const double rise = density(ground, high) - density(ground, low);
    double gradient[3];
    for (int i = 0; i < 3; i++) {
        gradient[i] = (slope(ground, low, i) * (density(ground, high) - ground->level) +
                       slope(ground, high, i) * (ground->level - density(ground, low))) /
                      rise;
    }
    if (gradient[axis] * rise <= 0) {
        gradient[axis] = rise;
    }
    const double length = hypot(hypot(gradient[0], gradient[1]), gradient[2]);
    for (int i = 0; i < 3; i++) {
        vertex->normal[i] = (int16_t)lround(gradient[i] / length * INT16_MAX);
    }
}

static uint8_t commonest(const int votes[KARST_MATERIAL_LIMIT]) {
    int best = 0;
    for (int material = 0; material < KARST_MATERIAL_LIMIT; material++) {
        best = votes[material] >= votes[best] ? material : best;
    }
    return (uint8_t)best;
}

static void set_materials(const field *ground, point centre, karst_smooth_vertex *vertex) {
    int votes[KARST_MATERIAL_LIMIT] = {0};
    for (int i = 0; i < 27; i++) {
        const point p = moved(moved(moved(centre, 0, i % 3 - 1), 1, i / 3 % 3 - 1), 2, i / 9 - 1);
        votes[karst_ground_material(ground->samples[sample_index(ground, p)])] +=
            is_solid(ground, p);
    }
    vertex->dominant = commonest(votes);
    const int most = votes[vertex->dominant];
    votes[vertex->dominant] = 0;
    const uint8_t next = commonest(votes);
    vertex->secondary = votes[next] ? next : vertex->dominant;
    vertex->blend = (uint8_t)lround(255.0 * votes[next] / (most + votes[next]));
}

static void set_light(const karst_light *light, point p, karst_smooth_vertex *vertex) {
    const int32_t cell = karst_light_index(p.at[0], p.at[1], p.at[2]);
    const uint8_t level = light->sun ? light->sun[cell] : (uint8_t)light->uniform_sun;
    vertex->sun = level == KARST_LIGHT_OUTSIDE ? KARST_FULL_SUN : level;
    vertex->lamps = light->lamps ? light->lamps[cell] : 0;
}

static karst_smooth_vertex vertex_on(const field *ground, point low, int axis) {
    const point high = moved(low, axis, 1);
    const double fraction = round(8192 * (ground->level - density(ground, low)) /
                                  (density(ground, high) - density(ground, low))) /
                            8192;
    karst_smooth_vertex vertex = {0};
    for (int i = 0; i < 3; i++) {
        vertex.position[i] = (float)((low.at[i] + (i == axis ? fraction : 0)) * ground->step + 0.5);
    }
    set_normal(ground, low, axis, &vertex);
    const bool low_is_nearer = fraction == 0.5 ? is_solid(ground, low) : fraction < 0.5;
    set_materials(ground, low_is_nearer ? low : high, &vertex);
    set_light(&ground->light, is_solid(ground, low) ? high : low, &vertex);
    return vertex;
}

static point corner_of(point cell, uint32_t corner) {
    for (int axis = 0; axis < 3; axis++) {
        cell.at[axis] += (int32_t)(corner >> axis & 1);
    }
    return cell;
}

static void add_index(const field *ground, point low, int axis, builder *mesh) {
    uint32_t *number = &mesh->edge_vertices[3 * sample_index(ground, low) + (size_t)axis];
    if (*number == 0) {
        *number = ++mesh->vertex_count;
        if (mesh->vertices) {
            mesh->vertices[*number - 1] = vertex_on(ground, low, axis);
        }
    }
    if (mesh->indices) {
        mesh->indices[mesh->index_count] = *number - 1;
    }
    mesh->index_count++;
}

static void add_cell(const field *ground, point cell, builder *mesh) {
    static const uint8_t case_edges[256 * 16] = SMOOTH_CASE_EDGES;
    static const uint8_t edge_corners[12] = SMOOTH_EDGE_CORNERS;
    size_t solids = 0;
    for (uint32_t corner = 0; corner < 8; corner++) {
        solids |= (size_t)is_solid(ground, corner_of(cell, corner)) << corner;
    }
    const uint8_t *edges = &case_edges[16 * solids];
    for (int i = 0; i < edges[15]; i++) {
        add_index(ground, corner_of(cell, edge_corners[edges[i]]), edges[i] / 4, mesh);
    }
}

static builder add_cells(const field *ground, builder mesh) {
    const point last = {{ground->size[0], ground->size[1], ground->size[2]}};
    mesh.edge_vertices = twin_zeroed(3 * (sample_index(ground, last) + 1), sizeof(uint32_t));
    for (int32_t y = 0; y + 1 < ground->size[1]; y++) {
        for (int32_t z = 0; z + 1 < ground->size[2]; z++) {
            for (int32_t x = 0; x + 1 < ground->size[0]; x++) {
                add_cell(ground, (point){{x, y, z}}, &mesh);
            }
        }
    }
    free(mesh.edge_vertices);
    mesh.edge_vertices = NULL;
    return mesh;
}

static karst_smooth_triangles mesh_field(const field *ground) {
    const builder counts = add_cells(ground, (builder){0});
    const builder empty = {.vertices =
                               twin_zeroed(counts.vertex_count, sizeof(karst_smooth_vertex)),
                           .indices = twin_zeroed(counts.index_count, sizeof(uint32_t))};
    const builder mesh = add_cells(ground, empty);
    return (karst_smooth_triangles){mesh.vertices, mesh.indices, mesh.vertex_count,
                                    mesh.index_count};
}

karst_smooth_triangles twin_mesh_ground(const karst_ground_input *input) {
    enum { SIZE = KARST_CHUNK_SIZE + 1 };
    return mesh_field(&(field){.samples = input->samples,
                               .size = {SIZE, SIZE, SIZE},
                               .border = 1,
                               .step = 1 << input->level,
                               .light = input->light,
                               .level = floorf(input->iso) + 0.5});
}

karst_smooth_triangles twin_mesh_grid(const karst_grid *grid, float iso) {
    const karst_int3 size = grid->region.size;
    return mesh_field(&(field){.samples = grid->samples,
                               .size = {size.x, size.y, size.z},
                               .step = grid->region.step,
                               .light = {.uniform_sun = KARST_FULL_SUN},
                               .level = floorf(iso) + 0.5});
}

void twin_smooth_free(karst_smooth_triangles *mesh) {
    free((void *)mesh->vertices);
    free((void *)mesh->indices);
    *mesh = (karst_smooth_triangles){0};
}

#include "io/support/meshes.h"

#include <math.h>

const char *const mesh_paths[] = {"mesh.glb", "mesh.obj", "mesh.ply", NULL};

static karst_block_vertex random_vertex(uint64_t *seed) {
    karst_block_vertex vertex = {.occlusion = (uint8_t)random_between(seed, 0, 3),
                                 .sun = (uint8_t)random_between(seed, 0, KARST_FULL_SUN)};
    for (int axis = 0; axis < 3; axis++) {
        vertex.position[axis] = (float)random_between(seed, -64, 64 * 64) / 64;
        vertex.lamps[axis] = (uint8_t)random_between(seed, 0, 15);
    }
    vertex.glows = random_between(seed, 0, 7) == 0;
    vertex.normal[random_between(seed, 0, 2)] = random_bits(seed) & 1 ? 127 : -127;
    memcpy(&vertex.colour, &(uint64_t){random_bits(seed)}, sizeof vertex.colour);
    return vertex;
}

karst_block_triangles random_triangles(uint64_t seed, uint32_t vertices, uint32_t triangles) {
    karst_block_vertex *vertex_array = test_memory(vertices * sizeof *vertex_array);
    uint32_t *indices = test_memory(sizeof *indices * 3 * triangles);
    for (uint32_t index = 0; index < vertices; index++) {
        vertex_array[index] = random_vertex(&seed);
    }
    indices[0] = vertices - 1;
    for (uint32_t index = 1; index < 3 * triangles; index++) {
        indices[index] = (uint32_t)random_between(&seed, 0, (int32_t)vertices - 1);
    }
    return (karst_block_triangles){vertex_array, indices, vertices, 3 * triangles, {0}};
}

void free_triangles(karst_block_triangles triangles) {
    free((void *)triangles.vertices);
    free((void *)triangles.indices);
}

void export_world(karst_world_desc settings, const char *path, const karst_export_desc *desc) {
    settings.view_distance = settings.detail_distance = INFINITY;
    karst_world *world;
    karst_viewer_id viewer;
    karst_export *writer;
    assert_ok(karst_world_create(&settings, &world, NULL));
    assert_ok(karst_world_add_viewer(world, (karst_vec3){0}, &viewer, NULL));
    assert_ok(karst_export_open(path, desc, &writer, NULL));
    karst_event event;
    karst_result result;
    while ((result = karst_world_wait(world, &event, NULL)) == KARST_OK) {
        assert_ok(karst_export_add_triangles(writer, &event.triangles, &event.smooth, event.origin,
                                             NULL));
    }
    assert_int_equal(result, KARST_DONE);
    assert_ok(karst_export_finish(writer, NULL));
    karst_world_destroy(world);
}

void export_model(const karst_model *model, const char *path, const karst_export_desc *desc) {
    karst_world_desc settings = karst_world_defaults();
    settings.generator = karst_generator_model(model, KARST_LAYER_BLOCKS);
    settings.blocks = karst_model_get_block_table(model);
    settings.map = karst_model_get_info(model)->bounds;
    export_world(settings, path, desc);
}

void export_volume(const karst_volume *volume, const char *path) {
    karst_world_desc settings = karst_world_defaults();
    settings.generator = karst_generator_volume(volume);
    settings.map = karst_volume_get_info(volume)->map;
    settings.iso = karst_volume_get_info(volume)->world_iso;
    export_world(settings, path, NULL);
}

static karst_box bounds_of(soup mesh) {
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t index = 0; index < mesh.count; index++) {
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = fmin(low[axis], mesh.corners[index].position[axis]);
            high[axis] = fmax(high[axis], mesh.corners[index].position[axis]);
        }
    }
    return (karst_box){{(int32_t)low[0], (int32_t)low[1], (int32_t)low[2]},
                       {(int32_t)high[0], (int32_t)high[1], (int32_t)high[2]}};
}

triangle_measures measure_triangle(const corner *corners, const double *point) {
    const double *a = corners[0].position, *b = corners[1].position, *c = corners[2].position;
    triangle_measures found = {0};
    double cross[3];
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        cross[axis] = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
        found.six_volumes += cross[axis] * (a[axis] - point[axis]);
    }
    found.area = sqrt(cross[0] * cross[0] + cross[1] * cross[1] + cross[2] * cross[2]) / 2;
    for (int axis = 0; axis < 3; axis++) {
        found.normal[axis] = cross[axis] / (2 * found.area);
    }
    return found;
}

static void add_triangle(measures *sum, const corner *corners) {
    const double origin[3] = {sum->bounds.min.x, sum->bounds.min.y, sum->bounds.min.z};
    const triangle_measures triangle = measure_triangle(corners, origin);
    for (int axis = 0; axis < 3; axis++) {
        for (int index = 0; index < 3; index++) {
            sum->centroid[axis] +=
                triangle.six_volumes * (corners[index].position[axis] - origin[axis]) / 4;
            assert_true(corners[index].normal[axis] == triangle.normal[axis]);
        }
    }
    sum->volume += triangle.six_volumes;
    sum->area += triangle.area;
}

measures measure_mesh(const char *path) {
    const soup mesh = read_mesh(path);
    measures sum = {.bounds = bounds_of(mesh)};
    for (size_t index = 0; index + 3 <= mesh.count; index += 3) {
        add_triangle(&sum, &mesh.corners[index]);
    }
    for (int axis = 0; axis < 3; axis++) {
        sum.centroid[axis] /= sum.volume;
    }
    sum.volume /= 6;
    free(mesh.corners);
    return sum;
}

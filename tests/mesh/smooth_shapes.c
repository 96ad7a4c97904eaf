// What smooth meshes look like: closed, true to the surface, and without seams.
#include "ground.h"

#include <math.h>

static karst_ground solid_if(bool solid) {
    return solid ? 0 : KARST_GROUND_AIR;
}

static karst_ground only_extremes(karst_int3 at, void *seed) {
    (void)at;
    return solid_if(random_bits(seed) & 1);
}

static karst_ground sheet(karst_int3 at, void *seed) {
    (void)seed;
    return solid_if(at.y == 7);
}

static karst_ground diagonal_sheet(karst_int3 at, void *seed) {
    (void)seed;
    return solid_if(at.x == at.z);
}

static karst_ground white_noise(karst_int3 at, void *seed) {
    (void)at;
    return (karst_ground)random_bits(seed);
}

static karst_ground around_100(karst_int3 at, void *seed) {
    (void)at;
    return (karst_ground)random_between(seed, 99, 101);
}

static void check_closed(ground_shape *shape, float iso) {
    uint64_t seed = 1;
    const karst_grid grid = shaped_grid((karst_int3){0}, (karst_int3){27, 24, 21}, shape, &seed);
    surround_with_air(&grid);
    karst_smooth_triangles mesh = checked_grid_mesh(&grid, iso);
    assert_no_fault(smooth_mesh_flaw(&mesh));
    assert_true(smooth_mesh_volume(&mesh) > 100);
    twin_smooth_free(&mesh);
    free(grid.samples);
}

TEST(harsh_fields_give_closed_meshes_with_unit_normals) {
    ground_shape *const shapes[] = {only_extremes, sheet, diagonal_sheet, checkerboard,
                                    white_noise};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        check_closed(shapes[i], KARST_DEFAULT_ISO);
    }
}

TEST(samples_on_the_iso_level_give_no_triangle_without_area) {
    check_closed(around_100, 100);
    check_closed(around_100, 99);
}

// Two cells that share a face, in air. The context is the axis, and above it their twelve corners.
static karst_ground two_cells(karst_int3 at, void *context) {
    const uint32_t pair = *(const uint32_t *)context;
    const int32_t place[3] = {at.x, at.y, at.z};
    const int32_t along = place[pair % 4], u = place[(pair % 4 + 1) % 3],
                  v = place[(pair % 4 + 2) % 3];
    const bool inside = along >= 0 && along < 3 && u >= 0 && u < 2 && v >= 0 && v < 2;
    return solid_if(inside && pair >> (2 + 4 * along + 2 * u + v) & 1);
}

TEST(every_two_cases_agree_on_the_face_between_them) {
    karst_smooth_mesher *mesher = new_smooth_mesher(KARST_SIMD_BEST);
    for (uint32_t pair = 4; pair < 4 << 12; pair += pair % 4 == 2 ? 2 : 1) {
        const karst_grid grid =
            shaped_grid((karst_int3){-1, -1, -1}, (karst_int3){5, 5, 5}, two_cells, &pair);
        karst_smooth_triangles mesh;
        assert_ok(karst_mesh_grid(mesher, &grid, KARST_DEFAULT_ISO, &mesh, NULL));
        assert_no_fault(smooth_mesh_flaw(&mesh));
        assert_true(smooth_mesh_volume(&mesh) > 0);
        free(grid.samples);
    }
    karst_smooth_mesher_destroy(mesher);
}

static double height_over_ramp(double x, double y, double slope) {
    return (y - 31.7 - slope * (x - 32)) / hypot(1, slope);
}

static karst_ground ramp(karst_int3 at, void *slope) {
    return sample_at_distance(height_over_ramp(at.x + 0.5, at.y + 0.5, *(const double *)slope), 0);
}

TEST(ramps_are_flat_and_their_normals_true) {
    const double cosine_of_2_degrees = 0.99939083;
    double slopes[] = {1.0 / 50, 5};
    for (double *slope = slopes; slope < slopes + COUNT_OF(slopes); slope++) {
        karst_ground *samples = shaped_chunk((karst_int3){0}, ramp, slope);
        karst_smooth_triangles mesh =
            checked_chunk_mesh(&(karst_ground_input){.samples = samples, .iso = KARST_DEFAULT_ISO});
        assert_true(mesh.vertex_count >= 65 * 65);
        for (uint32_t i = 0; i < mesh.vertex_count; i++) {
            const float *position = mesh.vertices[i].position;
            const int16_t *normal = mesh.vertices[i].normal;
            assert_true(fabs(height_over_ramp(position[0], position[1], *slope)) < 0.05);
            assert_true((normal[1] - *slope * normal[0]) / hypot(1, *slope) / INT16_MAX >
                        cosine_of_2_degrees);
        }
        twin_smooth_free(&mesh);
        free(samples);
    }
}

// A slope through a sphere that is solid above it and hollow below, in bands of material.
static karst_ground slope_and_sphere(karst_int3 at, void *context) {
    (void)context;
    const double x = at.x - 64, y = at.y - 64, z = at.z - 64;
    const double slope = (y - 0.5 * x - 0.2 * z) / 1.136,
                 sphere = sqrt(x * x + y * y + z * z) - 21.3;
    const double distance = fmax(fmin(slope, sphere), -fmax(slope, sphere));
    return sample_at_distance(distance, (uint8_t)((at.x + at.z + 9) / 9));
}

typedef struct joined_mesh {
    karst_smooth_vertex vertices[1 << 16];
    uint32_t indices[1 << 19];
    uint32_t vertex_count, index_count;
} joined_mesh;

// Adds the triangles that lie between 0.5 and 128.5 once the mesh is moved to `origin`.
static void join(joined_mesh *to, const karst_smooth_triangles *mesh, karst_int3 origin) {
    assert_true(to->vertex_count + mesh->vertex_count <= COUNT_OF(to->vertices));
    assert_true(to->index_count + mesh->index_count <= COUNT_OF(to->indices));
    karst_smooth_vertex *vertices = to->vertices + to->vertex_count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        vertices[i] = mesh->vertices[i];
        vertices[i].position[0] += (float)origin.x;
        vertices[i].position[1] += (float)origin.y;
        vertices[i].position[2] += (float)origin.z;
    }
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        bool inside = true;
        for (uint32_t i = 0; i < 9; i++) {
            inside &= fabsf(vertices[mesh->indices[first + i / 3]].position[i % 3] - 64.5F) <= 64;
        }
        for (uint32_t i = 0; i < 3 && inside; i++) {
            to->indices[to->index_count++] = to->vertex_count + mesh->indices[first + i];
        }
    }
    to->vertex_count += mesh->vertex_count;
}

static karst_smooth_triangles triangles_of(const joined_mesh *mesh) {
    return (karst_smooth_triangles){mesh->vertices, mesh->indices, mesh->vertex_count,
                                    mesh->index_count};
}

TEST(eight_chunks_equal_the_region_meshed_whole) {
    karst_smooth_mesher *mesher = new_smooth_mesher(KARST_SIMD_BEST);
    joined_mesh *chunks = test_memory(sizeof *chunks), *whole = test_memory(sizeof *whole);
    karst_smooth_triangles mesh;
    for (int32_t i = 0; i < 8; i++) {
        const karst_int3 origin = {i % 2 * 64, i / 2 % 2 * 64, i / 4 * 64};
        karst_ground *samples = shaped_chunk(origin, slope_and_sphere, NULL);
        const karst_ground_input input = {
            samples, {.uniform_sun = KARST_FULL_SUN}, KARST_DEFAULT_ISO, 0};
        assert_ok(karst_mesh_ground(mesher, &input, &mesh, NULL));
        assert_true(mesh.index_count > 0);
        join(chunks, &mesh, origin);
        free(samples);
    }
    const karst_grid grid =
        shaped_grid((karst_int3){-1, -1, -1}, (karst_int3){131, 131, 131}, slope_and_sphere, NULL);
    assert_ok(karst_mesh_grid(mesher, &grid, KARST_DEFAULT_ISO, &mesh, NULL));
    join(whole, &mesh, grid.region.origin);
    const karst_smooth_triangles a = triangles_of(chunks), b = triangles_of(whole);
    assert_no_fault(smooth_mesh_difference(&a, &b, 1, 2e-5F));
    free(grid.samples);
    free(whole);
    free(chunks);
    karst_smooth_mesher_destroy(mesher);
}

// Level ground of sand below X = 8 and of grass from there, under air that calls itself snow.
static karst_ground beach(karst_int3 at, void *context) {
    (void)context;
    const uint8_t surface = at.x < 8 ? KARST_MATERIAL_SAND : KARST_MATERIAL_GRASS;
    return sample_at_distance(at.y - 5.4, at.y > 5   ? KARST_MATERIAL_SNOW
                                          : at.y > 3 ? surface
                                                     : KARST_MATERIAL_DIRT);
}

TEST(materials_fade_over_three_voxels_and_ignore_air) {
    const karst_grid grid = shaped_grid((karst_int3){0}, (karst_int3){16, 10, 4}, beach, NULL);
    karst_smooth_triangles mesh = checked_grid_mesh(&grid, KARST_DEFAULT_ISO);
    assert_int_equal(mesh.vertex_count, 16 * 4);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        const karst_smooth_vertex *vertex = &mesh.vertices[i];
        int shares[KARST_MATERIAL_LIMIT] = {0};
        shares[vertex->dominant] += 255 - vertex->blend;
        shares[vertex->secondary] += vertex->blend;
        const int grass = 85 * (int)fminf(fmaxf(vertex->position[0] - 6.5F, 0), 3);
        assert_int_equal(shares[KARST_MATERIAL_GRASS], grass);
        assert_int_equal(shares[KARST_MATERIAL_SAND], 255 - grass);
    }
    twin_smooth_free(&mesh);
    free(grid.samples);
}

TEST(a_vertex_has_the_light_of_its_open_end_and_full_sun_outside_the_map) {
    karst_ground *samples = shaped_chunk((karst_int3){0}, sheet, NULL);
    uint8_t *sun = test_memory(KARST_LIGHT_VOLUME);
    const size_t slab = KARST_LIGHT_SIZE * KARST_LIGHT_SIZE;
    memset(sun + karst_light_index(-1, 6, -1), 4, slab);
    memset(sun + karst_light_index(-1, 8, -1), KARST_LIGHT_OUTSIDE, slab);
    karst_smooth_triangles mesh =
        checked_chunk_mesh(&(karst_ground_input){samples, {.sun = sun}, KARST_DEFAULT_ISO, 0});
    assert_int_equal(mesh.vertex_count, 2 * 65 * 65);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        const bool on_top = mesh.vertices[i].position[1] > 7.5F;
        assert_int_equal(mesh.vertices[i].sun, on_top ? KARST_FULL_SUN : 4);
        assert_int_equal(mesh.vertices[i].normal[1], on_top ? INT16_MAX : -INT16_MAX);
    }
    twin_smooth_free(&mesh);
    free(sun);
    free(samples);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(harsh_fields_give_closed_meshes_with_unit_normals),
        cmocka_unit_test(samples_on_the_iso_level_give_no_triangle_without_area),
        cmocka_unit_test(every_two_cases_agree_on_the_face_between_them),
        cmocka_unit_test(ramps_are_flat_and_their_normals_true),
        cmocka_unit_test(eight_chunks_equal_the_region_meshed_whole),
        cmocka_unit_test(materials_fade_over_three_voxels_and_ignore_air),
        cmocka_unit_test(a_vertex_has_the_light_of_its_open_end_and_full_sun_outside_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

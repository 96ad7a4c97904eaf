// Other people's volumes and elevations, from the folder that KARST_SAMPLES names.
#include "io/support/folder.h"
#include "io/support/meshes.h"
#include "io/support/surface.h"
#include "karst/heightmap.h"

#include <math.h>
#include <stdio.h>

static const char *sample_path(const char *name) {
    static char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", getenv("KARST_SAMPLES"), name);
    return path;
}

// From Flying Edges in VTK 9.7, on the volume padded with zeros. Cells that can be resolved either
// way allow the triangles and the area to differ a little.
TEST(volumes_give_vtks_figures_and_are_closed) {
    static const struct {
        const char *name;
        float iso;
        double vertices, triangles, area;
    } samples[] = {
        {"volumes/fuel_64x64x64_uint8.raw", 20.5F, 4216, 8364, 2896.4},
        {"volumes/fuel_64x64x64_uint8.raw", 127.5F, 1208, 2396, 853.5},
        {"volumes/neghip_64x64x64_uint8.raw", 20.5F, 22750, 45460, 15603.2},
        {"volumes/neghip_64x64x64_uint8.raw", 127.5F, 8516, 16980, 5692.7},
    };
    for (size_t index = 0; index < COUNT_OF(samples); index++) {
        karst_volume_desc desc = karst_volume_defaults();
        desc.iso = samples[index].iso;
        karst_volume *volume;
        assert_ok(karst_volume_load(sample_path(samples[index].name), &desc, &volume, NULL));
        FOR_EACH_MESH_PATH {
            export_volume(volume, path);
            const welded mesh = weld_closed_mesh(path);
            assert_int_equal(mesh.vertices, samples[index].vertices);
            assert_true(fabs((double)mesh.triangles / samples[index].triangles - 1) < 0.01);
            assert_true(fabs(mesh.area / samples[index].area - 1) < 0.01);
            assert_true(mesh.volume > 0);
        }
        karst_volume_destroy(volume);
    }
}

static double volume_of_elevations(uint32_t layer) {
    karst_heightmap *heightmap;
    assert_ok(karst_heightmap_load(sample_path("heightmaps/jacksboro_fault_dem.png"),
                                   &(karst_heightmap_desc){.layer = layer}, &heightmap, NULL));
    const karst_heightmap_info *info = karst_heightmap_get_info(heightmap);
    assert_true(info->map.max.x == 403 && info->map.max.z == 344 && info->map.min.y == 0);
    assert_true(info->bit_depth == 16 && info->lowest == 236 && info->highest == 1076);
    assert_float_equal(info->scale * (1076 - 236), 403.0 / 16, 0.01);
    karst_world_desc world = karst_world_defaults();
    world.generator = karst_generator_heightmap(heightmap);
    world.map = info->map;
    export_world(world, "a.ply", NULL);
    karst_heightmap_destroy(heightmap);
    return layer == KARST_LAYER_GROUND ? weld_closed_mesh("a.ply").volume
                                       : measure_mesh("a.ply").volume;
}

TEST(real_elevations_show_their_relief_and_enclose_the_same_as_blocks_and_as_ground) {
    const double ground = volume_of_elevations(KARST_LAYER_GROUND);
    assert_true(fabs(ground / volume_of_elevations(KARST_LAYER_BLOCKS) - 1) < 0.002);
}

int main(void) {
    const char *folder = getenv("KARST_SAMPLES");
    if (!folder || !*folder) {
        return 77;
    }
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(volumes_give_vtks_figures_and_are_closed),
        TEST_IN_FOLDER(
            real_elevations_show_their_relief_and_enclose_the_same_as_blocks_and_as_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// What the renderer's tests share: a validated device, small worlds, and pictures of them.
#ifndef VULKAN_RIG_H
#define VULKAN_RIG_H

#include "karst/vulkan.h"
#include "support/test.h"

// Lists a test that fails if the validation layer says anything, or if it leaks a Vulkan object.
#define DEVICE_TEST(name) cmocka_unit_test_setup_teardown(name, open_device, close_device)

// The same, on a device that uploads by copies.
#define STAGED_TEST(name) cmocka_unit_test_setup_teardown(name, open_staging_device, close_device)

#define assert_refused(call, words) assert_fails((call), KARST_ERROR_ARGUMENT, error, (words))

extern karst_device *device; // Open during each DEVICE_TEST.
int open_device(void **state);
int open_staging_device(void **state);
int close_device(void **state);

// For tests that open devices of their own. What those say fails the test too.
karst_device_desc validated_desc(void);

uint32_t memory_type(const karst_device *owner, uint32_t allowed, VkMemoryPropertyFlags property);

// A host's own mapped buffer, which copies can fill.
typedef struct host_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    uint8_t *bytes;
} host_buffer;

host_buffer new_host_buffer(const karst_device *owner, uint64_t size);
void free_host_buffer(const karst_device *owner, host_buffer buffer);

static const karst_rgba MAGENTA = {255, 0, 255, 255};

// The untextured blocks of flat_blocks().
enum { WHITE = 1, RED, GREEN, BLUE };
const karst_block_table *flat_blocks(void);

// A finite world that is loaded whole. Its functions take coordinates from `origin`, and one of
// them may be NULL.
typedef struct toy_world {
    karst_block (*block_at)(int32_t x, int32_t y, int32_t z);
    karst_int3 size;
    karst_int3 origin;
    const karst_block_table *blocks;
    karst_textures textures;
    karst_ground (*ground_at)(int32_t x, int32_t y, int32_t z);
    karst_mesher_choice mesher;
    uint64_t upload_bytes_per_frame; // 0 is the default.
} toy_world;

karst_scene *toy_scene(karst_device *owner, toy_world toy);

// Rolling ground of several default blocks, up to 40 high, with holes and overhangs.
karst_block rough_ground(int32_t x, int32_t y, int32_t z);

// The sample that lies `distance` voxels out from a surface.
karst_ground ground_at_distance(double distance, uint8_t material);

karst_int3 origin_of(karst_chunk_id chunk);

// A chunk's ground, level at a height, as an event for the GPU to mesh. It lasts until the next
// call.
karst_event level_ground(karst_chunk_id chunk, double height, uint8_t material);

// Materials WHITE, RED, GREEN and BLUE, like the blocks.
const karst_palette *flat_palette(void);

// A floor of the first `rows` rows of a chunk, one quad to each block. It lasts until the next
// call.
karst_quad_mesh floor_mesh(uint32_t rows, karst_block block);

karst_result set_blocks(karst_renderer *renderer, karst_chunk_id chunk,
                        const karst_quad_mesh *packed, karst_error *error);

// No sky, fog or grain, on magenta, with the sun overhead.
karst_look plain_look(void);

// A camera `height` above (x, 0, z) that looks straight down, with -Z at the top.
karst_camera camera_above(double x, double height, double z);

double random_real(uint64_t *state, double low, double high);
karst_vec3 random_direction(uint64_t *state);

enum { SHOT_SIZE = 128 };

typedef struct shot {
    karst_rgba pixels[SHOT_SIZE][SHOT_SIZE];
} shot;

karst_renderer_stats stats_of(const karst_scene *scene);

karst_picture *new_picture(karst_device *owner, uint32_t samples);

void load_scene(karst_scene *scene, karst_camera camera);

// Draws from the scene's last camera. The pixels last until the picture is next used.
const karst_rgba *draw_scene(karst_picture *picture, karst_scene *scene, karst_look look);
shot shoot_as_it_stands(karst_picture *picture, karst_scene *scene, karst_look look);

// Loads the scene round the camera, then draws it.
shot shoot(karst_picture *picture, karst_scene *scene, karst_camera camera, karst_look look);
shot shoot_meshes(karst_picture *picture, karst_renderer *renderer, karst_camera camera);
shot shoot_meshes_in(karst_picture *picture, karst_renderer *renderer, karst_camera camera,
                     karst_look look);

// Makes a batch of one chunk, runs it and reads it back.
karst_result mesh_one_chunk(karst_gpu_mesher *mesher, const karst_ground_input *input,
                            karst_smooth_triangles *mesh, karst_error *error);

// The pixel that shows a point, which must be in view.
karst_rgba pixel_at(const shot *picture, karst_camera camera, karst_vec3 point);

int count_pixels(const shot *picture, karst_rgba colour);
int colour_distance(karst_rgba a, karst_rgba b); // In the channel that differs most.
double linear_light(uint8_t srgb);

int shot_distance(const shot *a, const shot *b); // In the pixel that differs most.

// WHITE, RED, GREEN or BLUE, however it is lit; KARST_AIR for any other colour.
karst_block hue_of(karst_rgba colour);

#endif

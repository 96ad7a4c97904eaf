#include "vulkan/rig.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

karst_device *device;
static atomic_int message_count;

static void note_message(void *context, const char *message) {
    (void)context;
    (void)fprintf(stderr, "%s\n", message);
    message_count++;
}

karst_device_desc validated_desc(void) {
    return (karst_device_desc){.flags = KARST_DEVICE_VALIDATE, .on_message = note_message};
}

static int open_with(uint32_t flags) {
    message_count = 0;
    karst_device_desc desc = validated_desc();
    desc.flags |= flags;
    karst_error error;
    if (karst_device_create(&desc, &device, &error) != KARST_OK) {
        fail_msg("%s", error.message);
    }
    return 0;
}

int open_device(void **state) {
    (void)state;
    return open_with(0);
}

int open_staging_device(void **state) {
    (void)state;
    return open_with(KARST_DEVICE_ALWAYS_STAGE);
}

int close_device(void **state) {
    (void)state;
    karst_device_destroy(device);
    assert_int_equal(message_count, 0);
    return 0;
}

uint32_t memory_type(const karst_device *owner, uint32_t allowed, VkMemoryPropertyFlags property) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(karst_device_get_info(owner)->handles.physical_device,
                                        &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; type++) {
        if (allowed >> type & 1 && memory.memoryTypes[type].propertyFlags & property) {
            return type;
        }
    }
    fail_msg("the device has no such memory");
    return 0;
}

host_buffer new_host_buffer(const karst_device *owner, uint64_t size) {
    VkDevice handle = karst_device_get_info(owner)->handles.device;
    host_buffer buffer;
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                                     VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    assert_ok(vkCreateBuffer(handle, &info, NULL, &buffer.handle));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(handle, buffer.handle, &needs);
    const VkMemoryAllocateInfo memory = {
        VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size,
        memory_type(owner, needs.memoryTypeBits, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)};
    assert_ok(vkAllocateMemory(handle, &memory, NULL, &buffer.memory));
    assert_ok(vkBindBufferMemory(handle, buffer.handle, buffer.memory, 0));
    assert_ok(vkMapMemory(handle, buffer.memory, 0, VK_WHOLE_SIZE, 0, (void **)&buffer.bytes));
    return buffer;
}

void free_host_buffer(const karst_device *owner, host_buffer buffer) {
    VkDevice handle = karst_device_get_info(owner)->handles.device;
    vkDestroyBuffer(handle, buffer.handle, NULL);
    vkFreeMemory(handle, buffer.memory, NULL);
}

const karst_block_table *flat_blocks(void) {
    static karst_block_table table = {.count = BLUE + 1};
    table.types[WHITE] = karst_solid_block("white", (karst_rgba){200, 200, 200, 255});
    table.types[RED] = karst_solid_block("red", (karst_rgba){200, 0, 0, 255});
    table.types[GREEN] = karst_solid_block("green", (karst_rgba){0, 200, 0, 255});
    table.types[BLUE] = karst_solid_block("blue", (karst_rgba){0, 0, 200, 255});
    return &table;
}

static karst_result fill_toy(void *context, const karst_fill *fill, karst_error *error) {
    (void)error;
    const toy_world *toy = context;
    const karst_region region = fill->region;
    const karst_int3 start = {region.origin.x - toy->origin.x, region.origin.y - toy->origin.y,
                              region.origin.z - toy->origin.z};
    size_t i = 0;
    for (int32_t y = 0; y < region.size.y; y++) {
        for (int32_t z = 0; z < region.size.z; z++) {
            for (int32_t x = 0; x < region.size.x; x++, i++) {
                if (fill->blocks) {
                    fill->blocks[i] = toy->block_at(start.x + x, start.y + y, start.z + z);
                } else {
                    fill->ground[i] = toy->ground_at(start.x + x, start.y + y, start.z + z);
                }
            }
        }
    }
    return KARST_OK;
}

karst_scene *toy_scene(karst_device *owner, toy_world toy) {
    karst_world_desc world = karst_world_defaults();
    world.generator =
        (karst_generator){.fill = fill_toy, .context = &toy, .context_size = sizeof toy};
    world.generator.layers =
        (toy.block_at ? KARST_LAYER_BLOCKS : 0) | (toy.ground_at ? KARST_LAYER_GROUND : 0);
    world.blocks = toy.blocks;
    world.map = (karst_box){
        toy.origin,
        {toy.origin.x + toy.size.x, toy.origin.y + toy.size.y, toy.origin.z + toy.size.z}};
    world.view_distance = world.detail_distance = INFINITY;
    world.threads = 0;
    karst_renderer_desc renderer = karst_renderer_defaults();
    renderer.textures = toy.textures;
    renderer.palette = flat_palette();
    renderer.mesher = toy.mesher;
    if (toy.upload_bytes_per_frame > 0) {
        renderer.upload_bytes_per_frame = toy.upload_bytes_per_frame;
    }
    karst_scene *scene;
    assert_ok(karst_scene_create(owner, &world, &renderer, &scene, NULL));
    return scene;
}

karst_block rough_ground(int32_t x, int32_t y, int32_t z) {
    const int32_t height = 8 + abs(x % 48 - 24) / 2 + abs((z + x / 3) % 76 - 38) / 2;
    const bool in_hole = (x / 5 + z / 7 + y / 3) % 9 == 0;
    return y > height || in_hole ? KARST_AIR : (karst_block)(1 + (x / 3 + y + z / 2) % 7);
}

karst_ground ground_at_distance(double distance, uint8_t material) {
    return karst_ground_of((uint8_t)fmin(fmax(128 + distance * KARST_DENSITY_PER_STEP, 0), 255),
                           material);
}

karst_int3 origin_of(karst_chunk_id chunk) {
    const int32_t size = KARST_CHUNK_SIZE << chunk.level;
    return (karst_int3){chunk.x * size, chunk.y * size, chunk.z * size};
}

karst_event level_ground(karst_chunk_id chunk, double height, uint8_t material) {
    static karst_ground samples[KARST_GROUND_VOLUME];
    for (int32_t y = -1; y < KARST_GROUND_SIZE - 1; y++) {
        const karst_ground sample = ground_at_distance(y + 0.5 - height, material);
        for (int32_t i = karst_ground_index(-1, y, -1); i < karst_ground_index(-1, y + 1, -1);
             i++) {
            samples[i] = sample;
        }
    }
    return (karst_event){
        .kind = KARST_EVENT_MESH,
        .chunk = chunk,
        .origin = origin_of(chunk),
        .ground = {samples, {.uniform_sun = KARST_FULL_SUN}, KARST_DEFAULT_ISO, 0}};
}

const karst_palette *flat_palette(void) {
    static karst_palette palette;
    for (int material = WHITE; material <= BLUE; material++) {
        palette.colours[material] = flat_blocks()->types[material].colours[0];
    }
    return &palette;
}

karst_quad_mesh floor_mesh(uint32_t rows, karst_block block) {
    static karst_quad quads[KARST_CHUNK_VOLUME];
    static karst_face faces[KARST_CHUNK_VOLUME];
    const uint32_t count = rows * KARST_CHUNK_SIZE;
    for (uint32_t i = 0; i < count; i++) {
        quads[i] = (karst_quad){.shape = i, .face = i};
        faces[i] = 0xFFFF0000 | block;
    }
    return (karst_quad_mesh){quads, faces, NULL,
                             count, count, .side_starts = {0, 0, 0, 0, count, count, count}};
}

karst_result set_blocks(karst_renderer *renderer, karst_chunk_id chunk,
                        const karst_quad_mesh *packed, karst_error *error) {
    const karst_event event = {
        .kind = KARST_EVENT_MESH, .chunk = chunk, .origin = origin_of(chunk), .packed = *packed};
    return karst_renderer_apply(renderer, &event, error);
}

karst_look plain_look(void) {
    karst_look look = karst_look_defaults();
    look.flags = KARST_LOOK_PLAIN_BACKGROUND | KARST_LOOK_LINEAR;
    look.quality = KARST_QUALITY_LOW;
    look.background = MAGENTA;
    look.fog_distance = INFINITY;
    look.grain = look.clouds = 0;
    look.sun_direction = (karst_vec3){0, 1, 0};
    return look;
}

karst_camera camera_above(double x, double height, double z) {
    return karst_camera_look_at((karst_vec3){x, height, z}, (karst_vec3){x, 0, z});
}

double random_real(uint64_t *state, double low, double high) {
    return low + (high - low) * (double)(random_bits(state) >> 11) * 0x1p-53;
}

karst_vec3 random_direction(uint64_t *state) {
    const double turn = random_real(state, 0, 6.283);
    return (karst_vec3){cos(turn), tan(random_real(state, -1.2, 1.2)), sin(turn)};
}

karst_renderer_stats stats_of(const karst_scene *scene) {
    return karst_renderer_get_stats(karst_scene_get_renderer(scene));
}

karst_picture *new_picture(karst_device *owner, uint32_t samples) {
    karst_picture *picture;
    assert_ok(karst_picture_create(owner, SHOT_SIZE, SHOT_SIZE, samples, &picture, NULL));
    return picture;
}

static const karst_rgba *finish_picture(karst_picture *picture) {
    const karst_rgba *pixels;
    assert_ok(karst_picture_end(picture, &pixels, NULL));
    return pixels;
}

static shot develop(const karst_rgba *pixels) {
    shot result;
    memcpy(&result, pixels, sizeof result);
    return result;
}

void load_scene(karst_scene *scene, karst_camera camera) {
    karst_result result = KARST_OK;
    while (result == KARST_OK) {
        result = karst_scene_load(scene, &camera, NULL);
    }
    assert_int_equal(result, KARST_DONE);
}

const karst_rgba *draw_scene(karst_picture *picture, karst_scene *scene, karst_look look) {
    karst_frame frame;
    assert_ok(karst_picture_begin(picture, &frame, NULL));
    assert_ok(karst_scene_draw(scene, &frame, &look, NULL));
    return finish_picture(picture);
}

shot shoot_as_it_stands(karst_picture *picture, karst_scene *scene, karst_look look) {
    return develop(draw_scene(picture, scene, look));
}

shot shoot(karst_picture *picture, karst_scene *scene, karst_camera camera, karst_look look) {
    load_scene(scene, camera);
    return shoot_as_it_stands(picture, scene, look);
}

shot shoot_meshes(karst_picture *picture, karst_renderer *renderer, karst_camera camera) {
    return shoot_meshes_in(picture, renderer, camera, plain_look());
}

shot shoot_meshes_in(karst_picture *picture, karst_renderer *renderer, karst_camera camera,
                     karst_look look) {
    karst_frame frame;
    assert_ok(karst_picture_begin(picture, &frame, NULL));
    assert_ok(karst_renderer_draw(renderer, &frame, &camera, &look, NULL));
    return develop(finish_picture(picture));
}

karst_result mesh_one_chunk(karst_gpu_mesher *mesher, const karst_ground_input *input,
                            karst_smooth_triangles *mesh, karst_error *error) {
    karst_gpu_mesher_clear(mesher);
    karst_result result = karst_gpu_mesher_add(mesher, input, error);
    result = result ? result : karst_gpu_mesher_run(mesher, error);
    return result ? result : karst_gpu_mesher_read(mesher, 0, mesh, error);
}

karst_rgba pixel_at(const shot *picture, karst_camera camera, karst_vec3 point) {
    float matrix[16];
    assert_ok(karst_camera_matrix(&camera, 1, matrix, NULL));
    double clip[4];
    for (int row = 0; row < 4; row++) {
        clip[row] = matrix[row] * (point.x - camera.position.x) +
                    matrix[4 + row] * (point.y - camera.position.y) +
                    matrix[8 + row] * (point.z - camera.position.z) + matrix[12 + row];
    }
    assert_true(fabs(clip[0]) < clip[3] && fabs(clip[1]) < clip[3]);
    const int column = (int)((clip[0] / clip[3] + 1) * SHOT_SIZE / 2);
    const int row = (int)((clip[1] / clip[3] + 1) * SHOT_SIZE / 2);
    return picture->pixels[row][column];
}

int colour_distance(karst_rgba a, karst_rgba b) {
    return (int)fmax(fmax(abs(a.r - b.r), abs(a.g - b.g)), abs(a.b - b.b));
}

int shot_distance(const shot *a, const shot *b) {
    int most = 0;
    for (int row = 0; row < SHOT_SIZE; row++) {
        for (int column = 0; column < SHOT_SIZE; column++) {
            most = (int)fmax(most, colour_distance(a->pixels[row][column], b->pixels[row][column]));
        }
    }
    return most;
}

int count_pixels(const shot *picture, karst_rgba colour) {
    int count = 0;
    for (int row = 0; row < SHOT_SIZE; row++) {
        for (int column = 0; column < SHOT_SIZE; column++) {
            count += colour_distance(picture->pixels[row][column], colour) == 0;
        }
    }
    return count;
}

double linear_light(uint8_t srgb) {
    return srgb <= 10 ? srgb / 3294.6 : pow((srgb + 14.025) / 269.025, 2.4);
}

karst_block hue_of(karst_rgba colour) {
    static const karst_block hues[8] = {[1] = RED, [2] = GREEN, [4] = BLUE, [7] = WHITE};
    return hues[(colour.r > 0) | (colour.g > 0) << 1 | (colour.b > 0) << 2];
}

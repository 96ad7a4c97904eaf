// Choices that only real hardware brings about. The linker sends the library's calls through here,
// where lavapipe passes for a discrete card.
#include "vulkan/rig.h"

enum { MIB = 1 << 20 };

// A discrete card's types of memory. Buffers may have any; images get lavapipe's answer, the first.
// Vulkan lets the card's mapped memory come before the host's, if neither's flags include the
// other's.
enum { ON_CARD, ON_CARD_MAPPED, ON_HOST, TYPE_COUNT };

typedef struct card {
    bool maps_all_memory; // Rather than a small window of it.
    uint32_t storage_buffers, subpixel_bits;
    VkDeviceSize buffer_limit;
    VkResult compiling;
    VkFormatFeatureFlags float_depth_lacks, fixed_depth_lacks;
} card;

static const card usual = {.storage_buffers = 8, .subpixel_bits = 8, .buffer_limit = 1024 * MIB};
static card pretended;
static uint64_t bytes_in[TYPE_COUNT];
static int compute_pipelines;
static VkSamplerCreateInfo sampler;

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names.
#define DISGUISED(name) __typeof__(name) __real_##name, __wrap_##name
DISGUISED(vkGetPhysicalDeviceProperties2);
DISGUISED(vkGetPhysicalDeviceMemoryProperties);
DISGUISED(vkGetPhysicalDeviceFormatProperties);
DISGUISED(vkGetBufferMemoryRequirements);
DISGUISED(vkAllocateMemory);
DISGUISED(vkCreateComputePipelines);
DISGUISED(vkCreateSampler);

void __wrap_vkGetPhysicalDeviceProperties2(VkPhysicalDevice adapter,
                                           VkPhysicalDeviceProperties2 *all) {
    __real_vkGetPhysicalDeviceProperties2(adapter, all);
    all->properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    all->properties.limits.maxPerStageDescriptorStorageBuffers = pretended.storage_buffers;
    all->properties.limits.subPixelPrecisionBits = pretended.subpixel_bits;
    all->properties.limits.framebufferColorSampleCounts = VK_SAMPLE_COUNT_1_BIT;
    for (VkBaseOutStructure *next = all->pNext; next; next = next->pNext) {
        if (next->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES) {
            ((VkPhysicalDeviceMaintenance4Properties *)next)->maxBufferSize =
                pretended.buffer_limit;
        }
    }
}

void __wrap_vkGetPhysicalDeviceMemoryProperties(VkPhysicalDevice adapter,
                                                VkPhysicalDeviceMemoryProperties *memory) {
    (void)adapter;
    const VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    const VkMemoryPropertyFlags mapped =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    *memory = (VkPhysicalDeviceMemoryProperties){
        .memoryTypeCount = TYPE_COUNT,
        .memoryTypes = {[ON_CARD] = {local, 0},
                        [ON_HOST] = {mapped | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1},
                        [ON_CARD_MAPPED] = {local | mapped, pretended.maps_all_memory ? 0 : 2}},
        .memoryHeapCount = 3,
        .memoryHeaps = {{.size = 1024 * MIB}, {.size = 1536 * MIB}, {.size = 256 * MIB}}};
}

void __wrap_vkGetPhysicalDeviceFormatProperties(VkPhysicalDevice adapter, VkFormat format,
                                                VkFormatProperties *properties) {
    __real_vkGetPhysicalDeviceFormatProperties(adapter, format, properties);
    properties->optimalTilingFeatures &= format == VK_FORMAT_D32_SFLOAT
                                             ? ~pretended.float_depth_lacks
                                             : ~pretended.fixed_depth_lacks;
}

void __wrap_vkGetBufferMemoryRequirements(VkDevice owner, VkBuffer buffer,
                                          VkMemoryRequirements *needs) {
    __real_vkGetBufferMemoryRequirements(owner, buffer, needs);
    needs->memoryTypeBits = (1u << TYPE_COUNT) - 1;
}

VkResult __wrap_vkAllocateMemory(VkDevice owner, const VkMemoryAllocateInfo *info,
                                 const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory) {
    bytes_in[info->memoryTypeIndex] += info->allocationSize;
    VkMemoryAllocateInfo real = *info;
    real.memoryTypeIndex = 0;
    return __real_vkAllocateMemory(owner, &real, callbacks, memory);
}

VkResult __wrap_vkCreateComputePipelines(VkDevice owner, VkPipelineCache cache, uint32_t count,
                                         const VkComputePipelineCreateInfo *infos,
                                         const VkAllocationCallbacks *callbacks, VkPipeline *made) {
    compute_pipelines++;
    *made = VK_NULL_HANDLE;
    return pretended.compiling != VK_SUCCESS
               ? pretended.compiling
               : __real_vkCreateComputePipelines(owner, cache, count, infos, callbacks, made);
}

VkResult __wrap_vkCreateSampler(VkDevice owner, const VkSamplerCreateInfo *info,
                                const VkAllocationCallbacks *callbacks, VkSampler *made) {
    sampler = *info;
    return __real_vkCreateSampler(owner, info, callbacks, made);
}
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

static karst_device *open_card(card kind) {
    pretended = kind;
    memset(bytes_in, 0, sizeof bytes_in);
    compute_pipelines = 0;
    karst_device *opened;
    assert_ok(karst_device_wrap(&karst_device_get_info(device)->handles, NULL, &opened, NULL));
    return opened;
}

static karst_ground plain(int32_t x, int32_t y, int32_t z) {
    (void)x;
    (void)z;
    return ground_at_distance(y - 9.0, RED);
}

static const toy_world small_plain = {.ground_at = plain, .size = {48, 32, 48}};

static void assert_shows_the_plain(karst_device *owner, karst_scene *scene) {
    karst_picture *picture = new_picture(owner, 1);
    const shot view = shoot(picture, scene, camera_above(24, 20, 24), plain_look());
    assert_int_equal(count_pixels(&view, MAGENTA), 0);
    karst_picture_destroy(picture);
}

TEST(a_card_meshes_by_default_with_pipelines_made_at_creation) {
    karst_device *opened = open_card(usual);
    karst_scene *scene = toy_scene(opened, small_plain);
    assert_int_equal(karst_scene_get_mesher(scene), KARST_MESHER_GPU);
    compute_pipelines = 0;
    assert_shows_the_plain(opened, scene);
    assert_int_equal(compute_pipelines, 0);
    karst_scene_destroy(scene);
    karst_device_destroy(opened);
}

static void check_fall_back(card kind, const char *reason) {
    karst_device *opened = open_card(kind);
    karst_renderer_desc desc = karst_renderer_defaults();
    desc.mesher = KARST_MESHER_GPU;
    karst_scene *scene;
    karst_error error;
    assert_fails(karst_scene_create(opened, NULL, &desc, &scene, &error), KARST_ERROR_DEVICE, error,
                 reason);
    scene = toy_scene(opened, small_plain);
    assert_int_equal(karst_scene_get_mesher(scene), KARST_MESHER_CPU);
    assert_shows_the_plain(opened, scene);
    karst_scene_destroy(scene);
    karst_device_destroy(opened);
}

TEST(a_card_that_cannot_mesh_is_refused_if_chosen_and_otherwise_passed_over) {
    card few_buffers = usual, bad_compiler = usual;
    few_buffers.storage_buffers = 7;
    bad_compiler.compiling = VK_ERROR_UNKNOWN;
    check_fall_back(few_buffers, "storage buffers");
    check_fall_back(bad_compiler, "compute pipeline");
}

TEST(meshes_lie_on_the_card_and_are_written_in_place_only_if_all_of_it_is_mapped) {
    for (int maps_all = 0; maps_all < 2; maps_all++) {
        card kind = usual;
        kind.maps_all_memory = maps_all;
        karst_device *opened = open_card(kind);
        karst_renderer *renderer;
        assert_ok(karst_renderer_create(opened, NULL, NULL, &renderer, NULL));
        assert_true(bytes_in[maps_all ? ON_CARD_MAPPED : ON_CARD] >= 16 * MIB);
        assert_true(maps_all || bytes_in[ON_CARD_MAPPED] == 0);
        bytes_in[ON_HOST] = 0;
        karst_picture_destroy(new_picture(opened, 1));
        assert_true(bytes_in[ON_HOST] >= sizeof(shot));
        karst_renderer_destroy(renderer);
        karst_device_destroy(opened);
    }
}

TEST(limits_on_buffers_and_colour_samples_are_kept) {
    card kind = usual;
    kind.buffer_limit = 32 * MIB;
    karst_device *opened = open_card(kind);
    karst_picture *picture;
    karst_error error;
    assert_fails(karst_picture_create(opened, 4096, 4096, 1, &picture, &error), KARST_ERROR_LIMIT,
                 error, "one piece");

    karst_renderer *renderer;
    assert_ok(karst_renderer_create(opened, NULL, NULL, &renderer, NULL));
    picture = new_picture(opened, 4);
    karst_frame frame;
    assert_ok(karst_picture_begin(picture, &frame, NULL));
    assert_int_equal(frame.samples, 1);
    frame.samples = 4;
    const karst_camera camera = karst_camera_defaults();
    assert_refused(karst_renderer_draw(renderer, &frame, &camera, NULL, &error), "4 samples");
    karst_picture_destroy(picture);
    karst_renderer_destroy(renderer);
    karst_device_destroy(opened);
}

TEST(depth_falls_back_to_24_bits_only_if_those_can_be_sampled) {
    card kind = usual;
    kind.float_depth_lacks = VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
    karst_device *opened = open_card(kind);
    karst_picture *picture = new_picture(opened, 1);
    karst_frame frame;
    assert_ok(karst_picture_begin(picture, &frame, NULL));
    assert_int_equal(frame.depth_format, VK_FORMAT_X8_D24_UNORM_PACK32);
    karst_picture_destroy(picture);
    karst_device_destroy(opened);

    pretended.fixed_depth_lacks = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    karst_error error;
    assert_fails(karst_device_wrap(&karst_device_get_info(device)->handles, NULL, &opened, &error),
                 KARST_ERROR_DEVICE, error, "depth maps");
    pretended = usual;
}

// Lavapipe's own anisotropic filter is too rough for a picture to show this.
TEST(anisotropic_taps_carry_on_into_the_next_voxel) {
    pretended = usual;
    const karst_device_desc desc = validated_desc();
    karst_device *opened;
    karst_renderer *renderer;
    assert_ok(karst_device_create(&desc, &opened, NULL));
    assert_ok(karst_renderer_create(opened, NULL, NULL, &renderer, NULL));
    assert_true(sampler.anisotropyEnable);
    assert_int_equal(sampler.addressModeU, VK_SAMPLER_ADDRESS_MODE_REPEAT);
    assert_int_equal(sampler.addressModeV, VK_SAMPLER_ADDRESS_MODE_REPEAT);
    karst_renderer_destroy(renderer);
    karst_device_destroy(opened);
}

TEST(a_hosts_queue_family_must_exist) {
    karst_device_handles handles = karst_device_get_info(device)->handles;
    handles.queue_family = 9;
    karst_device *opened;
    karst_error error;
    assert_refused(karst_device_wrap(&handles, NULL, &opened, &error), "queue family 9");
}

static karst_block cube(int32_t x, int32_t y, int32_t z) {
    return x < 20 && y < 20 && z < 20 ? WHITE : KARST_AIR;
}

// Runs a check of a cube on a card with the fewest bits below a pixel that Vulkan allows.
static void with_coarse_snapping(void (*check)(karst_picture *, karst_scene *)) {
    card kind = usual;
    kind.subpixel_bits = 4;
    karst_device *opened = open_card(kind);
    karst_scene *scene =
        toy_scene(opened, (toy_world){cube, {32, 32, 32}, .blocks = flat_blocks()});
    karst_picture *picture = new_picture(opened, 1);
    check(picture, scene);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
    karst_device_destroy(opened);
}

// The cube is 22 pixels wide. The steps carry its top through one row of pixels.
static void check_edge_on(karst_picture *picture, karst_scene *scene) {
    for (int step = 0; step < 16; step++) {
        const karst_camera camera = karst_camera_look_at((karst_vec3){10, 20.2, -100},
                                                         (karst_vec3){10, 20 - step / 16.0, 0});
        const shot view = shoot(picture, scene, camera, plain_look());
        for (int row = 0; row < SHOT_SIZE; row++) {
            for (int column = 0; column < SHOT_SIZE / 2 - 15; column++) {
                assert_int_equal(colour_distance(view.pixels[row][column], view.pixels[0][0]), 0);
            }
        }
        assert_in_range(count_pixels(&view, MAGENTA), 1, SHOT_SIZE * SHOT_SIZE - 400);
    }
}

TEST(coarse_snapping_draws_no_streak_from_a_face_seen_edge_on) {
    with_coarse_snapping(check_edge_on);
}

static void check_low_sun(karst_picture *picture, karst_scene *scene) {
    const karst_camera camera =
        karst_camera_look_at((karst_vec3){24, 36, 16}, (karst_vec3){14, 20, 10});
    karst_look look = plain_look();
    look.sun_direction = (karst_vec3){1, 0.15, 0};
    look.quality = KARST_QUALITY_LOW;
    const shot unshadowed = shoot(picture, scene, camera, look);
    look.quality = KARST_QUALITY_MEDIUM;
    const shot shadowed = shoot(picture, scene, camera, look);
    assert_in_range(shot_distance(&shadowed, &unshadowed), 0, 3);
}

TEST(coarse_snapping_lets_no_wall_shadow_the_top_beside_it) {
    with_coarse_snapping(check_low_sun);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(coarse_snapping_draws_no_streak_from_a_face_seen_edge_on),
        DEVICE_TEST(coarse_snapping_lets_no_wall_shadow_the_top_beside_it),
        DEVICE_TEST(a_card_meshes_by_default_with_pipelines_made_at_creation),
        DEVICE_TEST(a_card_that_cannot_mesh_is_refused_if_chosen_and_otherwise_passed_over),
        DEVICE_TEST(meshes_lie_on_the_card_and_are_written_in_place_only_if_all_of_it_is_mapped),
        DEVICE_TEST(limits_on_buffers_and_colour_samples_are_kept),
        DEVICE_TEST(depth_falls_back_to_24_bits_only_if_those_can_be_sampled),
        DEVICE_TEST(anisotropic_taps_carry_on_into_the_next_voxel),
        DEVICE_TEST(a_hosts_queue_family_must_exist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

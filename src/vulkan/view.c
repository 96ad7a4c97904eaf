#include "vulkan/view.h"

#include "base/colour.h"
#include "base/result.h"

// Fog starts at a share of its distance. A short view needs a long fade to hide its edge.
static const float SHORT_VIEW = 256, SHORT_FOG_START = 0.5f;
static const float LONG_VIEW = 65536, LONG_FOG_START = 0.92f;

// In a long view, haze starts within about this many voxels.
static const float HAZE_START = 1500;

// The thickness of mist at the end of a long view. A short one has a long fade of fog instead.
static const float LONG_MIST = 8;

static void set_colour(karst_rgba colour, vec3 linear) {
    linear[0] = linear_from_srgb(colour.r);
    linear[1] = linear_from_srgb(colour.g);
    linear[2] = linear_from_srgb(colour.b);
}

void karst_linear_palette_make(const karst_palette *palette, linear_palette *linear) {
    *linear = (linear_palette){0};
    for (int material = 0; material < KARST_MATERIAL_LIMIT; material++) {
        set_colour(palette->colours[material], linear->colours[material]);
    }
}

static void set_sky(const karst_look *look, view_uniforms *uniforms) {
    if (look->flags & KARST_LOOK_PLAIN_BACKGROUND) {
        set_colour(look->background, uniforms->horizon_colour);
        set_colour(look->background, uniforms->zenith_colour);
        return;
    }
    for (int i = 0; i < KARST_COLOUR_COUNT; i++) {
        uniforms->horizon_colour[i] = look->horizon_colour[i];
        uniforms->zenith_colour[i] = look->zenith_colour[i];
        uniforms->disc_colour[i] = 2 * look->sun_colour[i];
    }
}

static void set_fog(const karst_look *look, view *result) {
    result->fog_distance = look->fog_distance > 0 && look->fog_distance < FLT_MAX
                               ? fmaxf((float)look->fog_distance, 1e-6f)
                               : INFINITY;
    if (isinf(result->fog_distance)) {
        return;
    }
    const float length =
        glm_percentc(log2f(SHORT_VIEW), log2f(LONG_VIEW), log2f(result->fog_distance));
    const float start = glm_lerp(SHORT_FOG_START, LONG_FOG_START, sqrtf(length));
    result->uniforms.fog_start = start * result->fog_distance;
    result->uniforms.fog_rate = 1 / ((1 - start) * result->fog_distance);
    result->uniforms.haze_rate = powf(LONG_VIEW / result->fog_distance, 0.345f) / HAZE_START;
    result->uniforms.mist_rate = cbrtf(LONG_MIST * length) / result->fog_distance;
    result->uniforms.haze = look->haze;
}

static void set_brightness(const karst_look *look, view *result) {
    for (uint32_t sun = 0; sun < SUN_LEVELS; sun++) {
        const light_shares shares = karst_light_shares_of(look, (float)sun);
        for (uint32_t occlusion = 0; occlusion < OCCLUSION_LEVELS; occlusion++) {
            glm_vec3_scale((vec3){shares.outdoor, shares.gloom, shares.lamps},
                           karst_openness(occlusion, look->occlusion_strength),
                           result->uniforms.brightness[occlusion][sun]);
        }
    }
}

static void set_camera(const karst_camera *camera, VkExtent2D extent, uint32_t subpixel_bits,
                       view *result) {
    view_uniforms *uniforms = &result->uniforms;
    const karst_vec3 eye = camera->position;
    result->eye_voxel = (karst_vec3){floor(eye.x), floor(eye.y), floor(eye.z)};
    const double coordinates[3] = {eye.x, eye.y, eye.z};
    for (int k = 0; k < 3; k++) {
        const double periods = floor(coordinates[k] / GRAIN_PERIOD);
        uniforms->eye_in_voxel[k] = (float)(coordinates[k] - floor(coordinates[k]));
        uniforms->eye_in_grain[k] = (float)(coordinates[k] - periods * GRAIN_PERIOD);
    }

    lens optics = karst_lens_of(camera, (float)extent.width / (float)extent.height);
    glm_mat4_copy(optics.clip_from_relative, uniforms->clip_from_relative);
    glm_frustum_planes(optics.clip_from_relative, result->planes);
    glm_vec3_add(optics.forward, optics.up, uniforms->corner_ray);
    glm_vec3_sub(uniforms->corner_ray, optics.right, uniforms->corner_ray);
    glm_vec3_scale(optics.right, 2 / (float)extent.width, uniforms->ray_per_x);
    glm_vec3_scale(optics.up, -2 / (float)extent.height, uniforms->ray_per_y);

    // Corners snap to a grid finer than a pixel. Past 8 bits, float rounding matters more.
    const float grid = (float)(1 << (subpixel_bits < 8 ? subpixel_bits : 8));
    uniforms->pixel_angle = glm_vec3_norm(uniforms->ray_per_y);
    uniforms->crack_angle = 2 * uniforms->pixel_angle / grid;
}

karst_result karst_view_make(const karst_camera *camera, const karst_look *look, VkExtent2D extent,
                             uint32_t subpixel_bits, view *result, karst_error *error) {
    *result = (view){.culls = !(look->flags & KARST_LOOK_NO_CULLING)};
    TRY(karst_camera_check(camera, error));
    TRY(karst_look_check(look, error));
    result->uniforms.light = karst_outdoor_light_of(look);
    result->uniforms.grain = look->grain;
    set_camera(camera, extent, subpixel_bits, result);
    set_sky(look, &result->uniforms);
    set_fog(look, result);
    set_brightness(look, result);
    return KARST_OK;
}

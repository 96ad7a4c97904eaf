#include "vulkan/view/view.h"

#include "base/colour.h"
#include "base/result.h"

#include <string.h>

// Fog starts at a share of its distance. A short view needs a long fade to hide its edge.
static const float SHORT_VIEW = 256, SHORT_FOG_START = 0.5f;
static const float LONG_VIEW = 65536, LONG_FOG_START = 0.92f;

// In a long view, haze starts within about this many voxels.
static const float HAZE_START = 1500;

// The thickness of mist at the end of a long view. A short one has a long fade of fog instead.
static const float LONG_MIST = 8;

// In cells of their noise.
static const double CLOUD_SPEED = 0.004, CLOUD_PERIOD = 256;

void karst_linear_colour(karst_rgba colour, vec3 linear) {
    linear[0] = linear_from_srgb(colour.r);
    linear[1] = linear_from_srgb(colour.g);
    linear[2] = linear_from_srgb(colour.b);
}

static void set_sky(const karst_look *look, view_uniforms *uniforms) {
    uniforms->sky_knee = NO_KNEE;
    if (look->flags & KARST_LOOK_PLAIN_BACKGROUND) {
        karst_linear_colour(look->background, uniforms->horizon_colour);
        karst_linear_colour(look->background, uniforms->zenith_colour);
        return;
    }
    for (int i = 0; i < KARST_COLOUR_COUNT; i++) {
        uniforms->horizon_colour[i] = look->horizon_colour[i];
        uniforms->zenith_colour[i] = look->zenith_colour[i];
        uniforms->disc_colour[i] = 2 * look->sun_colour[i];
        uniforms->dusk_colour[i] =
            0.2f * look->horizon_colour[i] + 0.36f * uniforms->light.from_sky[i];
    }
    const float strength = glm_smoothstep(0.1f, 0.5f, uniforms->light.from_sun[KARST_RED]);
    uniforms->dusk =
        strength * (1 - glm_smoothstep(0.05f, 0.38f, uniforms->light.sun_direction[1]));
    uniforms->sky_knee = uniforms->tone.knee;
    uniforms->clouds = look->clouds;
    uniforms->cloud_drift = (float)fmod(look->seconds * CLOUD_SPEED, CLOUD_PERIOD);
    uniforms->stars = look->stars;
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
            glm_vec4_scale((vec4){shares.outdoor, shares.gloom, shares.lamps, shares.sunlit},
                           karst_openness(occlusion, look->occlusion_strength),
                           result->uniforms.brightness[occlusion][sun]);
        }
    }
}

void karst_view_set_murk(view *result, const karst_look *look, karst_rgba tint) {
    float *murk = result->uniforms.water.murk_colour;
    const outdoor_light *light = &result->uniforms.light;
    karst_linear_colour(tint, murk);
    // Less of the day reaches deep water.
    const float reaching = 0.1f + 0.75f * expf(-look->liquid_depth / 24);
    static const vec3 SHALLOWS = {0.9f, 1.5f, 0.95f};
    for (int i = 0; i < KARST_COLOUR_COUNT; i++) {
        murk[i] *= SHALLOWS[i] * reaching * (light->from_sky[i] + 0.5f * light->from_sun[i]);
    }
    murk[3] = fminf(look->liquid_depth, 1e9f); // Shaders multiply it by 0, so it must be finite.
}

void karst_view_set_matrix(view *result, mat4 clip_from_relative) {
    glm_mat4_copy(clip_from_relative, result->uniforms.clip_from_relative);
    vec4 planes[6];
    glm_frustum_planes(clip_from_relative, planes);
    memcpy(result->planes, planes, PLANE_OTHER * sizeof *planes);
    // Nothing has a depth under 0.
    float *other = result->planes[PLANE_OTHER];
    for (int k = 0; k < 4; k++) {
        other[k] = clip_from_relative[k][2];
    }
    glm_plane_normalize(other);
}

void karst_view_set_camera(view *result, const karst_camera *camera, VkExtent2D extent) {
    const float aspect = (float)result->extent.width / (float)result->extent.height;
    result->camera = *camera;
    result->extent = extent;
    view_uniforms *uniforms = &result->uniforms;
    const karst_vec3 eye = camera->position;
    result->eye_voxel = (karst_vec3){floor(eye.x), floor(eye.y), floor(eye.z)};
    const double coordinates[3] = {eye.x, eye.y, eye.z};
    for (int k = 0; k < 3; k++) {
        const double periods = floor(coordinates[k] / GRAIN_PERIOD);
        uniforms->eye_in_voxel[k] = (float)(coordinates[k] - floor(coordinates[k]));
        uniforms->eye_in_grain[k] = (float)(coordinates[k] - periods * GRAIN_PERIOD);
    }

    uniforms->eye_in_land[0] = (float)(eye.x - floor(eye.x / LAND_PERIOD) * LAND_PERIOD);
    uniforms->eye_in_land[1] = (float)(eye.z - floor(eye.z / LAND_PERIOD) * LAND_PERIOD);

    lens optics = karst_lens_of(camera, aspect);
    karst_view_set_matrix(result, optics.clip_from_relative);
    glm_vec3_add(optics.forward, optics.up, uniforms->corner_ray);
    glm_vec3_sub(uniforms->corner_ray, optics.right, uniforms->corner_ray);
    glm_vec3_scale(optics.right, 2 / (float)extent.width, uniforms->ray_per_x);
    glm_vec3_scale(optics.up, -2 / (float)extent.height, uniforms->ray_per_y);
    glm_vec2_copy((vec2){(float)extent.width, (float)extent.height}, uniforms->frame_size);
    uniforms->pixel_angle = glm_vec3_norm(uniforms->ray_per_y);
    uniforms->crack_angle = result->snapping * uniforms->pixel_angle;
}

karst_result karst_view_make(const karst_camera *camera, const karst_look *look, VkExtent2D extent,
                             uint32_t subpixel_bits, view *result, karst_error *error) {
    // A corner snaps to a grid finer than a pixel, by up to half a diagonal, and its floats round.
    const float grid = (float)(1 << (subpixel_bits < 8 ? subpixel_bits : 8));
    *result = (view){.extent = extent,
                     .snapping = 0.75f / grid + 1.25f / 256,
                     .culls = !(look->flags & KARST_LOOK_NO_CULLING)};
    TRY(karst_camera_check(camera, error));
    TRY(karst_look_check(look, error));
    result->uniforms.light = karst_outdoor_light_of(look);
    result->uniforms.grain = look->grain;
    result->uniforms.tone = karst_tone_curve_of(look);
    result->uniforms.seconds = (float)fmod(look->seconds, GRAIN_PERIOD);
    karst_view_set_camera(result, camera, extent);
    set_sky(look, &result->uniforms);
    set_fog(look, result);
    set_brightness(look, result);
    return KARST_OK;
}

#include "vulkan/view/cascades.h"

// What lies further towards the sun than this, in voxels, casts no shadow.
static const float CASTER_REACH = 32768;
// Round each map, in texels: room for snapping, for the lift off the surface and for the filter.
static const float MARGIN = 6;

typedef struct sun_axes {
    vec3 of[3]; // Right, down and towards the sun.
} sun_axes;

// A day's sun keeps well clear of Z, so axes that are built on it turn as slowly as the sun does.
static sun_axes axes_of(vec3 towards_sun) {
    sun_axes axes;
    glm_vec3_copy(towards_sun, axes.of[2]);
    glm_vec3_crossn(fabsf(towards_sun[2]) < 0.95f ? GLM_ZUP : GLM_YUP, towards_sun, axes.of[0]);
    glm_vec3_cross(axes.of[0], towards_sun, axes.of[1]);
    return axes;
}

// The least ball round all that the camera sees within a voxel: how far ahead its centre is, and
// its radius. Neither changes as the camera turns, so nor does the size of a texel.
static void find_ball(view *eye, float *ahead, float *radius) {
    const float cosine = 1 / glm_vec3_norm(eye->uniforms.corner_ray);
    const bool is_wide = cosine < GLM_SQRT1_2f;
    *ahead = is_wide ? cosine : 0.5f / cosine;
    *radius = is_wide ? sqrtf(1 - cosine * cosine) : *ahead;
}

// Moves a centre, which is relative to the camera, onto a grid of texels that is fixed in the
// world.
static float snapped(const view *eye, const vec3 axis, float centre, float texel) {
    const karst_vec3 at = eye->camera.position;
    const double past_grid = fmod(at.x * axis[0] + at.y * axis[1] + at.z * axis[2], texel);
    return (float)(round((centre + past_grid) / texel) * texel - past_grid);
}

static cascade_uniforms fit_cascade(view *eye, sun_axes *axes, float reach, uint32_t size) {
    float ahead, radius;
    find_ball(eye, &ahead, &radius);
    vec3 forward, centre;
    karst_direction_of(eye->camera.forward, forward);
    for (int k = 0; k < 3; k++) {
        centre[k] = ahead * reach * glm_vec3_dot(forward, axes->of[k]);
    }
    cascade_uniforms cascade = {.texel = 2 * radius * reach / ((float)size - 2 * MARGIN)};
    const float width = cascade.texel * (float)size;
    for (int k = 0; k < 2; k++) {
        cascade.scale[k] = 1 / width;
        cascade.offset[k] = 0.5f - snapped(eye, axes->of[k], centre[k], cascade.texel) / width;
    }
    // Depth is 0 on the ball's far side, where floats are finest.
    cascade.scale[2] = 1 / (width + CASTER_REACH);
    cascade.offset[2] = (width / 2 - centre[2]) * cascade.scale[2];
    return cascade;
}

static void make_view(const view *eye, const sun_axes *axes, const cascade_uniforms *cascade,
                      uint32_t size, view *result) {
    *result = *eye;
    result->purpose = VIEW_SUN;
    result->extent = (VkExtent2D){size, size};
    result->texel = cascade->texel;
    mat4 clip = GLM_MAT4_IDENTITY_INIT;
    for (int row = 0; row < 3; row++) {
        // Clip space runs from -1 across the map, and from 0 in depth.
        const float span = row < 2 ? 2 : 1;
        for (int k = 0; k < 3; k++) {
            clip[k][row] = span * cascade->scale[row] * axes->of[row][k];
        }
        clip[3][row] = span * cascade->offset[row] - (span - 1);
    }
    karst_view_set_matrix(result, clip);
}

uint32_t karst_cascades_make(view *eye, const preset *quality, float range,
                             view cascades[CASCADE_LIMIT]) {
    shadow_uniforms *shadows = &eye->uniforms.shadows;
    *shadows = (shadow_uniforms){.first_reach = 1};
    if (quality->cascade_count == 0 || glm_vec3_max(eye->uniforms.light.from_sun) == 0) {
        return 0;
    }
    sun_axes axes = axes_of(eye->uniforms.light.sun_direction);
    for (int i = 0; i < 9; i++) {
        shadows->sun_from_relative[i % 3][i / 3] = axes.of[i / 3][i % 3];
    }
    shadows->first_reach = quality->first_reach;
    shadows->cascades_per_doubling = 1 / log2f(quality->reach_growth);
    uint32_t count = 0;
    float reach = quality->first_reach;
    do {
        shadows->cascades[count] = fit_cascade(eye, &axes, reach, quality->map_size);
        make_view(eye, &axes, &shadows->cascades[count], quality->map_size, &cascades[count]);
        count++;
        reach *= quality->reach_growth;
    } while (count < quality->cascade_count && reach < 1.3f * quality->reach_growth * range);
    shadows->cascade_count = count;
    return count;
}

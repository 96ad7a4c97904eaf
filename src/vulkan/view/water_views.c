#include "vulkan/view/water_views.h"

#include "base/coordinates.h"

// Relative to the camera, or -INFINITY if the part has no water.
static float water_height(const view *eye, const visible_part *part) {
    return part->group == GROUP_TRANSLUCENT
               ? part->corner[1] + part->mesh->water.height - eye->uniforms.eye_in_voxel[1]
               : -INFINITY;
}

static VkExtent2D map_extent(const view *eye, const preset *quality) {
    const int32_t size = (int32_t)quality->map_size;
    return (VkExtent2D){(uint32_t)min_i32((int32_t)eye->extent.width, size),
                        (uint32_t)min_i32((int32_t)eye->extent.height, size)};
}

bool karst_bed_view_make(view *eye, const visible_parts *seen, const preset *quality, view *bed) {
    float highest = -INFINITY;
    for (uint32_t i = 0; i < seen->count; i++) {
        highest = fmaxf(highest, water_height(eye, &seen->parts[i]));
    }
    if (isinf(highest)) {
        return false;
    }
    *bed = *eye;
    bed->purpose = VIEW_BED;
    karst_view_set_camera(bed, &eye->camera, map_extent(eye, quality));
    bed->uniforms.water.height = highest;
    glm_vec4_copy((vec4){0, -1, 0, highest}, bed->planes[PLANE_OTHER]);
    eye->uniforms.water.map_size[0] = (float)bed->extent.width;
    eye->uniforms.water.map_size[1] = (float)bed->extent.height;
    eye->uniforms.water.bed_layer = (float)quality->cascade_count;
    return true;
}

// The height, under the camera, of the water that fills most of the picture; or 0.
static float mirror_height(const view *eye, const visible_parts *seen) {
    float height = 0, largest = 0;
    for (uint32_t i = 0; i < seen->count; i++) {
        const visible_part *part = &seen->parts[i];
        const float own = water_height(eye, part), reach = part->distance + KARST_CHUNK_SIZE;
        const float size = part->mesh->water.area / (reach * reach * reach);
        if (isfinite(own) && own < 0 && size > largest) {
            largest = size;
            height = own;
        }
    }
    return height;
}

// Depth becomes 1 in the water's plane and falls behind it, so all that is under water is clipped.
static void clip_at_surface(view *mirror, float surface) {
    mat4 clip;
    glm_mat4_copy(mirror->uniforms.clip_from_relative, clip);
    const float rate = 1 / glm_vec3_norm(mirror->uniforms.corner_ray);
    for (int k = 0; k < 4; k++) {
        clip[k][2] = clip[k][3];
    }
    clip[1][2] -= rate;
    clip[3][2] += rate * surface;
    karst_view_set_matrix(mirror, clip);
    glm_vec4_copy((vec4){0, 1, 0, -surface}, mirror->planes[PLANE_OTHER]);
}

bool karst_mirror_view_make(view *eye, const visible_parts *seen, const preset *quality,
                            view *mirror) {
    const float height = quality->mirrors_land ? mirror_height(eye, seen) : 0;
    if (height == 0) {
        return false;
    }
    // A real camera under the water, which sees the reflection with left and right swapped.
    karst_camera camera = eye->camera;
    camera.position.y += 2.0 * height;
    camera.forward.y = -camera.forward.y;
    vec3 up;
    glm_vec3_normalize_to(eye->uniforms.ray_per_y, up);
    camera.up = (karst_vec3){-up[0], up[1], -up[2]};
    *mirror = *eye;
    mirror->purpose = VIEW_MIRROR;
    karst_view_set_camera(mirror, &camera, map_extent(eye, quality));
    clip_at_surface(mirror, -height);

    shadow_uniforms *shadows = &mirror->uniforms.shadows;
    for (int i = 0; i < CASCADE_LIMIT * 3; i++) {
        cascade_uniforms *cascade = &shadows->cascades[i / 3];
        cascade->offset[i % 3] +=
            2 * height * shadows->sun_from_relative[1][i % 3] * cascade->scale[i % 3];
    }
    eye->uniforms.water.height = height;
    return true;
}

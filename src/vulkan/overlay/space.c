// Lines and boxes in the world.
#include "vulkan/overlay/overlay.h"

// A line is drawn as if this much nearer, so that the surface that it lies on does not hide it.
static const float LINE_LIFT = 1.008f;

static clip_point project(karst_overlay *overlay, vec3 relative) {
    vec4 clip;
    glm_vec4(relative, 1, clip);
    glm_mat4_mulv(overlay->optics.clip_from_relative, clip, clip);
    return (clip_point){clip[0], clip[1], clip[2], clip[3]};
}

// The difference is taken in doubles, so that it is as exact far from the origin as near it.
static void difference(karst_vec3 point, karst_vec3 origin, vec3 result) {
    result[0] = (float)(point.x - origin.x);
    result[1] = (float)(point.y - origin.y);
    result[2] = (float)(point.z - origin.z);
}

static clip_point line_end(karst_overlay *overlay, karst_vec3 point) {
    vec3 relative;
    difference(point, overlay->camera.position, relative);
    clip_point end = project(overlay, relative);
    end.z *= LINE_LIFT;
    return end;
}

// Slides `end` towards `other` until it is no nearer than the near plane, where w equals z.
static clip_point cut_at_near_plane(clip_point end, clip_point other) {
    if (end.w >= end.z) {
        return end;
    }
    const float share = (end.z - end.w) / (other.w - end.w);
    return (clip_point){glm_lerp(end.x, other.x, share), glm_lerp(end.y, other.y, share), end.z,
                        end.z};
}

static clip_point moved_by_pixels(const karst_overlay *overlay, clip_point point, float x,
                                  float y) {
    point.x += 2 * x / (float)overlay->frame.width * point.w;
    point.y += 2 * y / (float)overlay->frame.height * point.w;
    return point;
}

void karst_overlay_line(karst_overlay *overlay, karst_vec3 from, karst_vec3 to, float width,
                        karst_rgba colour) {
    if (!overlay_is_open(overlay)) {
        return;
    }
    const clip_point first = line_end(overlay, from), last = line_end(overlay, to);
    if (first.w < first.z && last.w < last.z) {
        return;
    }
    const clip_point a = cut_at_near_plane(first, last), b = cut_at_near_plane(last, first);
    vec2 along = {(b.x / b.w - a.x / a.w) * (float)overlay->frame.width,
                  (b.y / b.w - a.y / a.w) * (float)overlay->frame.height};
    glm_vec2_scale_as(along, width / 2, along);
    const float x = along[0], y = along[1];
    // Each end reaches half a width further, so that two lines meet in a full corner.
    const clip_point corners[] = {
        moved_by_pixels(overlay, a, y - x, -x - y), moved_by_pixels(overlay, a, -x - y, x - y),
        moved_by_pixels(overlay, b, x - y, x + y), moved_by_pixels(overlay, b, x + y, y - x)};
    overlay_add_quad(overlay, corners, linear_colour_of(colour));
}

static linear_colour shade(karst_overlay *overlay, const karst_overlay_solid *box,
                           const vec3 normal) {
    float light[KARST_COLOUR_COUNT] = {1, 1, 1};
    const karst_vec3 facing = {normal[0], normal[1], normal[2]};
    if (!box->glows && karst_look_shade(&overlay->look, box->light, facing, light, NULL) < 0) {
        overlay->trouble = KARST_ERROR_ARGUMENT;
    }
    const linear_colour own = linear_colour_of(box->colour);
    glm_vec3_mul(light, (vec3){own.r, own.g, own.b}, light);
    if (karst_look_tone(&overlay->look, light, NULL) < 0) {
        overlay->trouble = KARST_ERROR_ARGUMENT;
    }
    return (linear_colour){light[KARST_RED], light[KARST_GREEN], light[KARST_BLUE], own.a};
}

static void add_face(karst_overlay *overlay, const karst_overlay_solid *box, vec3 out, vec3 across,
                     vec3 up) {
    vec3 normal;
    glm_vec3_cross(across, up, normal);
    if (glm_vec3_norm2(normal) == 0) {
        return;
    }
    // Mirrors the face if its corners would otherwise run clockwise as seen from outside.
    const float turn = glm_vec3_dot(normal, out) < 0 ? -1 : 1;
    glm_vec3_scale(normal, turn, normal);
    clip_point corners[4];
    for (int i = 0; i < 4; i++) {
        vec3 corner;
        difference(box->centre, overlay->camera.position, corner);
        glm_vec3_add(corner, out, corner);
        glm_vec3_muladds(across, i == 1 || i == 2 ? turn : -turn, corner);
        glm_vec3_muladds(up, i >= 2 ? 1 : -1, corner);
        corners[i] = project(overlay, corner);
    }
    overlay_add_quad(overlay, corners, shade(overlay, box, normal));
}

void karst_overlay_box(karst_overlay *overlay, const karst_overlay_solid *box) {
    if (!overlay_is_open(overlay)) {
        return;
    }
    if (!box) {
        overlay->trouble = KARST_ERROR_ARGUMENT;
        return;
    }
    vec3 axes[3];
    for (int i = 0; i < 3; i++) {
        difference(box->axes[i], (karst_vec3){0}, axes[i]);
    }
    for (int i = 0; i < 3; i++) {
        vec3 opposite;
        glm_vec3_negate_to(axes[i], opposite);
        add_face(overlay, box, axes[i], axes[(i + 1) % 3], axes[(i + 2) % 3]);
        add_face(overlay, box, opposite, axes[(i + 1) % 3], axes[(i + 2) % 3]);
    }
}

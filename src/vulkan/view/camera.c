#include "vulkan/view/camera.h"

#include "base/result.h"

#include <string.h>

karst_camera karst_camera_defaults(void) {
    return (karst_camera){
        .forward = {0, 0, -1}, .up = {0, 1, 0}, .field_of_view = 60, .near_distance = 0.05f};
}

karst_camera karst_camera_look_at(karst_vec3 position, karst_vec3 target) {
    karst_camera camera = karst_camera_defaults();
    camera.position = position;
    camera.forward =
        (karst_vec3){target.x - position.x, target.y - position.y, target.z - position.z};
    return camera;
}

bool karst_direction_of(karst_vec3 vector, vec3 direction) {
    const double length = hypot(hypot(vector.x, vector.y), vector.z);
    if (!isfinite(length) || length == 0) {
        glm_vec3_zero(direction);
        return false;
    }
    direction[0] = (float)(vector.x / length);
    direction[1] = (float)(vector.y / length);
    direction[2] = (float)(vector.z / length);
    return true;
}

karst_result karst_camera_check(const karst_camera *camera, karst_error *error) {
    REQUIRE(camera, error, "the camera is NULL");
    const karst_vec3 position = camera->position;
    REQUIRE(isfinite(position.x) && isfinite(position.y) && isfinite(position.z), error,
            "the camera's position is not finite");
    vec3 unused;
    REQUIRE(karst_direction_of(camera->forward, unused) && karst_direction_of(camera->up, unused),
            error, "the camera's forward and up directions must be finite and not zero");
    REQUIRE(camera->field_of_view > 0 && camera->field_of_view < 180, error,
            "the field of view must lie between 0 and 180 degrees, not %g", camera->field_of_view);
    REQUIRE(camera->near_distance > 0 && isfinite(camera->near_distance), error,
            "the camera's near distance must be above 0, not %g", camera->near_distance);
    return KARST_OK;
}

static bool are_parallel(vec3 a, vec3 b) {
    vec3 across;
    glm_vec3_cross(a, b, across);
    return glm_vec3_norm(across) < 1e-5f;
}

lens karst_lens_of(const karst_camera *camera, float aspect) {
    lens result;
    vec3 up;
    karst_direction_of(camera->forward, result.forward);
    karst_direction_of(camera->up, up);
    if (are_parallel(result.forward, up)) {
        // Looking straight down, -Z is at the top, as on a map.
        glm_vec3_copy(are_parallel(up, GLM_ZUP) ? GLM_YUP : GLM_FORWARD, up);
    }
    glm_vec3_crossn(result.forward, up, result.right);
    glm_vec3_crossn(result.right, result.forward, result.up);

    const float half_height = tanf(glm_rad(camera->field_of_view) / 2);
    const float half_width = half_height * aspect;
    mat4 turn;
    glm_look(GLM_VEC3_ZERO, result.forward, result.up, turn);
    // Vulkan's Y runs down. Depth comes out as the near distance over the distance.
    mat4 projection = {{1 / half_width, 0, 0, 0},
                       {0, -1 / half_height, 0, 0},
                       {0, 0, 0, -1},
                       {0, 0, camera->near_distance, 0}};
    glm_mat4_mul(projection, turn, result.clip_from_relative);
    glm_vec3_scale(result.right, half_width, result.right);
    glm_vec3_scale(result.up, half_height, result.up);
    return result;
}

karst_result karst_camera_matrix(const karst_camera *camera, float aspect, float matrix[16],
                                 karst_error *error) {
    TRY(karst_camera_check(camera, error));
    REQUIRE(matrix, error, "the place for the matrix is NULL");
    REQUIRE(aspect > 0 && isfinite(aspect), error, "the aspect must be above 0, not %g", aspect);
    const lens optics = karst_lens_of(camera, aspect);
    memcpy(matrix, optics.clip_from_relative, sizeof(mat4));
    return KARST_OK;
}

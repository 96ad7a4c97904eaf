#include "view/view.h"

#include "failure.h"
#include "view/framing.h"
#include "view/survey.h"

#define PIXEL_LIMIT (8192 * 8192)
#define LONG_LENS_DEGREES 30
#define WIDTH_LIMIT 8   // In view distances: a wider landscape is too small to make out whole.
#define SMOOTH_WEIGHT 4 // Triangles in a smooth map for each one in a map of blocks, roughly.

// From above, in front and to the right, as modelling programs show things.
static const heading three_quarters = {-35 * DEGREE, -30 * DEGREE};

karst_result view_check(const options *opts, karst_error *error) {
    const karst_vec3 pixels = option_vec3(opts, OPTION_RESOLUTION);
    if (pixels.x * pixels.y > PIXEL_LIMIT) {
        return karst_fail(error, WRONG_USAGE, "--resolution %s is more than %d pixels",
                          opts->values[OPTION_RESOLUTION].text, PIXEL_LIMIT);
    }
    const karst_vec3 sight =
        vec3_between(option_vec3(opts, OPTION_CAMERA), option_vec3(opts, OPTION_LOOK_AT));
    if (option_given(opts, OPTION_CAMERA) && option_given(opts, OPTION_LOOK_AT) &&
        vec3_length(sight) == 0) {
        return karst_fail(error, WRONG_USAGE, "--camera and --look-at are the same point");
    }
    return KARST_OK;
}

static pose looking_at(karst_vec3 position, karst_vec3 target) {
    return (pose){position, heading_of(vec3_between(position, target))};
}

static void place_round(const options *opts, karst_box subject, bool long_lens, view *v) {
    const bool aimed = option_given(opts, OPTION_LOOK_AT);
    const karst_vec3 target = aimed ? option_vec3(opts, OPTION_LOOK_AT) : box_centre(subject);
    if (option_given(opts, OPTION_CAMERA)) {
        v->eye = looking_at(option_vec3(opts, OPTION_CAMERA), target);
        return;
    }
    if (long_lens && isinf(v->distance)) {
        v->field_of_view = LONG_LENS_DEGREES;
    }
    const shot s = {subject, three_quarters, v->field_of_view, (double)v->width / v->height};
    const karst_vec3 position = aimed ? framing_about(&s, target) : framing_tight(&s);
    // A short view distance would leave it all in fog: come closer, but not into the subject.
    const double farthest = fmax(v->distance, v->subject_size) / 2;
    const double excess = fmax(0, vec3_length(vec3_between(position, target)) - farthest);
    v->eye = (pose){vec3_along(position, heading_forward(s.facing), excess), s.facing};
}

static karst_result place_amid(const options *opts, const survey *land, view *v,
                               karst_error *error) {
    const karst_vec3 target = option_vec3(opts, OPTION_LOOK_AT);
    const bool aimed = option_given(opts, OPTION_LOOK_AT);
    karst_vec3 position = option_vec3(opts, OPTION_CAMERA);
    if (!option_given(opts, OPTION_CAMERA)) {
        if (aimed) {
            position = vec3_along(target, heading_forward(three_quarters), -v->distance / 6);
            TRY(survey_clear_ground(land, &position, error));
        } else {
            TRY(survey_find_vantage(land, v->distance, &position, error));
        }
    }
    v->eye = looking_at(position, target);
    return aimed ? KARST_OK
                 : survey_find_outlook(land, position, v->distance, &v->eye.facing, error);
}

static bool is_seen_whole(const options *opts, const source *terrain, view_defaults defaults) {
    if (!terrain->finite || !terrain->landscape) {
        return terrain->finite;
    }
    const karst_int3 size = box_size(terrain->subject);
    const double width = fmax(size.x, size.z);
    if (option_given(opts, OPTION_VIEW_DISTANCE)) {
        return 2 * width <= option_number(opts, OPTION_VIEW_DISTANCE, 0);
    }
    const double weight = terrain->layer == KARST_LAYER_GROUND ? SMOOTH_WEIGHT : 1;
    return width <= WIDTH_LIMIT * defaults.distance && weight * size.x * size.z <= defaults.columns;
}

karst_result view_choose(const options *opts, const source *terrain, view_defaults defaults,
                         view *out, karst_error *error) {
    *out = (view){
        .width = defaults.width,
        .height = defaults.height,
        .field_of_view = karst_camera_defaults().field_of_view,
        .hour = option_number(opts, OPTION_TIME, KARST_DEFAULT_HOUR),
        .look = karst_look_defaults(),
    };
    if (option_given(opts, OPTION_RESOLUTION)) {
        out->width = (uint32_t)option_vec3(opts, OPTION_RESOLUTION).x;
        out->height = (uint32_t)option_vec3(opts, OPTION_RESOLUTION).y;
    }
    out->look.occlusion_strength =
        (float)option_number(opts, OPTION_AO_STRENGTH, out->look.occlusion_strength);
    TRY(karst_look_set_hour(&out->look, out->hour, error));

    const survey land = {terrain, opts->simd};
    if (!is_seen_whole(opts, terrain, defaults)) {
        out->distance = option_number(opts, OPTION_VIEW_DISTANCE, defaults.distance);
        out->subject_size = INFINITY;
        return place_amid(opts, &land, out, error);
    }
    karst_box subject = terrain->subject;
    if (terrain->landscape) {
        TRY(survey_trim_sky(&land, &subject, error));
    }
    out->distance = option_number(opts, OPTION_VIEW_DISTANCE, INFINITY);
    out->subject_size = vec3_length(vec3_of(box_size(subject)));
    place_round(opts, subject, defaults.long_lens, out);
    return KARST_OK;
}

karst_camera view_camera(const view *v) {
    karst_camera camera = karst_camera_defaults();
    camera.position = v->eye.position;
    camera.forward = heading_forward(v->eye.facing);
    camera.up = heading_up(v->eye.facing);
    camera.field_of_view = v->field_of_view;
    return camera;
}

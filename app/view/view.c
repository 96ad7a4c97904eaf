#include "view/view.h"

#include "failure.h"
#include "source/generated.h"
#include "view/detail.h"
#include "view/framing.h"
#include "view/survey.h"

#define PIXEL_LIMIT (8192 * 8192)
#define LONG_LENS_DEGREES 30
#define HORIZON_SCOPES 4 // A view that reaches this far past its scope has a horizon to show.
#define HAZE_SCOPE 2048  // In voxels. Lower hills need thicker haze to stand apart.
#define HORIZON_PITCH (-11 * DEGREE)
#define OVER_START 24    // Voxels, which clears the trees.
#define SETTING_MARGIN 8 // Voxels that are shown around edits.
#define START_PITCH (-5 * DEGREE)
#define PICTURE_COLUMNS (4096.0 * 4096) // The most, of cells of blocks, that a picture waits for.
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

static shot shot_of(karst_box subject, const view *v) {
    return (shot){subject, three_quarters, v->field_of_view, (double)v->width / v->height};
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
    const shot s = shot_of(subject, v);
    const karst_vec3 position = aimed ? framing_about(&s, target) : framing_tight(&s);
    // A short view distance would leave it all in fog: come closer, but not into the subject.
    const double farthest = fmax(v->distance, v->subject_size) / 2;
    const double excess = fmax(0, vec3_length(vec3_between(position, target)) - farthest);
    v->eye = (pose){vec3_along(position, heading_forward(s.facing), excess), s.facing};
}

static karst_result place_by_changes(const survey *land, view *v, karst_error *error) {
    const karst_box scene = box_grown(land->terrain->changes, SETTING_MARGIN);
    const shot s = shot_of(scene, v);
    karst_vec3 position = framing_about(&s, box_centre(scene));
    TRY(survey_clear_ground(land, &position, error));
    v->eye = looking_at(position, box_centre(scene));
    return KARST_OK;
}

// Gives KARST_DONE if the generator has no start of its own.
static karst_result place_over_start(const source *terrain, view *v, karst_error *error) {
    pose start;
    const karst_result chosen = generated_start(terrain, &start, error);
    if (chosen == KARST_OK) {
        v->eye = (pose){vec3_raised(start.position, OVER_START), {start.facing.yaw, START_PITCH}};
    }
    return chosen;
}

// Finds what the options leave open of the camera's place and heading.
static karst_result place_by_survey(const options *opts, const survey *land, view *v,
                                    karst_error *error) {
    const karst_vec3 target = option_vec3(opts, OPTION_LOOK_AT);
    const bool aimed = option_given(opts, OPTION_LOOK_AT);
    karst_vec3 position = option_vec3(opts, OPTION_CAMERA);
    double scope;
    TRY(survey_find_scope(land, v->distance, &scope, error));
    if (!option_given(opts, OPTION_CAMERA)) {
        if (aimed) {
            position = vec3_along(target, heading_forward(three_quarters), -scope / 6);
            TRY(survey_clear_ground(land, &position, error));
        } else {
            TRY(survey_find_vantage(land, scope, &position, error));
        }
    }
    v->eye = looking_at(position, target);
    const bool has_horizon = v->distance >= HORIZON_SCOPES * scope;
    if (has_horizon) {
        v->look.haze *= (float)fmax(1, sqrt(HAZE_SCOPE / scope));
    }
    if (aimed) {
        return KARST_OK;
    }
    TRY(survey_find_outlook(land, position, scope, &v->eye.facing, error));
    if (has_horizon) {
        v->eye.facing.pitch = HORIZON_PITCH;
    }
    return KARST_OK;
}

static karst_result place_amid(const options *opts, const survey *land, view *v,
                               karst_error *error) {
    if (view_is_given(opts)) {
        return place_by_survey(opts, land, v, error);
    }
    if (!box_is_empty(land->terrain->changes)) {
        return place_by_changes(land, v, error);
    }
    const karst_result placed = place_over_start(land->terrain, v, error);
    return placed == KARST_DONE ? place_by_survey(opts, land, v, error) : placed;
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
    return width <= defaults.widest;
}

static karst_result place(const options *opts, const source *terrain, view_defaults defaults,
                          view *v, karst_error *error) {
    const survey land = {terrain, opts->simd, v->look.sun_direction};
    if (!is_seen_whole(opts, terrain, defaults)) {
        v->distance = option_number(opts, OPTION_VIEW_DISTANCE, defaults.distance);
        v->subject_size = INFINITY;
        return place_amid(opts, &land, v, error);
    }
    karst_box subject = terrain->subject;
    if (terrain->landscape) {
        TRY(survey_trim_sky(&land, &subject, error));
        subject = box_union(subject, terrain->changes);
    }
    v->distance = option_number(opts, OPTION_VIEW_DISTANCE, INFINITY);
    v->subject_size = vec3_length(vec3_of(box_size(subject)));
    place_round(opts, subject, defaults.is_still, v);
    return KARST_OK;
}

static double choose_detail(const options *opts, const source *terrain, view_defaults defaults,
                            const view *v) {
    if (!terrain->finite) {
        return defaults.detail_distance;
    }
    const karst_int3 size = box_size(terrain->subject);
    const double weight = terrain->layer == KARST_LAYER_GROUND ? SMOOTH_WEIGHT : 1;
    if (weight * size.x * size.z <= defaults.columns) {
        // A world keeps to a budget only if it may make coarser levels.
        return option_given(opts, OPTION_MEMORY_BUDGET) ? KARST_DETAIL_DISTANCE_LIMIT : INFINITY;
    }
    return defaults.is_still ? detail_for_picture(v, terrain->subject, defaults.detail_distance,
                                                  PICTURE_COLUMNS / weight)
                             : defaults.detail_distance;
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
    out->look.quality = option_given(opts, OPTION_QUALITY)
                            ? KARST_QUALITY_LOW + opts->values[OPTION_QUALITY].choice
                        : defaults.is_still ? KARST_QUALITY_HIGH
                                            : KARST_QUALITY_AUTO;
    TRY(karst_look_set_hour(&out->look, out->hour, error));
    TRY(place(opts, terrain, defaults, out, error));
    out->detail_distance =
        option_number(opts, OPTION_DETAIL_DISTANCE, choose_detail(opts, terrain, defaults, out));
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

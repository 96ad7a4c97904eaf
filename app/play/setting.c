#include "play/setting.h"

#include "failure.h"
#include "source/files.h"
#include "source/generated.h"
#include "view/survey.h"
#include "worlds.h"

#define ONLOOKER_REACH 24   // Voxels from edits within which the start is.
#define FARTHEST_OUTLOOK 64 // Voxels.
#define LANDSCAPE_PITCH (-10 * DEGREE)
#define HIGHEST_FIRST_LOOK (15 * DEGREE)

karst_result setting_describe(const options *opts, const source *terrain, const stock *supplies,
                              karst_world_desc *world, karst_error *error) {
    TRY(world_describe(opts, terrain, WORLD_FOR_FRAMES, world, error));
    world->blocks = &supplies->blocks;
    world->query_distance = GAME_QUERY_DISTANCE;
    world->map = file_map_for_building(terrain);
    return KARST_OK;
}

static karst_result find_start(const options *opts, const source *terrain, double view_distance,
                               landmarks *places, karst_error *error) {
    const survey land = {terrain, .simd = opts->simd};
    pose *start = &places->start;
    const karst_result chosen = generated_start(terrain, start, error);
    places->has_start = chosen == KARST_OK;
    if (chosen != KARST_DONE) {
        return chosen;
    }
    const karst_result found = survey_find_footing(&land, &start->position, error);
    TRY(found);
    places->has_start = found == KARST_OK;
    if (!places->has_start) {
        return KARST_OK;
    }
    const karst_vec3 eye = vec3_raised(start->position, EYE_HEIGHT);
    if (terrain->landscape) {
        const double distance = fmin(view_distance, FARTHEST_OUTLOOK);
        TRY(survey_find_outlook(&land, eye, distance, &start->facing, error));
        start->facing.pitch = LANDSCAPE_PITCH;
        return KARST_OK;
    }
    start->facing = heading_of(vec3_between(eye, box_centre(terrain->subject)));
    start->facing.pitch = fmin(start->facing.pitch, HIGHEST_FIRST_LOOK);
    return KARST_OK;
}

karst_result setting_find_start(const options *opts, const source *terrain, double view_distance,
                                landmarks *places, karst_error *error) {
    if (terrain->finite || box_is_empty(terrain->changes)) {
        return find_start(opts, terrain, view_distance, places, error);
    }
    // In endless terrain, what has been built is what there is to see.
    source site = *terrain;
    site.finite = true;
    site.landscape = false;
    site.subject = box_grown(terrain->changes, ONLOOKER_REACH);
    return find_start(opts, &site, view_distance, places, error);
}

// How the commands that draw set a scene up, and what --stats says of it.
#ifndef APP_SCENES_H
#define APP_SCENES_H

#include "karst/vulkan/scene.h"
#include "worlds.h"

// With the source's palette, the mesher of --mesher and the pictures of --textures.
// Fails if what lies in reach of `camera` would plainly exhaust the machine's memory.
karst_result scene_create(const options *opts, const source *terrain, karst_device *device,
                          const karst_world_desc *world, karst_vec3 camera, karst_scene **scene,
                          karst_error *error);

// As world_report.
karst_result scene_report(const options *opts, karst_scene *scene, world_use use, double waited,
                          karst_error *error);

#endif

// A world and a renderer, joined: create it, update it with a camera, draw it.
#ifndef KARST_VULKAN_SCENE_H
#define KARST_VULKAN_SCENE_H

#include "karst/vulkan/renderer.h"

typedef struct karst_scene karst_scene;

/// The scene chooses the world's outputs, whatever `world->outputs` says. Either description may be
/// NULL for the defaults.
KARST_API karst_result karst_scene_create(karst_device *device, const karst_world_desc *world,
                                          const karst_renderer_desc *renderer, karst_scene **scene,
                                          karst_error *error);

/// Waits for the device's queue to be idle. Accepts NULL.
KARST_API void karst_scene_destroy(karst_scene *scene);

/// Starts afresh with another world, without waiting for the device. The camera, the palette and
/// the block table stay, so `world->blocks` is ignored. On failure the old world stays too.
KARST_API karst_result karst_scene_set_world(karst_scene *scene, const karst_world_desc *world,
                                             karst_error *error);

/// As karst_renderer_set_palette.
KARST_API karst_result karst_scene_set_palette(karst_scene *scene, const karst_palette *palette,
                                               karst_error *error);

/// Call once a frame: moves the camera, updates the world and takes the meshes that are ready,
/// without waiting for any. After a failure the scene stays usable and has lost no mesh. While
/// memory stays short, go on updating and drawing: it evicts what the world has given up.
KARST_API karst_result karst_scene_update(karst_scene *scene, const karst_camera *camera,
                                          karst_error *error);

/// For pictures and loading screens: like karst_scene_update, but works until it has taken one more
/// mesh. Call it until it gives KARST_DONE, when everything in view is there. Between calls,
/// karst_world_get_stats tells the progress.
KARST_API karst_result karst_scene_load(karst_scene *scene, const karst_camera *camera,
                                        karst_error *error);

/// Draws from the camera of the last update or load, on the terms of karst_renderer_draw.
KARST_API karst_result karst_scene_draw(karst_scene *scene, const karst_frame *frame,
                                        const karst_look *look, karst_error *error);

/// The scene's own world, for queries, settings and more viewers. Leave its events to the scene.
/// It lasts until it is replaced.
KARST_API karst_world *karst_scene_get_world(karst_scene *scene);

/// The mesher in use: KARST_MESHER_CPU or KARST_MESHER_GPU. For NULL, KARST_MESHER_AUTO.
KARST_API karst_mesher_choice karst_scene_get_mesher(const karst_scene *scene);

/// The scene's own renderer, for its statistics. It lasts as long as the scene.
KARST_API const karst_renderer *karst_scene_get_renderer(const karst_scene *scene);

#endif

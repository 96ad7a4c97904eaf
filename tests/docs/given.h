// What fragments of C in the manual may take for granted. One may declare any of the names afresh.
#ifndef DOCS_GIVEN_H
#define DOCS_GIVEN_H

#include <karst/export.h>
#include <karst/heightmap.h>
#include <karst/karst.h>
#include <karst/network.h>
#include <karst/palette.h>
#include <karst/save_file.h>
#include <karst/volume.h>
#include <karst/vox.h>
#include <karst/vulkan.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern karst_error error;
extern karst_result result;

extern karst_world_desc desc;
extern karst_world *world;
extern karst_viewer_id viewer;
extern karst_event event;
extern karst_edit edit, stroke;
extern karst_save *save;
extern karst_model *model;
extern karst_vec3 position, camera_position, centre, eye, hand, from, to, normal;
extern karst_int3 voxel, origin;
extern uint32_t rock;

extern karst_noise noise;
extern karst_region region;
extern karst_biomes_desc land;
extern karst_grid grid;
extern float values[], steps_above_surface;
extern const karst_block *blocks;
extern const uint8_t *tops;
extern int32_t level;

extern karst_scene *scene;
extern karst_overlay *overlay;
extern karst_frame frame;
extern karst_camera camera;
extern karst_look look;
extern karst_rgba white;
extern float daylight;

// The host's own functions.
void upload(karst_chunk_id chunk, karst_int3 corner, const karst_block_triangles *triangles,
            const karst_smooth_triangles *smooth);
void drop(karst_chunk_id chunk);
void draw_indexed(const uint32_t *indices, uint32_t count);
float my_height(int32_t x, int32_t z);
const karst_ground *my_samples(karst_int3 corner, karst_box box, int32_t step);
karst_buffer_range my_larger_buffer(uint64_t size);

#endif

// Karst: voxel terrain. This includes all of the core library.
#ifndef KARST_H
#define KARST_H

#include "karst/base.h"
#include "karst/biomes.h"
#include "karst/block_mesh.h"
#include "karst/blocks.h"
#include "karst/chunk.h"
#include "karst/edit.h"
#include "karst/engine_mesh.h"
#include "karst/far_mesh.h"
#include "karst/generator.h"
#include "karst/grid.h"
#include "karst/ground.h"
#include "karst/lamps.h"
#include "karst/land.h"
#include "karst/light.h"
#include "karst/model.h"
#include "karst/network.h"
#include "karst/noise.h"
#include "karst/physics.h"
#include "karst/saving.h"
#include "karst/seam.h"
#include "karst/shading.h"
#include "karst/smooth_mesh.h"
#include "karst/store.h"
#include "karst/structures.h"
#include "karst/tasks.h"
#include "karst/textures.h"
#include "karst/world.h"

#endif

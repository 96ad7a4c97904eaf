// Models: fixed sets of coloured voxels, such as a scene read from a file.
//
// Memory and time follow the voxels, not the bounds. A model never changes, so any number of
// threads may use one at once.
#ifndef KARST_MODEL_H
#define KARST_MODEL_H

#include "karst/generator.h"

typedef struct karst_model karst_model;

typedef struct karst_model_info {
    karst_box bounds; ///< The smallest box around the voxels; all zeros if there are none.
    uint64_t voxels;  ///< Those that are not air.
    uint32_t colours; ///< Palette entries in use.
    karst_palette palette;
    uint8_t is_used[KARST_BLOCK_TYPE_LIMIT]; ///< 1 for each of those entries, and otherwise 0.
} karst_model_info;

/// Makes a model of the blocks of `box`: X runs fastest, then Z, then Y, and 0 is air.
/// Everything is copied. `allocator` may be NULL.
KARST_API karst_result karst_model_from_array(const karst_block *blocks, karst_box box,
                                              const karst_palette *palette,
                                              const karst_allocator *allocator, karst_model **model,
                                              karst_error *error);

/// Accepts NULL.
KARST_API void karst_model_destroy(karst_model *model);

/// Lasts as long as the model. NULL gives NULL.
KARST_API const karst_model_info *karst_model_get_info(const karst_model *model);

/// The model's block table, in which block i is solid and has the flat colour of palette entry i.
/// Lasts as long as the model. NULL gives NULL.
KARST_API const karst_block_table *karst_model_get_block_table(const karst_model *model);

/// The block at a voxel; air wherever the model has none.
KARST_API karst_block karst_model_get_block(const karst_model *model, karst_int3 voxel);

/// A generator of the model's voxels. With a `layer` of KARST_LAYER_BLOCKS (or 0) it is for use
/// with the model's block table. With KARST_LAYER_GROUND each voxel is solid, and its material is
/// its palette entry. Worlds refuse any other, and a NULL model.
///
/// The model must outlive any world made from it. To load it whole, make its bounds the world's
/// map. At a step above 1, any voxel fills its cell, with the block that is most on show there.
KARST_API karst_generator karst_generator_model(const karst_model *model, uint32_t layer);

/// A model is held as bricks, cubes of this many voxels a side, wherever it has a voxel.
enum { KARST_BRICK_SIZE = 8 };

typedef struct karst_model_voxel {
    karst_int3 position; ///< Within KARST_COORDINATE_LIMIT.
    karst_block block;   ///< Air erases.
} karst_model_voxel;

/// Gathers scattered voxels into a model. One thread at a time may use it.
typedef struct karst_model_builder karst_model_builder;

/// `allocator` is copied, and may be NULL. The model uses it too.
KARST_API karst_result karst_model_builder_create(const karst_allocator *allocator,
                                                  karst_model_builder **builder,
                                                  karst_error *error);

/// Accepts NULL.
KARST_API void karst_model_builder_destroy(karst_model_builder *builder);

/// Sets voxels, later ones over earlier ones. A failure leaves those before it set.
KARST_API karst_result karst_model_builder_add(karst_model_builder *builder,
                                               const karst_model_voxel *voxels, size_t count,
                                               karst_error *error);

/// Gives the blocks of the brick that holds a voxel, to be set in place: X runs fastest, then Z,
/// then Y, from multiples of KARST_BRICK_SIZE. A new brick is air. The array stays where it is
/// until the builder is finished or destroyed.
KARST_API karst_result karst_model_builder_brick(karst_model_builder *builder, karst_int3 voxel,
                                                 karst_block **blocks, karst_error *error);

/// Moves the voxels into a new model, and leaves the builder empty. A failure leaves it as it was.
KARST_API karst_result karst_model_builder_finish(karst_model_builder *builder,
                                                  const karst_palette *palette, karst_model **model,
                                                  karst_error *error);

#endif

// Smooth ground: a density and a material at the centre of each voxel.
#ifndef KARST_GROUND_H
#define KARST_GROUND_H

#include "karst/chunk.h"

/// Density in the low byte, from 0 (deep in solid) to 255 (clear air); material in the high byte.
typedef uint16_t karst_ground;

enum {
    KARST_GROUND_AIR = 255,
    /// Density should follow the distance to the surface, changing by this much for each step
    /// between samples. A sharper change, or height in place of distance, gives terraces.
    KARST_DENSITY_PER_STEP = 32,
    KARST_MATERIAL_LIMIT = 256,
};

/// A sample is solid if its density is below the iso level. A level V, from 0 up to but not
/// including 255, acts as floor(V) + 0.5, so that no sample ever lies on the surface.
#define KARST_DEFAULT_ISO 127.5F

/// The materials of the default palette, which the built-in generators use.
enum {
    KARST_MATERIAL_ROCK,
    KARST_MATERIAL_DIRT,
    KARST_MATERIAL_GRASS,
    KARST_MATERIAL_SAND,
    KARST_MATERIAL_SNOW,
    KARST_MATERIAL_GRAVEL,
    KARST_MATERIAL_SANDSTONE,
    KARST_MATERIAL_CLAY,
    KARST_MATERIAL_DRY_GRASS,
    KARST_MATERIAL_TUNDRA,
    KARST_MATERIAL_PODZOL,
    KARST_MATERIAL_ICE,
    KARST_MATERIAL_COAL_ORE,
    KARST_MATERIAL_IRON_ORE,
    KARST_MATERIAL_GOLD_ORE,
    KARST_MATERIAL_MOSS,
    KARST_MATERIAL_OAK_CANOPY, ///< This and the next two are forests, from afar.
    KARST_MATERIAL_BIRCH_CANOPY,
    KARST_MATERIAL_PINE_CANOPY,
};

static inline karst_ground karst_ground_of(uint8_t density, uint8_t material) {
    return (karst_ground)(density | material << 8);
}

static inline uint8_t karst_ground_density(karst_ground sample) {
    return (uint8_t)(sample & 255);
}

static inline uint8_t karst_ground_material(karst_ground sample) {
    return (uint8_t)(sample >> 8);
}

/// The colour of each material of ground, or of each block of a model, whose entry 0 is air and is
/// never shown. Plain data: copy it and change it freely.
typedef struct karst_palette {
    karst_rgba colours[KARST_MATERIAL_LIMIT];
} karst_palette;

/// The default palette, in static storage. Materials that it does not name are grey.
KARST_API const karst_palette *karst_default_palette(void);

enum {
    /// A chunk's ground comes with the border that its mesh needs: it runs from -1 to 65.
    KARST_GROUND_SIZE = KARST_CHUNK_SIZE + 3,
    KARST_GROUND_VOLUME = KARST_GROUND_SIZE * KARST_GROUND_SIZE * KARST_GROUND_SIZE,
};

/// The index of a sample in a chunk's ground. Coordinates are the chunk's, from -1 to 65.
static inline int32_t karst_ground_index(int32_t x, int32_t y, int32_t z) {
    return ((y + 1) * KARST_GROUND_SIZE + z + 1) * KARST_GROUND_SIZE + x + 1;
}

/// Marks the voxels of a chunk whose ground is solid, and also those of `others`, which may be
/// NULL. `ground` holds KARST_GROUND_VOLUME samples. Does nothing if it or `bits` is NULL.
KARST_API void karst_bits_from_ground(karst_bits *bits, const karst_ground *ground, float iso,
                                      const karst_bits *others, karst_simd simd);

#endif

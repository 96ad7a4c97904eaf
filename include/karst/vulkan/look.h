// How terrain is lit and what sky it stands under. A look may change from frame to frame with
// no remeshing. The first frame at each quality, under a liquid, with a wireframe, or with or
// without grain makes pipelines.
#ifndef KARST_VULKAN_LOOK_H
#define KARST_VULKAN_LOOK_H

#include "karst/vulkan/device.h"
#include "karst/world.h"

enum {
    KARST_LOOK_PLAIN_BACKGROUND = 1 << 0, ///< `background` in place of the sky.
    KARST_LOOK_NO_CULLING = 1 << 1,       ///< Sends every mesh to the device; for debugging.
    /// Outlines every triangle in sight. It needs the feature fillModeNonSolid, which a host that
    /// wraps its own device must have enabled.
    KARST_LOOK_WIREFRAME = 1 << 2,
    /// No exposure and no tone mapping: a pixel is a colour times its light. For tests, and for a
    /// host that maps the tones of a floating-point frame itself.
    KARST_LOOK_LINEAR = 1 << 3,
};

/// Colours in floats are linear red, green and blue, from 0 to 16.
typedef struct karst_look {
    karst_vec3 sun_direction; ///< Towards the sun, or at night the moon; of any length but 0.
    float daylight;           ///< 0 to 1: scales the next two. Lamps do not change with it.
    float sun_colour[KARST_COLOUR_COUNT];     ///< The light on a surface that faces the sun.
    float sky_colour[KARST_COLOUR_COUNT];     ///< The light from the rest of the sky.
    float horizon_colour[KARST_COLOUR_COUNT]; ///< Of the sky at the horizon, and so of haze.
    float zenith_colour[KARST_COLOUR_COUNT];  ///< Of the sky overhead.
    /// Scales lamplight, from 0 to 16. At 1 it is that of karst_shade; the default, 1.8, allows for
    /// eyes that have grown used to the dark.
    float lamp_strength;

    /// In voxels: terrain has faded wholly into the sky at this distance. INFINITY is no fog.
    /// 0, the default, is the view distance in a scene, and no fog in a bare renderer.
    double fog_distance;
    /// Scales the haze that gives depth to all that is nearer, from 0 to 16. At 1, the default, it
    /// suits the fog distance. With no fog there is none.
    float haze;
    float occlusion_strength; ///< 0 (off) to 1; 0.75 by default.
    float grain;    ///< How rough smooth ground looks from close by: 0 (off) to 2; 1 by default.
    float exposure; ///< Scales the light of terrain before tone mapping: 0 to 16; 1.15 by default.
    float clouds;   ///< From 0, a clear sky, to 1, an overcast one; 0.42 by default.
    float stars;    ///< How brightly they show, from 0 to 1.
    double seconds; ///< Any steady clock. It moves ripples, plants and clouds.

    /// The liquid that the camera is in, or KARST_AIR. A scene replaces air with what it finds in
    /// its world, if that is loaded for queries.
    uint32_t liquid;
    float liquid_depth; ///< How far under its surface the camera is, in voxels: 0 or more.

    karst_quality quality;
    karst_rgba background;
    uint32_t flags; ///< KARST_LOOK_* bits.
} karst_look;

/// The hour of the default look.
#define KARST_DEFAULT_HOUR 10.0

/// A fair day at KARST_DEFAULT_HOUR, at the device's own quality.
KARST_API karst_look karst_look_defaults(void);

/// Sets the sun's direction, the daylight, the four colours and the stars for a time of day, and
/// leaves the rest. The sun rises towards +X at 6 and sets at 18, and nights are moonlit. Any
/// finite hour will do, since days repeat, and the picture changes smoothly with it.
KARST_API karst_result karst_look_set_hour(karst_look *look, double hour, karst_error *error);

/// The linear light that the renderer would shine on a surface with this normal, which is of any
/// length but 0, where karst_world_sample_light gives `levels`. Shadow maps are left out. Multiply
/// a character's own colour by it, then call karst_look_tone, to match the terrain. `look` may be
/// NULL for the default one.
KARST_API karst_result karst_look_shade(const karst_look *look, karst_light_sample levels,
                                        karst_vec3 normal, float light[KARST_COLOUR_COUNT],
                                        karst_error *error);

/// Turns the light that leaves a surface into the linear colour that the renderer would write for
/// it: exposed, and with highlights rolled off so that they stay under 1. Colours must be finite.
KARST_API karst_result karst_look_tone(const karst_look *look, float colour[KARST_COLOUR_COUNT],
                                       karst_error *error);

#endif

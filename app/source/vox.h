// A MagicaVoxel scene, in its own coordinates unless --origin moves it.
#ifndef APP_SOURCE_VOX_H
#define APP_SOURCE_VOX_H

#include "source/source.h"

extern const source_kind vox_source;

#endif

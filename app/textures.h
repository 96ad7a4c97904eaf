// --textures: pictures in a directory that replace some of the default textures.
#ifndef APP_TEXTURES_H
#define APP_TEXTURES_H

#include "karst/textures.h"

// Gives all the default layers, with those that the directory has a file for replaced. Release
// them with textures_free.
karst_result textures_read(const char *directory, karst_textures *textures, karst_error *error);

void textures_free(karst_textures *textures);

#endif

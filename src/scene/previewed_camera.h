/* Finds the camera that one of the editor's 3D views is previewing. */
#pragma once

#include "engine/engine.h"

/* NULL if `viewport` previews none. */
GdObject *limn_previewed_camera(GdObject *viewport);

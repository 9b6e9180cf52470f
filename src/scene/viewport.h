/* Reads a Viewport and its camera as the engine will draw them. */
#pragma once

#include "render/view.h"

/* Whether the engine may draw its 3D scene on this frame. */
bool limn_viewport_draws_3d(GdObject *viewport);

/* Sets all but the tag, the scenario and the cull mask. Returns false for a view that the engine
 * cannot draw. */
bool limn_viewport_describe(LimnView *view, GdObject *viewport, GdObject *camera);

/* Turns one outline into this frame's proxies and shapes. */
#pragma once

#include "scene/outline.h"

/* Needs every outline refreshed and its claim up to date. mask_lod_bias: from limn_views_draw.
 * prewarm: if it does not show, draw it unseen, so that its meshes and shaders are made.
 * again: it was drawn on this frame, and only its passes have changed since. */
void limn_outline_draw(LimnOutline *outline, float mask_lod_bias, bool prewarm, bool again);

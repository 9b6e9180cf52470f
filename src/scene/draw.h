/* Turns one outline into this frame's proxies and shapes. */
#pragma once

#include "scene/outline.h"

/* Needs every outline refreshed and its claim up to date. mask_lod_bias: from limn_views_draw. */
void limn_outline_draw(LimnOutline *outline, float mask_lod_bias);

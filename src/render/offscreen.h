/* A half-float viewport that is drawn before its parent, and after the parent's older children. */
#pragma once

#include "engine/engine.h"

typedef struct LimnOffscreen {
	GdRid viewport;
	GdRid texture; /* borrowed from the viewport */
	LimnVec2i size;
	int update_mode;
} LimnOffscreen;

/* It starts stopped. */
LimnOffscreen limn_offscreen_create(GdRid parent_viewport);
void limn_offscreen_destroy(LimnOffscreen *offscreen);

/* Makes it the newest child. Does nothing on a zeroed one. */
void limn_offscreen_requeue(const LimnOffscreen *offscreen);

void limn_offscreen_resize(LimnOffscreen *offscreen, LimnVec2i size);

/* mode: a RenderingServer.ViewportUpdateMode. Does nothing on a zeroed one. */
void limn_offscreen_set_update_mode(LimnOffscreen *offscreen, int mode);

/* A half-float viewport that is drawn just before another, and only when that is. */
#pragma once

#include "engine/engine.h"

typedef struct LimnOffscreen {
	GdRid viewport;
	GdRid texture; /* borrowed from the viewport */
	LimnVec2i size;
	bool running;
} LimnOffscreen;

/* It starts stopped. */
LimnOffscreen limn_offscreen_create(GdRid next_viewport);
void limn_offscreen_destroy(LimnOffscreen *offscreen);

void limn_offscreen_run(LimnOffscreen *offscreen, LimnVec2i size);
void limn_offscreen_stop(LimnOffscreen *offscreen);

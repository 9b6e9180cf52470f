/* The composite pass: one mesh of quads in the user's scene, which draws a view's screen lines. */
#pragma once

#include "render/sorting.h"

typedef struct LimnComposite {
	GdRid instance, mesh, material;
	int quad_capacity, roomy_frames, priority;
	bool transparent;
} LimnComposite;

/* It starts hidden. The textures are borrowed. */
LimnComposite limn_composite_create(const LimnView *view, GdRid mask, GdRid field);
void limn_composite_destroy(LimnComposite *composite);

void limn_composite_run(LimnComposite *composite, const LimnView *view, int tile_count,
                        LimnSortPlace sorted);
void limn_composite_stop(LimnComposite *composite);

/* Frees the shaders. */
void limn_composite_shut_down(void);

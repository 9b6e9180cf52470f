/* The composite pass: one mesh of quads in the user's scene, which draws a view's screen lines. */
#pragma once

#include "render/sorting.h"

typedef struct LimnCompositeDraw {
	GdRid instance, material;
	int priority;
	bool transparent;
} LimnCompositeDraw;

typedef struct LimnComposite {
	GdRid mesh;
	GdRid mask, field;          /* borrowed */
	LimnCompositeDraw draws[2]; /* the lines, and the late draw; each made on first need */
	int quad_capacity, roomy_frames;
} LimnComposite;

LimnComposite limn_composite_create(GdRid mask, GdRid field);
void limn_composite_destroy(LimnComposite *composite);

/* late: given only if some cell has LIMN_FEATURE_LATE. */
void limn_composite_run(LimnComposite *composite, const LimnView *view, int tile_count,
                        LimnSortPlace lines, LimnSortPlace late);
void limn_composite_stop(LimnComposite *composite);

/* Frees the shaders. */
void limn_composite_shut_down(void);

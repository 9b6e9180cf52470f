/* The composite pass: one mesh of quads in the user's scene, which draws a view's screen lines. */
#pragma once

#include "render/view.h"

typedef struct LimnComposite {
	GdRid instance, mesh, material;
	int quad_capacity, roomy_frames;
} LimnComposite;

/* It starts hidden. The textures are borrowed. */
LimnComposite limn_composite_create(const LimnView *view, GdRid mask, GdRid field);
void limn_composite_destroy(LimnComposite *composite);

/* depth: where it sorts among the scene's transparent objects. */
void limn_composite_run(LimnComposite *composite, const LimnView *view, int quad_count,
                        float depth);
void limn_composite_stop(LimnComposite *composite);

/* Frees the shader. */
void limn_composite_shut_down(void);

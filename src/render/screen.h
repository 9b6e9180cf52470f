/* The screen technique for one view: plan, mask, search and composite, in that order. */
#pragma once

#include "core/plan.h"
#include "render/composite.h"
#include "render/mask.h"
#include "render/raster.h"
#include "render/search_fragment.h"

/* What a plan wrote, which serves again for as long as the view and its shapes stay as they are. */
typedef struct LimnKeptPlan {
	uint64_t inputs; /* a hash of those, on the last frame */
	LimnViewRecord view;
	LimnRecords records; /* none until the inputs have held still */
} LimnKeptPlan;

/* A zeroed one is ready for use. It must not move, and is for the render thread. */
typedef struct LimnScreen {
	LIMN_ARRAY(LimnShape) shapes; /* filled by the caller before each frame */
	LimnPieces pieces;            /* likewise */
	LimnSortPlace late;           /* likewise: after every blended part that is painted on */

	bool prewarm; /* set by the caller: run the passes on this frame, even with nothing to draw */

	LimnPlan plan;
	LimnKeptPlan kept;
	LimnMask mask; /* made on first need */
	LimnRaster raster;
	LimnComputeSearch compute;
	LimnFragmentSearch fragment;
	LimnComposite composite;
	LimnSearchSizes sizes;
	int roomy_frames[LIMN_PASS_COUNT], idle_frames;
	uint64_t inputs; /* a hash of what the last mask and search were made from */
	bool settled;    /* they were certainly drawn, and still hold */
	bool due;        /* no viewport will draw them, so limn_screen_submit must */
} LimnScreen;

/* Writes the view's record, which hulls need too, and sets up its passes for this frame.
 * Returns the LOD bias that its proxies need, or 0 if it draws nothing. */
float limn_screen_draw(LimnScreen *screen, const LimnView *view);
/* Call it once the frame's records are uploaded. */
void limn_screen_submit(LimnScreen *screen);
/* Puts its viewports after any newer one, whose texture may cut a shape out. */
void limn_screen_requeue(const LimnScreen *screen);

void limn_screen_destroy(LimnScreen *screen);

/* Frees what all views share. */
void limn_screen_shut_down(void);

static inline bool limn_screen_has_passes(const LimnScreen *screen) {
	return screen->composite.mesh.id;
}

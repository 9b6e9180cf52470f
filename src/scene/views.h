/* Finds the viewports that show a world with outlines, and tags their cameras. */
#pragma once

#include "render/screen.h"

typedef struct LimnViewSlot {
	GdId viewport, camera; /* 0 while the slot is free */
	uint64_t seen_frame;
	LimnView view;
	LimnScreen screen;
} LimnViewSlot;

/* By tag. Sets of views are masks with a bit for each. */
extern LimnViewSlot limn_views[LIMN_MAX_VIEWS];

/* The slot of the set's lowest tag from `tag` on, or NULL. */
static inline LimnViewSlot *limn_views_from(uint32_t set, int tag) {
	return set >> tag ? &limn_views[tag + __builtin_ctz(set >> tag)] : NULL;
}

/* Declares `slot` for each view in the set, which is read again at each step. */
// NOLINTBEGIN(bugprone-macro-parentheses): `slot` is the name in a declaration.
#define LIMN_EACH_VIEW(slot, set)                                                                  \
	for (LimnViewSlot *slot = limn_views_from(set, 0); slot;                                       \
	     slot = limn_views_from(set, (int)(slot - limn_views) + 1))
// NOLINTEND(bugprone-macro-parentheses)

/* Tells of a Viewport that is in the tree. */
void limn_views_add_viewport(GdObject *viewport);

/* A frame starts, asks for the views of each world with outlines, and draws.
 * sweep: also forget the viewports that were freed. */
void limn_views_begin_frame(bool sweep);
/* Returns the scenario of the viewport's world, and that world's views in `out_views`. */
GdRid limn_views_of_world(GdObject *viewport, uint32_t *out_views);
/* Returns the LOD bias that mask proxies need, or 0 if none is drawn. */
float limn_views_draw(void);

/* Gives the cameras their own cull masks back. */
void limn_views_destroy_all(void);

/* Knows the outlines in the tree, and draws them just before each frame.
 * Main thread only, though a separate render thread draws the frame while that one waits. */
#pragma once

#include "scene/outline.h"

/* Ids must fit the 16 bits that a proxy's transform can hide. */
enum { LIMN_MAX_OUTLINES = LIMN_NO_SHAPE };

/* Safe on one that is tracked. One that there is no room for is added when there is. */
void limn_tracker_add(LimnOutline *outline);
/* Safe on an outline that is not tracked. */
void limn_tracker_remove(LimnOutline *outline);

/* Visits the outlines that are in the tree. */
void limn_tracker_each(void (*visit)(LimnOutline *outline));

/* Draws the outlines that do not show, unseen, on the next frame. Any thread. */
void limn_tracker_prewarm(void);

/* Frees all that Limn holds on the server. */
void limn_tracker_shut_down(void);

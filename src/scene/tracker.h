/* Knows the outlines in the tree, and draws them just before each frame. Main thread only. */
#pragma once

#include "scene/outline.h"

/* Ids must fit the 16 bits that a proxy's transform can hide. */
enum { LIMN_MAX_OUTLINES = 1 << 16 };

void limn_tracker_add(LimnOutline *outline);
/* Safe on an outline that is not tracked. */
void limn_tracker_remove(LimnOutline *outline);

/* Frees all that Limn holds on the server. */
void limn_tracker_shut_down(void);

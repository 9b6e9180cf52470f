/* Which enabled outlines have which target, and so which outline each part belongs to. */
#pragma once

#include "scene/outline.h"

/* Puts the outline on the list of its target, in order of priority, or on none if it has no target
 * or is disabled. */
void limn_claims_update(LimnOutline *outline);

/* The first on the list of the node with that id; NULL if it is no outline's target. */
LimnOutline *limn_claims_top(GdId node);

/* Tells the outlines that `node` would belong to that their parts may have changed. */
void limn_claims_touch(GdObject *node);

bool limn_claims_any(void);

/* Chooses the passes of hull.gdshader that draw a style, and shares out the stencil. */
#pragma once

#include "render/style.h"

enum { LIMN_MAX_HULL_PASSES = 5, LIMN_MAX_HULL_GROUPS = 16 };

/* What decides the passes. It has no padding, so it can be hashed. */
typedef struct LimnHullMode {
	int8_t slot; /* the share of the stencil, or -1 where none is needed */
	bool translucent, xray, see_through, merge_members, merge_any_surface;
	bool filled;   /* only without a slot; with one, the passes that mark the shape fill it too */
	bool temporal; /* some view wants motion vectors, which only the opaque queue gives */
} LimnHullMode;

typedef struct LimnHullPass {
	int priority;
	bool unseen; /* it writes depth but no colour */
	bool mark, hidden, blend, range, writes_depth;
	const char *stencil_modes; /* NULL for no use of the stencil */
	int stencil_value;
} LimnHullPass;

/* Adds the project setting for the stencil's range. */
void limn_hull_passes_register(void);

/* Call each frame for each outline, which keeps its group's slot taken. Past LIMN_MAX_HULL_GROUPS
 * it warns once, and the outline is drawn as if it did not merge.
 * see_through: some surface of the shape is blended. */
LimnHullMode limn_hull_mode(const LimnStyle *style, const LimnPaint *paint, bool see_through,
                            bool temporal);

/* Returns their count. */
int limn_hull_passes(LimnHullPass out[LIMN_MAX_HULL_PASSES], LimnHullMode mode);

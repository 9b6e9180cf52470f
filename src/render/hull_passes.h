/* Chooses the passes of hull.gdshader that draw a style. Outlines that need the stencil take turns
 * with it: each slot is a run of render priorities, and starts by clearing its own area. */
#pragma once

#include "render/style.h"

enum { LIMN_MAX_HULL_PASSES = 7, LIMN_MAX_HULL_GROUPS = 16, LIMN_XRAY_BANDS = 4 };

/* What a shape's materials and views ask of its hull. */
typedef struct LimnHullNeeds {
	bool see_through;  /* some surface is blended */
	bool user_stencil; /* some surface uses the stencil itself */
	bool temporal;     /* some view wants motion vectors, which only the opaque queue gives */
} LimnHullNeeds;

/* What decides the passes. It has no padding, so it can be hashed. */
typedef struct LimnHullMode {
	int8_t slot; /* -1 where none is needed */
	bool translucent, xray, see_through;
	uint8_t merging; /* a LimnMerging */
	bool late;       /* with a slot: it comes after the user's stencil effects */
	bool temporal;   /* without a slot */
	bool filled;     /* without a slot; with one, the passes that mark the shape fill it too */
	bool entered;    /* some view may see the shape from inside */
	uint8_t unused[7];
} LimnHullMode;

typedef enum LimnMerging {
	LIMN_MERGE_NONE,
	LIMN_MERGE_MEMBERS,
	LIMN_MERGE_ANY_SURFACE
} LimnMerging;

/* The flags are hull.gdshader's. */
typedef struct LimnHullPass {
	int priority;
	bool unseen; /* it writes no colour */
	bool clear, mark, inside, hidden, blend, range, writes_depth;
	const char *stencil_modes; /* NULL for no use of the stencil */
	int stencil_value;
} LimnHullPass;

/* Adds the project setting for the stencil's range. */
void limn_hull_passes_register(void);

/* Call each frame for each outline, which keeps its group's slot taken. Past LIMN_MAX_HULL_GROUPS
 * it warns once, and the outline is drawn as if it did not merge. xray_band: below LIMN_XRAY_BANDS;
 * a higher one is drawn later. */
LimnHullMode limn_hull_mode(const LimnStyle *style, const LimnPaint *paint, int xray_band,
                            LimnHullNeeds needs);

/* Returns their count. */
int limn_hull_passes(LimnHullPass out[LIMN_MAX_HULL_PASSES], LimnHullMode mode);

/* Chooses the passes of hull.gdshader that draw a style. Outlines that need the stencil take turns
 * with it: each slot is a run of render priorities, and starts by clearing its own area. */
#pragma once

#include "core/bounds.h"
#include "render/style.h"

enum { LIMN_MAX_HULL_PASSES = 11, LIMN_MAX_HULL_CHAINS = 3, LIMN_MAX_HULL_GROUPS = 16 };

/* What a shape's materials and views ask of its hull. */
typedef struct LimnHullNeeds {
	bool see_through;  /* some surface is blended */
	bool user_stencil; /* some surface uses the stencil itself */
	bool temporal;     /* some view wants motion vectors, which only the opaque queue gives */
	uint8_t spread;    /* from limn_hull_spread */
} LimnHullNeeds;

/* What decides the passes. It has no padding, so it can be hashed. */
typedef struct LimnHullMode {
	int8_t slot; /* -1 where none is needed */
	bool translucent, xray;
	bool see_through, blended; /* as in the LimnLook of the surface that it is drawn for */
	int8_t priority;           /* likewise, if blended */
	uint8_t merging;           /* a LimnMerging */
	bool late;                 /* it comes after the user's stencil effects */
	bool temporal;             /* without a slot */
	bool filled;
	bool entered;   /* some view may see the shape's culled inside */
	bool lifted;    /* if plain and not entered: a slide by vertex gives the same picture */
	uint8_t spread; /* if sorted: as in LimnHullNeeds */
	uint8_t unused[3];
} LimnHullMode;

typedef enum LimnMerging {
	LIMN_MERGE_NONE,
	LIMN_MERGE_MEMBERS,
	LIMN_MERGE_ANY_SURFACE
} LimnMerging;

/* The flags are hull.gdshader's. */
typedef struct LimnHullPass {
	int priority;
	int chain;   /* which of a part's instances draws it */
	bool unseen; /* it writes no colour */
	bool clear, mark, inside, rim, hidden, blend, range, writes_depth, lifts;
	const char *stencil_modes; /* NULL for no use of the stencil */
	int stencil_value;
} LimnHullPass;

/* An opaque line of one pass. */
static inline bool limn_hull_mode_is_plain(LimnHullMode mode) {
	return mode.slot < 0 && !mode.translucent && mode.merging == LIMN_MERGE_NONE;
}

/* The engine sorts it among the scene's transparent objects. */
static inline bool limn_hull_mode_is_sorted(LimnHullMode mode) {
	return mode.slot < 0 && mode.translucent;
}

/* Adds the project setting for the stencil's range. */
void limn_hull_passes_register(void);

/* Call each frame for each outline, which keeps its group's slot taken. Past LIMN_MAX_HULL_GROUPS
 * it warns once, and the outline is drawn as if it did not merge. xray_band: a lower one is drawn
 * later. */
LimnHullMode limn_hull_mode(const LimnStyle *style, const LimnPaint *paint, int xray_band,
                            LimnHullNeeds needs);

/* The slots that the groups now leave for x-ray: from 4 to 20. */
int limn_hull_xray_band_count(void);

/* A code for how far apart the origins of a shape's parts are; 0 for a single part. */
uint8_t limn_hull_spread(LimnBox origins, int part_count);

/* The engine keeps no order among an instance's passes of one priority. So a sorted hull has a
 * chain of passes for each step, and an instance for each chain. */
int limn_hull_chain_count(LimnHullMode mode);
/* How much further away than it is a chain of a sorted hull must count, in world units. */
float limn_hull_chain_lead(LimnHullMode mode, int chain);

/* Returns their count. Those of a chain are together, and chain 0 is last. */
int limn_hull_passes(LimnHullPass out[LIMN_MAX_HULL_PASSES], LimnHullMode mode);

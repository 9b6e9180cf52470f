/* The nodes that make up one outline's shape, and their proxies. */
#pragma once

#include "core/map.h"
#include "render/proxy.h"
#include "source/source.h"

typedef LIMN_ARRAY(GdId) LimnIds;
typedef LIMN_ARRAY(LimnProxy) LimnProxies;

typedef struct LimnPart {
	LimnSource source;
	/* A proxy for each of its drawables. A part has both kinds only while XR shows it. */
	LimnProxies masks, hulls;
} LimnPart;

typedef LIMN_ARRAY(LimnPart) LimnParts;

/* How to draw a shape's parts on this frame. */
typedef struct LimnPartsJob {
	LimnFilter *filters;
	const LimnPen *mask_pen, *hull_pen; /* NULL for a technique not in use */
	uint32_t mask_views;
	bool wants_world_box, prewarm;
	bool paints_inside; /* with a fill, or a line within the shape */

	/* Results. */
	LimnBox footprints[LIMN_MAX_VIEWS]; /* for each of mask_views */
	LimnHullNeeds needs;                /* of the materials */
	LimnBox world_box;                  /* only with wants_world_box */
	LimnBox origins;                    /* of the drawables that have a sorted hull */
	int origin_count;
	bool all_shown;
	float stray;         /* as in LimnShape */
	int drawn_by;        /* LIMN_FEATURE_PIECES, LIMN_FEATURE_PROXIES or both */
	uint32_t late_views; /* those in which it needs LIMN_FEATURE_LATE */
} LimnPartsJob;

/* Lists the sources in `root`'s subtree and world, keeping the proxies of those that stay.
 * Leaves out the excluded subtrees, and unless `with_nested` those that other outlines claim. */
void limn_parts_collect(LimnParts *parts, GdObject *root, const LimnIds *excluded,
                        bool with_nested);
void limn_parts_draw(LimnParts *parts, LimnPartsJob *job);
/* In a crowd, waiting for memory would take as long as the work. Call it two parts ahead. */
void limn_part_prefetch(const LimnPart *part);
void limn_parts_destroy(LimnParts *parts);

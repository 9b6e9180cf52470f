/* Outline3D: the node that users add. This is its state; the tracker draws it. */
#pragma once

#include "core/records.h"
#include "scene/outline_style.h"
#include "scene/parts.h"

/* Its properties. */
enum {
	LIMN_OUTLINE_ENABLED,
	LIMN_OUTLINE_STYLE,
	LIMN_OUTLINE_STRENGTH,
	LIMN_OUTLINE_PRIORITY,
	LIMN_OUTLINE_TARGET,
	LIMN_OUTLINE_EXCLUDE,
	LIMN_OUTLINE_SURFACES, /* the three filters, in LimnFilterKind's order */
	LIMN_OUTLINE_INSTANCES,
	LIMN_OUTLINE_CELLS,
	LIMN_OUTLINE_CAMERAS,
	LIMN_OUTLINE_PROPERTY_COUNT
};

typedef LIMN_ARRAY(GdId) LimnIds;

static inline bool limn_ids_have(const LimnIds *ids, GdId id) {
	LIMN_EACH(each, *ids)
		if (*each == id)
			return true;
	return false;
}

typedef struct LimnOutline {
	LimnInstance instance;
	LimnOutlineStyle *style_resource; /* kept alive by the property */
	bool edited;                      /* a property was set since the last refresh */

	GdId fade;           /* the Tween of the last fade_to */
	uint32_t once_found; /* a bit for each property with a path that has led to a node */

	/* What limn_outline_refresh reads from the properties. */
	bool enabled, has_target_path;
	int64_t priority;
	float strength;
	LimnStyle style;
	uint64_t style_version;
	GdObject *target; /* good for this frame; NULL if it is disabled or has none */
	LimnIds excluded, cameras;
	LimnFilter filters[LIMN_FILTER_COUNT];
	bool restyled; /* style or strength changed; whoever acts on that clears it */

	/* The tracker's. */
	int shape; /* its id while it is in the tree, or -1 */
	uint64_t order;
	GdId claimed; /* the target whose list of outlines it is on, or 0 */
	int64_t claimed_priority;
	struct LimnOutline *lower; /* the next on that list */
	bool parts_stale;
	LimnHullNeeds needs;
	int xray_band;
	LimnParts parts;
	LimnPaint paint;
	uint64_t paint_key;

	uint64_t warnings_key; /* the editor's: a hash of the warnings that it last knew of */
} LimnOutline;

extern const LimnClass limn_outline_class;

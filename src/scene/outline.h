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
	LIMN_OUTLINE_EXCLUDE,  /* this and all after it are lists */
	LIMN_OUTLINE_SURFACES, /* the three filters, in LimnFilterKind's order */
	LIMN_OUTLINE_INSTANCES,
	LIMN_OUTLINE_CELLS,
	LIMN_OUTLINE_CAMERAS,
	LIMN_OUTLINE_PROPERTY_COUNT
};

/* A crowd is read from memory on every frame, so what each frame needs comes first. */
typedef struct LimnOutline {
	LimnInstance instance;
	LimnOutlineStyle *style_resource; /* kept alive by the property */
	bool edited;                      /* a property was set since the last refresh */

	/* What limn_outline_refresh reads from the properties. */
	bool enabled, has_target_path;
	bool restyled; /* style or strength changed; whoever acts on that clears it */
	float strength;
	int64_t priority;
	uint64_t style_version;
	GdObject *target; /* good for this frame; NULL if it is disabled or has none */
	/* These count only with a target. */
	const LimnStyle *style;
	GdId target_id;
	GdObject *viewport; /* the target's */

	/* The tracker's. */
	GdId claimed; /* the target whose list of outlines it is on, or 0 */
	int64_t claimed_priority;
	struct LimnOutline *higher, *lower; /* its neighbours on that list */
	int shape;                          /* its id while it is in the tree, or -1 */
	bool parts_stale;
	LimnHullNeeds needs;
	int xray_band;
	LimnParts parts;
	const LimnPaint *paint; /* the style's own, or `faded` */
	uint64_t paint_key;

	/* From the lists; all empty unless limn_outline_has_lists. */
	LimnIds cameras, excluded;
	LimnFilter filters[LIMN_FILTER_COUNT];

	LimnPaint faded;
	uint64_t order;        /* when it entered the tree */
	GdId fade;             /* the Tween of the last fade_to */
	uint32_t once_found;   /* a bit for each property with a path that has led to a node */
	uint64_t warnings_key; /* the editor's: a hash of the warnings that it last knew of */
} LimnOutline;

/* Scripts can edit a list in place, but only one that they have set or got. */
static inline bool limn_outline_has_lists(const LimnOutline *outline) {
	return outline->instance.accessed >> LIMN_OUTLINE_EXCLUDE;
}

extern const LimnClass limn_outline_class;

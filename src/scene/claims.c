#include "scene/claims.h"

static LimnMap top_of_target;

LimnOutline *limn_claims_top(GdId node) {
	return limn_map_get(&top_of_target, node);
}

bool limn_claims_any(void) {
	return top_of_target.used > 0;
}

void limn_claims_touch(GdObject *node) {
	LimnOutline *outline = NULL;
	for (; node && !outline; node = gd_Node_get_parent(node))
		outline = limn_claims_top(limn_id(node));
	for (; outline; outline = outline->lower)
		outline->parts_stale = true;
}

static void release(LimnOutline *outline) {
	LimnOutline *above = limn_claims_top(outline->claimed);
	if (above != outline) {
		while (above->lower != outline)
			above = above->lower;
		above->lower = outline->lower;
	} else {
		limn_map_remove(&top_of_target, outline->claimed);
		if (outline->lower) /* it takes the place just freed, so this cannot fail */
			limn_map_put(&top_of_target, outline->claimed, outline->lower);
		else /* the subtree goes back to an outline further up */
			limn_claims_touch(limn_object(outline->claimed));
	}
	if (!top_of_target.used)
		limn_map_destroy(&top_of_target);
	outline->claimed = 0;
	outline->lower = NULL;
}

/* Among equals, the one that entered the tree last wins. */
static bool outranks(const LimnOutline *a, const LimnOutline *b) {
	return a->claimed_priority != b->claimed_priority ? a->claimed_priority > b->claimed_priority
	                                                  : a->order > b->order;
}

static void claim(LimnOutline *outline, GdObject *target) {
	GdId id = limn_id(target);
	LimnOutline *above = limn_claims_top(id);
	if (!above)
		limn_claims_touch(target);
	if (!above || outranks(outline, above)) {
		if (!limn_map_put(&top_of_target, id, outline))
			return;
		outline->lower = above;
	} else {
		while (above->lower && outranks(above->lower, outline))
			above = above->lower;
		outline->lower = above->lower;
		above->lower = outline;
	}
	outline->claimed = id;
	outline->parts_stale = true;
}

void limn_claims_update(LimnOutline *outline, GdObject *target) {
	if (outline->claimed == limn_id(target) && outline->claimed_priority == outline->priority)
		return;
	if (outline->claimed)
		release(outline);
	outline->claimed_priority = outline->priority;
	if (target)
		claim(outline, target);
}

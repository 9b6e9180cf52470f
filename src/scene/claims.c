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
	if (outline->lower)
		outline->lower->higher = outline->higher;
	if (outline->higher) {
		outline->higher->lower = outline->lower;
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
	outline->higher = outline->lower = NULL;
}

/* Among equals, the one that entered the tree last wins. */
static bool outranks(const LimnOutline *a, const LimnOutline *b) {
	return a->claimed_priority != b->claimed_priority ? a->claimed_priority > b->claimed_priority
	                                                  : a->order > b->order;
}

static void claim(LimnOutline *outline) {
	LimnOutline *higher = NULL, *lower = limn_claims_top(outline->target_id);
	if (!lower)
		limn_claims_touch(outline->target);
	for (; lower && outranks(lower, outline); lower = lower->lower)
		higher = lower;
	if (higher)
		higher->lower = outline;
	else if (!limn_map_put(&top_of_target, outline->target_id, outline))
		return;
	if (lower)
		lower->higher = outline;
	outline->higher = higher;
	outline->lower = lower;
	outline->claimed = outline->target_id;
	outline->parts_stale = true;
}

void limn_claims_update(LimnOutline *outline) {
	GdId wanted = outline->enabled && outline->target ? outline->target_id : 0;
	if (outline->claimed == wanted && outline->claimed_priority == outline->priority)
		return;
	if (outline->claimed)
		release(outline);
	outline->claimed_priority = outline->priority;
	if (wanted)
		claim(outline);
}

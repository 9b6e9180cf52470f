/* A viewport in which the proxies draw themselves into their cells of the mask. */
#pragma once

#include "core/plan.h"
#include "render/offscreen.h"
#include "render/view.h"

typedef struct LimnMask {
	LimnOffscreen target;
	GdRid camera, environment, compositor, effect;
} LimnMask;

LimnMask limn_mask_create(GdRid parent_viewport);
/* Has a compositor effect call `function` once the proxies are drawn. Not for Compatibility. */
void limn_mask_follow_with(LimnMask *mask, GDExtensionCallableCustomCall function, void *data);
void limn_mask_destroy(LimnMask *mask);

/* Returns the LOD bias with which proxies take the same level of detail as in the view. */
float limn_mask_run(LimnMask *mask, const LimnView *view, const LimnViewRecord *record,
                    const LimnPlan *plan);

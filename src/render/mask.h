/* The mask pass: a viewport in which the proxies draw themselves into the atlas. */
#pragma once

#include "core/plan.h"
#include "render/offscreen.h"
#include "render/view.h"

typedef struct LimnMask {
	LimnOffscreen target;
	GdRid camera, environment;
} LimnMask;

LimnMask limn_mask_create(GdRid next_viewport);
void limn_mask_destroy(LimnMask *mask);

/* Returns the LOD bias with which proxies take the same level of detail as in the view. */
float limn_mask_run(LimnMask *mask, const LimnView *view, const LimnViewRecord *record,
                    const LimnPlan *plan);

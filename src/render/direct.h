/* Draws a drawable into the mask as pieces, with no proxy and no viewport. That is much cheaper,
 * but serves only a mesh whose shape comes from its transform and bones alone. */
#pragma once

#include "render/drawable.h"
#include "render/view.h"

/* A drawable on one frame. */
typedef struct LimnDirect {
	const LimnDrawable *drawable;
	int shape, bones_at;
	uint64_t pose;
} LimnDirect;

/* Returns false if the drawable needs a proxy. prewarm: take however long it takes. */
bool limn_direct_begin(LimnDirect *out, const LimnDrawable *drawable, int shape, bool prewarm);

/* footprint: that of the drawable's box in the view, which this narrows. */
void limn_direct_add(LimnPieces *pieces, const LimnDirect *direct, const LimnView *view,
                     const LimnTransform *view_from_mesh, LimnBox *footprint);

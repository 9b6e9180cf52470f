/* Decides which part of a view each screen outline needs a mask of. */
#pragma once

#include "core/bounds.h"
#include "core/records.h"
#include "core/rect.h"

/* One outline as one view sees it. It has no padding, so it can be hashed. */
typedef struct LimnShape {
	LimnBox footprint;            /* from limn_box_footprint; not empty */
	const LimnPaint *paint;       /* borrowed */
	const LimnGradient *gradient; /* borrowed, or NULL */
	uint64_t paint_key;           /* equal for equal paints and gradients; never 0 */
	float dash_anchor_x;          /* in the footprint's units */
	int id;
	float stray;  /* how far it may be out of its footprint, in world units; it is loose above 0 */
	int features; /* of LIMN_FEATURE_PIECES, _PROXIES and _LATE, with one of the first two */
} LimnShape;

typedef struct LimnCell {
	LimnRect mask;  /* holds the shape and a border of empty pixels, unless the screen cuts it */
	LimnRect drawn; /* the pixels of the screen that its line can reach */
	float near, far;
	float out_px, in_px; /* how far the line reaches from the edge, at most, on either side */
	int overhang_px;     /* how far past the screen the mask may go */
	int features;        /* LIMN_FEATURE_ bits */
	const LimnShape *shape;
	int host; /* the index of the cell that it is drawn in: its own, unless it joined another */
} LimnCell;

typedef struct LimnCells {
	LIMN_ARRAY(LimnCell) all;
	LIMN_ARRAY(int) last_in_tile;
} LimnCells;

/* How far past the line's width the search looks, at most. */
enum { LIMN_SEARCH_MARGIN_PX = 27 };

/* Gives each shape whose line reaches the screen a cell. Neighbours that look alike and would
 * merge anyway share one. view: needs projection, size_px and px_per_unit.
 * Returns false if memory runs out. */
bool limn_cells_find(LimnCells *cells, const LimnShape *shapes, int shape_count,
                     const LimnViewRecord *view, bool orthogonal);
void limn_cells_destroy(LimnCells *cells);

/* Pixels for one of the paint's units, on a part of the shape at `depth`, or at 1 in an orthogonal
 * view. paint.gdshaderinc has the same rule. */
float limn_paint_unit_px(const LimnPaint *paint, const LimnViewRecord *view, float depth);

/* A length in the paint's units as pixels, within the limit that widths and gaps have. */
static inline float limn_paint_length_px(float length, float unit_px, const LimnViewRecord *view) {
	float limit = LIMN_MAX_WIDTH_PX * view->px_per_unit;
	return limn_clamp(length * unit_px, -limit, limit);
}

/* Decides which part of a view each screen outline needs a mask of. */
#pragma once

#include "core/bounds.h"
#include "core/records.h"
#include "core/rect.h"

/* One outline as one view sees it. */
typedef struct LimnShape {
	LimnBox footprint;      /* from limn_box_footprint; not empty */
	const LimnPaint *paint; /* borrowed */
	uint64_t paint_key;     /* equal for equal paints; never 0 */
	int id;
	bool loose; /* a shader may move it out of its footprint */
} LimnShape;

typedef struct LimnCell {
	LimnRect mask;  /* holds the shape and a border of empty pixels, unless the screen cuts it */
	LimnRect drawn; /* the pixels of the screen that its line can reach */
	float near, far;
	float width_px; /* the line's greatest */
	const LimnShape *shape;
	int host; /* the index of the cell that it is drawn in: its own, unless it joined another */
} LimnCell;

typedef struct LimnCells {
	LIMN_ARRAY(LimnCell) all;
	LIMN_ARRAY(int) last_in_tile;
} LimnCells;

/* How far past the line's width the search looks, at most. */
enum { LIMN_SEARCH_MARGIN_PX = 26 };

/* Gives each shape whose line reaches the screen a cell. Neighbours that look alike and would
 * merge anyway share one. view: needs projection, size_px and px_per_unit.
 * Returns false if memory runs out. */
bool limn_cells_find(LimnCells *cells, const LimnShape *shapes, int shape_count,
                     const LimnViewRecord *view, bool orthogonal);
void limn_cells_destroy(LimnCells *cells);

/* The line's width for a part of the shape at `depth`. composite.gdshader has the same rule. */
float limn_paint_width_px(const LimnPaint *paint, const LimnViewRecord *view, float depth);

/* Plans one view's screen outlines: where each is masked, searched and drawn. */
#pragma once

#include "core/atlas.h"
#include "core/cells.h"
#include "core/map.h"
#include "core/sort.h"
#include "core/tiles.h"

typedef struct LimnPlannedCell {
	const LimnCell *cell;
	LimnCellRecord record;
	int chunk_counts[LIMN_PASS_COUNT];
} LimnPlannedCell;

/* Lives as long as its view, so that the atlas keeps its size and a frame allocates nothing. */
typedef struct LimnPlan {
	int overhang_px;                  /* how far past the screen the masks reach */
	int buffer_rows[LIMN_PASS_COUNT]; /* how many each search pass fills */

	LimnCells cells;
	LIMN_ARRAY(LimnPlannedCell) planned; /* nearest first */
	LimnSortRoom sort_room;
	LimnAtlas atlas;
	LimnTiles tiles;
	LimnMap paints; /* and gradients: from key to record */
} LimnPlan;

/* Appends the view's cells, paints, tables and tiles, and completes `view`, which arrives with its
 * projection, size, raster, time and tone set. It has no tiles if no line
 * reaches the screen. Where the masks would fill more than a screen and a half, and 4 megapixels,
 * it lowers the view's size. Returns false, with no tiles, if the records or memory are full. */
bool limn_plan_record(LimnPlan *plan, LimnRecords *records, LimnViewRecord *view,
                      const LimnShape *shapes, int shape_count, bool orthogonal);
void limn_plan_destroy(LimnPlan *plan);

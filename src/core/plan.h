/* Plans one view's screen outlines: where each is masked, searched and drawn. */
#pragma once

#include "core/atlas.h"
#include "core/cells.h"
#include "core/map.h"
#include "core/pieces.h"
#include "core/sort.h"
#include "core/tiles.h"

/* The mask holds two atlases, one below the other: of the cells that any proxy draws in, which take
 * a viewport, and of those that only pieces do. */
enum { LIMN_ATLAS_PROXIES, LIMN_ATLAS_PIECES, LIMN_ATLAS_COUNT };

typedef struct LimnPlannedCell {
	const LimnCell *cell;
	LimnCellRecord record;
	int chunk_counts[LIMN_PASS_COUNT];
} LimnPlannedCell;

/* Lives as long as its view, so that the mask keeps its size and a frame allocates nothing. */
typedef struct LimnPlan {
	int overhang_px;                  /* how far past the screen the masks reach */
	int proxy_cells_at;               /* a table of the cells in the proxies' atlas */
	int buffer_rows[LIMN_PASS_COUNT]; /* how many each search pass fills */

	LimnCells cells;
	LIMN_ARRAY(LimnPlannedCell) planned; /* nearest first */
	LimnSortRoom sort_room;
	LimnAtlas atlases[LIMN_ATLAS_COUNT];
	LimnPieceBatches batches;
	LimnTiles tiles;
	LimnMap paints; /* and gradients: from key to record */
} LimnPlan;

/* Appends the view's cells, paints, tables, pieces and tiles, and completes `view`, which arrives
 * with its projection, size, raster, time and tone set. It has no tiles if no line reaches the
 * screen. Where the masks would fill more than a screen and a half, and 4 megapixels, it lowers the
 * view's size. Returns false, with no tiles, if the records or memory are full. */
bool limn_plan_record(LimnPlan *plan, LimnRecords *records, LimnViewRecord *view,
                      const LimnShape *shapes, int shape_count, const LimnPieces *pieces,
                      bool orthogonal);
void limn_plan_destroy(LimnPlan *plan);

static inline int limn_plan_proxy_cell_count(const LimnPlan *plan) {
	return plan->atlases[LIMN_ATLAS_PROXIES].items.count;
}

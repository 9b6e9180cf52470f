/* Lists, for each tile of the screen, the cells whose lines may reach it. */
#pragma once

#include "core/records.h"
#include "core/rect.h"

typedef struct LimnLayer {
	LimnRect drawn; /* within the screen, and not empty */
	int cell_at;
} LimnLayer;

typedef struct LimnTiles {
	LIMN_ARRAY(LimnLayer) layers; /* filled by the caller, in the order that the lists keep */
	LIMN_ARRAY(int) tile_ends, tile_layers;
	LIMN_ARRAY(LimnTileRecord) records;
} LimnTiles;

/* Appends the lists and the tiles, and sets view->tiles_at, tile_count and tile_px.
 * Returns false if the records or memory are full. */
bool limn_tiles_record(LimnTiles *tiles, LimnRecords *records, LimnViewRecord *view);
void limn_tiles_destroy(LimnTiles *tiles);

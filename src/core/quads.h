/* Covers the cells' lines with quads that do not overlap, each with the list of cells it touches.
 */
#pragma once

#include "core/records.h"
#include "core/rect.h"

typedef struct LimnLayer {
	LimnRect drawn; /* within the screen, and not empty */
	int cell_at;
} LimnLayer;

typedef struct LimnQuads {
	LIMN_ARRAY(LimnLayer) layers; /* filled by the caller, in the order that the lists keep */
	LIMN_ARRAY(int) tile_ends, tile_layers;
	LIMN_ARRAY(LimnQuadRecord) quads;
} LimnQuads;

/* Appends the lists and the quads, and sets view->quads_at and quad_count.
 * Returns false if the records or memory are full. */
bool limn_quads_record(LimnQuads *quads, LimnRecords *records, LimnViewRecord *view);
void limn_quads_destroy(LimnQuads *quads);

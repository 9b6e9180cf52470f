#include "core/pieces.h"

/* NULL for a shape without one. */
static const LimnCellRecord *cell_of(const LimnPiece *piece, const LimnRecords *records,
                                     const LimnViewRecord *view) {
	const float *table = limn_records_at(records, (int)view->shapes_at);
	int at = (float)piece->shape < view->shape_count ? (int)table[piece->shape] : 0;
	return at ? limn_records_at(records, at) : NULL;
}

static bool reaches(const LimnPiece *piece, const LimnCellRecord *cell, LimnVec2 view_px) {
	LimnVec2i corner = limn_unpair(cell->corner), size = limn_unpair(cell->size);
	return piece->high.x * view_px.x >= (float)corner.x &&
	       piece->high.y * view_px.y >= (float)corner.y &&
	       piece->low.x * view_px.x <= (float)(corner.x + size.x) &&
	       piece->low.y * view_px.y <= (float)(corner.y + size.y);
}

/* Returns the index of the batch that it was counted in, or -1 if memory runs out. */
static int count_in_batch(LimnPieceBatches *batches, const void *geometry) {
	intptr_t number = (intptr_t)limn_map_get(&batches->by_geometry, (uintptr_t)geometry);
	if (!number) {
		number = batches->all.count + 1;
		if (!LIMN_PUSH(batches->all, (LimnPieceBatch){.geometry = geometry}) ||
		    !limn_map_put(&batches->by_geometry, (uintptr_t)geometry, (void *)number))
			return -1;
	}
	batches->all.items[number - 1].count++;
	return (int)number - 1;
}

/* The row that gives the dot product of `weights` and a transformed point, plus `offset`. */
static LimnVec4 row_of(const LimnTransform *transform, LimnVec3 weights, float offset) {
	LimnVec3 sum = limn_transform_weighted_rows(transform, weights);
	return (LimnVec4){sum.x, sum.y, sum.z, limn_dot(transform->origin, weights) + offset};
}

/* The view's projection, scaled to the mask and moved to the cell. */
static LimnPieceRecord record_of(const LimnPiece *piece, const LimnCellRecord *cell,
                                 const LimnViewRecord *view, bool orthogonal) {
	LimnVec2i mask_px = limn_unpair(view->mask_px);
	LimnVec2i from = limn_unpair(cell->corner), to = limn_unpair(cell->atlas_corner);
	LimnVec2 scale = {view->size_px.x / (float)mask_px.x, view->size_px.y / (float)mask_px.y};
	LimnVec2 shift = {
	    (view->size_px.x + (float)(2 * (to.x - from.x) - mask_px.x)) / (float)mask_px.x,
	    (view->size_px.y + (float)(2 * (to.y - from.y) - mask_px.y)) / (float)mask_px.y};
	LimnVec4 lens = view->projection;
	LimnVec2 by_depth = orthogonal ? (LimnVec2){0, 0} : shift;
	LimnVec3 x = {lens.x * scale.x, 0, lens.z * scale.x - by_depth.x};
	LimnVec3 y = {0, -lens.y * scale.y, -lens.w * scale.y - by_depth.y};
	return (LimnPieceRecord){.x = row_of(&piece->view_from_mesh, x, shift.x - by_depth.x),
	                         .y = row_of(&piece->view_from_mesh, y, shift.y - by_depth.y),
	                         .depth = row_of(&piece->view_from_mesh, (LimnVec3){0, 0, -1}, 0),
	                         .atlas_corner = cell->atlas_corner,
	                         .size = cell->size,
	                         .bones_at = (float)piece->bones_at};
}

bool limn_pieces_record(LimnPieceBatches *batches, LimnRecords *records, const LimnViewRecord *view,
                        const LimnPieces *all, bool orthogonal) {
	const LimnPiece *pieces = all->items;
	const int count = all->count;
	batches->all.count = 0;
	limn_map_clear(&batches->by_geometry);
	if (!LIMN_RESIZE(batches->of_piece, count))
		return false;
	int *of_piece = batches->of_piece.items;
	for (int i = 0; i < count; i++) {
		const LimnCellRecord *cell = cell_of(&pieces[i], records, view);
		of_piece[i] = -1;
		if (cell && reaches(&pieces[i], cell, view->size_px) &&
		    (of_piece[i] = count_in_batch(batches, pieces[i].geometry)) < 0)
			return false;
	}
	LIMN_EACH(batch, batches->all) {
		batch->first_at = limn_records_add(records, NULL, batch->count * sizeof(LimnPieceRecord));
		if (!batch->first_at)
			return false;
		batch->count = 0;
	}
	for (int i = 0; i < count; i++) {
		if (of_piece[i] < 0)
			continue;
		LimnPieceBatch *batch = &batches->all.items[of_piece[i]];
		((LimnPieceRecord *)limn_records_at(records, batch->first_at))[batch->count++] =
		    record_of(&pieces[i], cell_of(&pieces[i], records, view), view, orthogonal);
	}
	return true;
}

void limn_piece_batches_destroy(LimnPieceBatches *batches) {
	LIMN_FREE(batches->all);
	limn_map_destroy(&batches->by_geometry);
	LIMN_FREE(batches->of_piece);
}

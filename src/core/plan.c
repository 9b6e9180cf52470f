#include "core/plan.h"

enum {
	LEAST_MASK_BUDGET_PX = 1 << 22,
	CHUNKS_PER_ROW = (1 << LIMN_BUFFER_SHIFT) / LIMN_CHUNK,
	MAX_CHUNKS = LIMN_MAX_BUFFER_ROWS * CHUNKS_PER_ROW,
	MAX_STRIDE = 16,
	MAX_OVERHANG_PX =
	    LIMN_PAIR_GREATEST - LIMN_MAX_VIEW_PX - MAX_STRIDE, /* for a cell to fit pairs */
};

_Static_assert(MAX_OVERHANG_PX + MAX_STRIDE <= -LIMN_PAIR_LEAST, "and so on the other side");

_Static_assert(LIMN_SEARCH_MARGIN_PX >= MAX_STRIDE * 3 / 2 + 2, "the mask must hold the search");

/* Between nodes a straight edge is exact, and a curved one errs by about stride^2 / (8 width).
 * Where three far parts of a shape compete, as at the tip of a slit between two lines, a pixel can
 * miss the nearest, and err by up to half the stride. */
static int stride_for(const LimnCell *cell, float blur_radius, float dash_period, bool crowded) {
	if (cell->features & LIMN_FEATURE_DISC)
		return blur_radius < 8 ? 1 : blur_radius < 16 ? 2 : 4;
	float width_px = limn_max(cell->out_px, cell->in_px);
	if (cell->features & LIMN_FEATURE_DASHES) /* their phase must not wrap between two nodes */
		width_px = limn_min(width_px, dash_period / 3);
	int stride = width_px < 3 ? 1 : width_px < 12 ? 2 : 4;
	while (crowded && stride < MAX_STRIDE && (float)(4 * stride * stride) <= width_px)
		stride *= 2;
	return stride;
}

/* Far enough that an inked pixel's nodes, and the middle one of its block, find an edge. */
static int reach_for(float line_px, int stride) {
	float between_nodes = 0.75F * (float)limn_maxi(2 * stride, LIMN_LEAST_BLOCK_PX);
	return (int)ceilf(limn_max(line_px, 1) + 0.5F + between_nodes);
}

static int chunks_for(int64_t texels) {
	return (int)((texels + LIMN_CHUNK - 1) / LIMN_CHUNK);
}

/* All but the places in the atlas, the buffers and the records. */
static void size_cell(LimnPlannedCell *planned, const LimnViewRecord *view, bool orthogonal,
                      bool crowded) {
	const LimnCell *cell = planned->cell;
	const LimnPaint *paint = cell->shape->paint;
	bool blur = cell->features & LIMN_FEATURE_DISC, dashes = cell->features & LIMN_FEATURE_DASHES;
	float unit_px = limn_paint_unit_px(paint, view, orthogonal ? 1 : (cell->near + cell->far) / 2);
	float width_px = limn_paint_length_px(paint->thickness, unit_px, view);
	float dash_period = dashes ? limn_max(2 * paint->dash_length * unit_px, 4) : 0;
	int stride = stride_for(cell, width_px, dash_period, crowded);

	/* Nodes keep to one grid on the screen, so a line holds still while its cell changes. */
	LimnRect span = limn_rect_grown(cell->drawn, 1);
	if (blur) { /* its rows count pixels beside the screen too */
		span.x0 = limn_mini(span.x0, cell->mask.x0);
		span.x1 = limn_maxi(span.x1, cell->mask.x1);
	}
	LimnVec2i first = {span.x0 & -stride, span.y0 & -stride};
	LimnVec2i nodes = {(span.x1 - first.x) / stride + 2, (span.y1 - first.y) / stride + 2};
	LimnVec2i size = limn_rect_size(cell->mask);
	int words_wide = (size.x + 31) / 32;
	planned->record = (LimnCellRecord){
	    .first_node = limn_pair(first.x, first.y),
	    .node_count = limn_pair(nodes.x, nodes.y),
	    .stride_features = limn_pair(stride, cell->features),
	    .corner = limn_pair(cell->mask.x0, cell->mask.y0),
	    .size = limn_pair(size.x, size.y),
	    .reach = limn_pair(reach_for(cell->out_px, stride), reach_for(cell->in_px, stride)),
	    .blur_radius = blur ? width_px : 0,
	    .dash_period = dash_period,
	    .dash_offset = limn_paint_length_px(paint->gap, unit_px, view) + width_px / 2,
	    .dash_anchor_x = limn_clamp(cell->shape->dash_anchor_x * view->size_px.x, -1e4F, 1e5F),
	};
	/* search_dashes.gdshaderinc keeps its stations after the rows. */
	int64_t stations = dashes ? (int64_t)(size.x / LIMN_STATION_SPACING + 1) * (size.y + 1) +
	                                (int64_t)(size.y / LIMN_STATION_SPACING + 1) * (size.x + 1)
	                          : 0;
	planned->chunk_counts[LIMN_PASS_WORDS] =
	    chunks_for(LIMN_EXTENT_WORDS + (int64_t)words_wide * size.y);
	planned->chunk_counts[LIMN_PASS_ROWS] = chunks_for((int64_t)nodes.x * size.y + stations);
	planned->chunk_counts[LIMN_PASS_FIELD] = chunks_for((int64_t)nodes.x * nodes.y);
}

static int atlas_of(const LimnCell *cell) {
	return cell->features & LIMN_FEATURE_PROXIES ? LIMN_ATLAS_PROXIES : LIMN_ATLAS_PIECES;
}

typedef enum Fit { FIT, TOO_LARGE, NO_MEMORY } Fit;

static Fit fit_cells(LimnPlan *plan, const LimnViewRecord *view, bool orthogonal,
                     double mask_budget_px) {
	double mask_px = 0, drawn_px = 0;
	plan->planned.count = 0;
	for (int i = 0; i < plan->cells.all.count; i++) {
		const LimnCell *cell = &plan->cells.all.items[i];
		if (cell->host != i)
			continue;
		if (cell->overhang_px > MAX_OVERHANG_PX)
			return TOO_LARGE;
		mask_px += (double)limn_rect_area(cell->mask);
		drawn_px += (double)limn_rect_area(cell->drawn);
		/* Lines blend in this order, which must not change when a shape becomes loose. */
		float depth = cell->shape->stray > 0 ? cell->shape->footprint.low.z : cell->near;
		if (!LIMN_PUSH(plan->planned,
		               (LimnPlannedCell){.cell = cell, .record.nearest_depth = depth}))
			return NO_MEMORY;
	}
	if (mask_px > mask_budget_px)
		return TOO_LARGE;
	if (!limn_sort(&plan->sort_room, plan->planned.items, plan->planned.count,
	               sizeof(LimnPlannedCell), offsetof(LimnPlannedCell, record.nearest_depth)))
		return NO_MEMORY;

	int64_t chunks[LIMN_PASS_COUNT] = {0};
	LimnAtlas *proxies = &plan->atlases[LIMN_ATLAS_PROXIES],
	          *pieces = &plan->atlases[LIMN_ATLAS_PIECES];
	proxies->items.count = pieces->items.count = 0;
	for (int i = 0; i < plan->planned.count; i++) {
		LimnPlannedCell *planned = &plan->planned.items[i];
		size_cell(planned, view, orthogonal, drawn_px > 2 * mask_budget_px);
		if (!LIMN_PUSH(plan->atlases[atlas_of(planned->cell)].items,
		               (LimnAtlasItem){.size = limn_rect_size(planned->cell->mask)}))
			return NO_MEMORY;
		for (int pass = 0; pass < LIMN_PASS_COUNT; pass++)
			if ((chunks[pass] += planned->chunk_counts[pass]) > MAX_CHUNKS)
				return TOO_LARGE;
	}
	float nearest = INFINITY;
	for (int i = plan->planned.count - 1; i >= 0; i--) {
		LimnPlannedCell *planned = &plan->planned.items[i];
		planned->record.nearest_depth = nearest = limn_min(planned->cell->near, nearest);
	}
	return limn_atlas_pack(proxies) && limn_atlas_pack(pieces) ? FIT : TOO_LARGE;
}

static bool lower_resolution(LimnViewRecord *view) {
	LimnVec2 size = {floorf(view->size_px.x * 0.75F), floorf(view->size_px.y * 0.75F)};
	view->px_per_unit *= size.y / view->size_px.y;
	view->size_px = size;
	return size.x >= 1 && size.y >= 1;
}

/* Returns the record that `key` has on this frame, or 0 if there is no room for it. */
static int record_once(LimnPlan *plan, LimnRecords *records, uint64_t key, const void *bytes,
                       size_t size) {
	intptr_t at = (intptr_t)limn_map_get(&plan->paints, key);
	if (at)
		return (int)at;
	at = limn_records_add(records, bytes, size);
	return limn_map_put(&plan->paints, key, (void *)at) ? (int)at : 0;
}

static int record_paint(LimnPlan *plan, LimnRecords *records, const LimnShape *shape) {
	int at = record_once(plan, records, shape->paint_key, shape->paint, sizeof(LimnPaint));
	if (!at || !shape->gradient)
		return at;
	int gradient_at = record_once(plan, records, (uintptr_t)shape->gradient, shape->gradient,
	                              sizeof(LimnGradient));
	((LimnPaint *)limn_records_at(records, at))->gradient_at = (float)gradient_at;
	return gradient_at ? at : 0;
}

/* Also lists the cells as the tiles' layers. */
static bool record_cells(LimnPlan *plan, LimnRecords *records) {
	int chunks[LIMN_PASS_COUNT] = {0}, placed[LIMN_ATLAS_COUNT] = {0};
	limn_map_clear(&plan->paints);
	if (!LIMN_RESIZE(plan->tiles.layers, plan->planned.count))
		return false;
	plan->overhang_px = 0;
	for (int i = 0; i < plan->planned.count; i++) {
		LimnPlannedCell *planned = &plan->planned.items[i];
		const LimnCell *cell = planned->cell;
		LimnCellRecord *record = &planned->record;
		int atlas = atlas_of(cell);
		LimnVec2i corner = plan->atlases[atlas].items.items[placed[atlas]++].corner;
		corner.y += atlas == LIMN_ATLAS_PIECES ? plan->atlases[LIMN_ATLAS_PROXIES].size.y : 0;
		record->atlas_corner = limn_pair(corner.x, corner.y);
		record->words_at = (float)(chunks[LIMN_PASS_WORDS] * LIMN_CHUNK + LIMN_EXTENT_WORDS);
		record->rows_at = (float)(chunks[LIMN_PASS_ROWS] * LIMN_CHUNK);
		record->field_at = (float)(chunks[LIMN_PASS_FIELD] * LIMN_CHUNK);
		record->paint_at = (float)record_paint(plan, records, cell->shape);
		for (int pass = 0; pass < LIMN_PASS_COUNT; pass++)
			chunks[pass] += planned->chunk_counts[pass];

		int cell_at = limn_records_add(records, record, sizeof *record);
		if (!cell_at || record->paint_at == 0)
			return false;
		plan->tiles.layers.items[i] = (LimnLayer){cell->drawn, cell_at};
		plan->overhang_px = limn_maxi(plan->overhang_px, cell->overhang_px);
	}
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++)
		plan->buffer_rows[pass] = (chunks[pass] + CHUNKS_PER_ROW - 1) / CHUNKS_PER_ROW;
	return true;
}

static bool record_chunk_tables(const LimnPlan *plan, LimnRecords *records, LimnViewRecord *view) {
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++) {
		int at = limn_records_add(records, NULL,
		                          (size_t)plan->buffer_rows[pass] * CHUNKS_PER_ROW * sizeof(float));
		if (!at)
			return false;
		view->chunks_at[pass] = (float)at;
		float *entry = limn_records_at(records, at);
		for (int i = 0; i < plan->planned.count; i++)
			for (int chunk = 0; chunk < plan->planned.items[i].chunk_counts[pass]; chunk++)
				*entry++ = (float)plan->tiles.layers.items[i].cell_at;
	}
	return true;
}

static bool record_shape_table(const LimnPlan *plan, LimnRecords *records, LimnViewRecord *view) {
	int count = 0;
	LIMN_EACH(cell, plan->cells.all)
		count = limn_maxi(count, cell->shape->id + 1);
	int at = limn_records_add(records, NULL, (size_t)count * sizeof(float));
	if (!at)
		return false;
	float *table = limn_records_at(records, at);
	for (int i = 0; i < plan->planned.count; i++)
		table[plan->planned.items[i].cell->shape->id] = (float)plan->tiles.layers.items[i].cell_at;
	LIMN_EACH(cell, plan->cells.all)
		table[cell->shape->id] = table[plan->cells.all.items[cell->host].shape->id];
	view->shapes_at = (float)at;
	view->shape_count = (float)count;
	return true;
}

static bool record_proxy_table(LimnPlan *plan, LimnRecords *records) {
	plan->proxy_cells_at =
	    limn_records_add(records, NULL, (size_t)limn_plan_proxy_cell_count(plan) * sizeof(float));
	float *entry = limn_records_at(records, plan->proxy_cells_at);
	for (int i = 0; plan->proxy_cells_at && i < plan->planned.count; i++)
		if (atlas_of(plan->planned.items[i].cell) == LIMN_ATLAS_PROXIES)
			*entry++ = (float)plan->tiles.layers.items[i].cell_at;
	return plan->proxy_cells_at;
}

bool limn_plan_record(LimnPlan *plan, LimnRecords *records, LimnViewRecord *view,
                      const LimnShape *shapes, int shape_count, const LimnPieces *pieces,
                      bool orthogonal) {
	double mask_budget_px = fmax(LEAST_MASK_BUDGET_PX, 1.5 * view->size_px.x * view->size_px.y);
	for (Fit fit = TOO_LARGE; fit != FIT;) {
		if (!limn_cells_find(&plan->cells, shapes, shape_count, view, orthogonal))
			return false;
		if (!plan->cells.all.count)
			return true;
		fit = fit_cells(plan, view, orthogonal, mask_budget_px);
		if (fit == NO_MEMORY || (fit == TOO_LARGE && !lower_resolution(view)))
			return false;
	}
	LimnVec2i upper = plan->atlases[LIMN_ATLAS_PROXIES].size,
	          lower = plan->atlases[LIMN_ATLAS_PIECES].size;
	view->mask_px = limn_pair(limn_maxi(upper.x, lower.x), upper.y + lower.y);
	return record_cells(plan, records) && record_proxy_table(plan, records) &&
	       record_chunk_tables(plan, records, view) && record_shape_table(plan, records, view) &&
	       limn_pieces_record(&plan->batches, records, view, pieces, orthogonal) &&
	       limn_tiles_record(&plan->tiles, records, view);
}

void limn_plan_destroy(LimnPlan *plan) {
	limn_cells_destroy(&plan->cells);
	LIMN_FREE(plan->planned);
	LIMN_FREE(plan->sort_room);
	for (int atlas = 0; atlas < LIMN_ATLAS_COUNT; atlas++)
		limn_atlas_destroy(&plan->atlases[atlas]);
	limn_piece_batches_destroy(&plan->batches);
	limn_tiles_destroy(&plan->tiles);
	limn_map_destroy(&plan->paints);
}

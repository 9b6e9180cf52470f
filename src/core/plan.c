#include "core/plan.h"

enum {
	LEAST_MASK_BUDGET_PX = 1 << 22,
	MAX_CHUNKS = (LIMN_MAX_BUFFER_ROWS << LIMN_BUFFER_SHIFT) / LIMN_CHUNK,
	MAX_STRIDE = 16,
};

_Static_assert(LIMN_SEARCH_MARGIN_PX >= MAX_STRIDE * 3 / 2 + 2, "the mask must hold the search");

/* Between nodes a straight edge is exact, and a curved one errs by about stride^2 / (8 width).
 * Where three far parts of a shape compete, the error is at most a fifth of the stride. */
static int stride_for(float width_px, bool blur, bool crowded) {
	int stride = blur ? (width_px < 12   ? 1
	                     : width_px < 28 ? 2
	                                     : 4)
	                  : (width_px < 3    ? 1
	                     : width_px < 12 ? 2
	                                     : 4);
	while (crowded && !blur && stride < MAX_STRIDE && (float)(4 * stride * stride) <= width_px)
		stride *= 2;
	return stride;
}

static int chunks_for(int wide, int high) {
	return (int)(((int64_t)wide * high + LIMN_CHUNK - 1) / LIMN_CHUNK);
}

/* All but the places in the atlas, the buffers and the records. */
static void size_cell(LimnPlannedCell *planned, const LimnViewRecord *view, bool orthogonal,
                      bool crowded) {
	const LimnCell *cell = planned->cell;
	const LimnPaint *paint = cell->shape->paint;
	bool blur = paint->profile == LIMN_PROFILE_BLUR;
	float middle = orthogonal ? 1 : (cell->near + cell->far) / 2;
	float blur_radius = blur ? limn_paint_width_px(paint, view, middle) : 0;
	int stride = stride_for(blur ? blur_radius : cell->width_px, blur, crowded);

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
	float between_nodes = 1.5F * (float)stride;
	planned->record = (LimnCellRecord){
	    .rect = limn_rect_record(cell->mask),
	    .words_wide = (float)words_wide,
	    .first_node = {(float)first.x, (float)first.y},
	    .node_count = {(float)nodes.x, (float)nodes.y},
	    .stride = (float)stride,
	    .reach_out = ceilf(cell->width_px + 0.5F + between_nodes),
	    .reach_in = ceilf(1.5F + between_nodes),
	    .blur_radius = blur_radius,
	    .nearest_depth = cell->near,
	};
	planned->chunk_counts[LIMN_PASS_WORDS] = chunks_for(words_wide, size.y);
	planned->chunk_counts[LIMN_PASS_ROWS] = chunks_for(nodes.x, size.y);
	planned->chunk_counts[LIMN_PASS_FIELD] = chunks_for(nodes.x, nodes.y);
}

static int nearer_first(const void *a, const void *b) {
	const LimnCell *first = ((const LimnPlannedCell *)a)->cell;
	const LimnCell *second = ((const LimnPlannedCell *)b)->cell;
	if (first->near != second->near)
		return first->near < second->near ? -1 : 1;
	return first->shape->id - second->shape->id;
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
		mask_px += (double)limn_rect_area(cell->mask);
		drawn_px += (double)limn_rect_area(cell->drawn);
		if (!LIMN_PUSH(plan->planned, (LimnPlannedCell){.cell = cell}))
			return NO_MEMORY;
	}
	if (mask_px > mask_budget_px)
		return TOO_LARGE;
	if (!LIMN_RESIZE(plan->atlas.items, plan->planned.count))
		return NO_MEMORY;
	qsort(plan->planned.items, (size_t)plan->planned.count, sizeof(LimnPlannedCell), nearer_first);

	int64_t chunks[LIMN_PASS_COUNT] = {0};
	for (int i = 0; i < plan->planned.count; i++) {
		LimnPlannedCell *planned = &plan->planned.items[i];
		size_cell(planned, view, orthogonal, drawn_px > 2 * mask_budget_px);
		plan->atlas.items.items[i].size = limn_rect_size(planned->cell->mask);
		for (int pass = 0; pass < LIMN_PASS_COUNT; pass++)
			if ((chunks[pass] += planned->chunk_counts[pass]) > MAX_CHUNKS)
				return TOO_LARGE;
	}
	return limn_atlas_pack(&plan->atlas) ? FIT : TOO_LARGE;
}

static bool lower_resolution(LimnViewRecord *view) {
	LimnVec2 size = {floorf(view->size_px.x * 0.75F), floorf(view->size_px.y * 0.75F)};
	view->px_per_unit *= size.y / view->size_px.y;
	view->size_px = size;
	return size.x >= 1 && size.y >= 1;
}

static int record_paint(LimnPlan *plan, LimnRecords *records, const LimnShape *shape) {
	intptr_t at = (intptr_t)limn_map_get(&plan->paints, shape->paint_key);
	if (at)
		return (int)at;
	at = limn_records_add(records, shape->paint, sizeof(LimnPaint));
	// NOLINTNEXTLINE(performance-no-int-to-ptr): the map's value is only ever this number.
	return limn_map_put(&plan->paints, shape->paint_key, (void *)at) ? (int)at : 0;
}

/* Also lists the cells as the quads' layers. */
static bool record_cells(LimnPlan *plan, LimnRecords *records, LimnViewRecord *view) {
	limn_map_clear(&plan->paints);
	if (!LIMN_RESIZE(plan->quads.layers, plan->planned.count))
		return false;
	plan->nearest_depth = INFINITY;
	plan->overhang_px = 0;
	for (int i = 0; i < plan->planned.count; i++) {
		LimnPlannedCell *planned = &plan->planned.items[i];
		const LimnCell *cell = planned->cell;
		LimnCellRecord *record = &planned->record;
		LimnVec2i corner = plan->atlas.items.items[i].corner;
		record->atlas_corner = (LimnVec2){(float)corner.x, (float)corner.y};
		record->words_at = view->chunk_counts[LIMN_PASS_WORDS] * LIMN_CHUNK;
		record->rows_at = view->chunk_counts[LIMN_PASS_ROWS] * LIMN_CHUNK;
		record->field_at = view->chunk_counts[LIMN_PASS_FIELD] * LIMN_CHUNK;
		record->paint_at = (float)record_paint(plan, records, cell->shape);
		for (int pass = 0; pass < LIMN_PASS_COUNT; pass++)
			view->chunk_counts[pass] += (float)planned->chunk_counts[pass];

		int cell_at = limn_records_add(records, record, sizeof *record);
		if (!cell_at || record->paint_at == 0)
			return false;
		plan->quads.layers.items[i] = (LimnLayer){cell->drawn, cell_at};
		plan->nearest_depth = limn_min((cell->near + cell->far) / 2, plan->nearest_depth);
		plan->overhang_px = limn_maxi(plan->overhang_px, (int)record->reach_out);
	}
	return true;
}

static bool record_chunk_tables(const LimnPlan *plan, LimnRecords *records, LimnViewRecord *view) {
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++) {
		int at = limn_records_add(records, NULL, (size_t)view->chunk_counts[pass] * sizeof(float));
		if (!at)
			return false;
		view->chunks_at[pass] = (float)at;
		float *entry = limn_records_at(records, at);
		for (int i = 0; i < plan->planned.count; i++)
			for (int chunk = 0; chunk < plan->planned.items[i].chunk_counts[pass]; chunk++)
				*entry++ = (float)plan->quads.layers.items[i].cell_at;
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
		table[plan->planned.items[i].cell->shape->id] = (float)plan->quads.layers.items[i].cell_at;
	LIMN_EACH(cell, plan->cells.all)
		table[cell->shape->id] = table[plan->cells.all.items[cell->host].shape->id];
	view->shapes_at = (float)at;
	view->shape_count = (float)count;
	return true;
}

bool limn_plan_record(LimnPlan *plan, LimnRecords *records, LimnViewRecord *view,
                      const LimnShape *shapes, int shape_count, bool orthogonal) {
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
	view->atlas_px = (LimnVec2){(float)plan->atlas.size.x, (float)plan->atlas.size.y};
	return record_cells(plan, records, view) && record_chunk_tables(plan, records, view) &&
	       record_shape_table(plan, records, view) &&
	       limn_quads_record(&plan->quads, records, view);
}

void limn_plan_destroy(LimnPlan *plan) {
	limn_cells_destroy(&plan->cells);
	LIMN_FREE(plan->planned);
	limn_atlas_destroy(&plan->atlas);
	limn_quads_destroy(&plan->quads);
	limn_map_destroy(&plan->paints);
}

#include "core/cells.h"

#include <string.h>

enum { JOIN_TILE_SHIFT = 6 };

float limn_paint_unit_px(const LimnPaint *paint, const LimnViewRecord *view, float depth) {
	if (paint->world_units == 0)
		return view->px_per_unit;
	float unit_px = view->projection.y * view->size_px.y / 2 / depth;
	if (paint->thickness == 0)
		return unit_px;
	return limn_clamp(paint->thickness * unit_px, paint->least_width * view->px_per_unit,
	                  paint->greatest_width * view->px_per_unit) /
	       paint->thickness;
}

static int features_of(const LimnShape *shape) {
	const LimnPaint *paint = shape->paint;
	bool disc = paint->profile == LIMN_PROFILE_BLUR && paint->gap == 0 && paint->dash_length == 0;
	return shape->features | (disc ? LIMN_FEATURE_DISC : 0) |
	       (shape->gradient ? LIMN_FEATURE_GRADIENT : 0) |
	       (limn_paint_fills(paint) ? LIMN_FEATURE_FILL : 0) |
	       (paint->dash_length > 0 ? LIMN_FEATURE_DASHES : 0) |
	       (paint->group > 0 || paint->merge_any_surface > 0 ? LIMN_FEATURE_MERGES : 0) |
	       (paint->pulse_amount > 0 || paint->fade_length > 0 ? LIMN_FEATURE_PRESENCE : 0);
}

/* Far enough out to be off any screen, and near enough for an int. */
static int to_pixel(float share, float size_px) {
	return (int)floorf(limn_clamp(share * size_px, -1e6F, 1e6F));
}

/* Away from the axis, a step in depth moves a point over the screen too. */
static float stray_px(const LimnShape *shape, const LimnViewRecord *view, bool orthogonal) {
	LimnBox box = shape->footprint;
	LimnVec2 size = view->size_px;
	LimnVec4 lens = view->projection;
	float focal_px = limn_max(lens.x * size.x, lens.y * size.y) / 2,
	      depth = box.low.z - shape->stray;
	if (depth <= view->near)
		return INFINITY;
	if (orthogonal)
		return shape->stray * focal_px;
	LimnVec3 ray = {(limn_max(0.5F - box.low.x, box.high.x - 0.5F) + fabsf(lens.z) / 2) * size.x,
	                (limn_max(0.5F - box.low.y, box.high.y - 0.5F) + fabsf(lens.w) / 2) * size.y,
	                focal_px};
	return shape->stray * limn_length(ray) / depth;
}

/* loose_share: the part of the screen's area that a loose shape may spend on its doubt. */
static LimnCell cell_of(const LimnShape *shape, const LimnViewRecord *view, bool orthogonal,
                        float loose_share) {
	LimnBox box = shape->footprint;
	LimnVec2 size = view->size_px;
	LimnRect screen = {0, 0, (int)size.x, (int)size.y};
	LimnRect mask = {to_pixel(box.low.x, size.x) - 1, to_pixel(box.low.y, size.y) - 1,
	                 to_pixel(box.high.x, size.x) + 2, to_pixel(box.high.y, size.y) + 2};
	if (shape->stray > 0) {
		float extent = (float)limn_maxi(mask.x1 - mask.x0, mask.y1 - mask.y0);
		float affordable = loose_share >= 1 ? size.x + size.y
		                                    : (sqrtf(loose_share * size.x * size.y) - extent) / 2;
		mask = limn_rect_grown(mask, (int)limn_min(stray_px(shape, view, orthogonal) + 1,
		                                           limn_max(affordable, extent / 4)));
		box.low.z = limn_max(box.low.z - (box.high.z - box.low.z), view->near);
	}
	const LimnPaint *paint = shape->paint;
	LimnCell cell = {
	    .near = box.low.z, .far = box.high.z, .features = features_of(shape), .shape = shape};
	if (paint->fade_length > 0 && cell.near >= paint->fade_begin + paint->fade_length)
		return cell;
	float unit_px = limn_paint_unit_px(paint, view, orthogonal ? 1 : cell.near);
	float gap_px = limn_paint_length_px(paint->gap, unit_px, view);
	cell.out_px = limn_max(gap_px + limn_paint_length_px(paint->thickness, unit_px, view), 0);
	cell.in_px = limn_max(-gap_px, 0);
	/* The mask goes on past the screen, so that the border is no edge. Dashes need more of the
	 * loop. */
	cell.overhang_px = (int)ceilf(limn_max(cell.out_px, cell.in_px)) + LIMN_SEARCH_MARGIN_PX;
	if (cell.features & LIMN_FEATURE_DASHES)
		cell.overhang_px += screen.y1 / 4;
	cell.mask = limn_rect_clipped(mask, limn_rect_grown(screen, cell.overhang_px));
	cell.drawn = limn_rect_clipped(limn_rect_grown(mask, (int)ceilf(cell.out_px) + 1), screen);
	return cell;
}

static int host_of(LimnCell *cells, int index) {
	while (cells[index].host != index)
		index = cells[index].host = cells[cells[index].host].host;
	return index;
}

static void try_to_join(LimnCell *cells, int first, int second) {
	LimnCell *host = &cells[host_of(cells, first)], *guest = &cells[host_of(cells, second)];
	const LimnPaint *paint = host->shape->paint;
	if (host == guest || host->shape->paint_key != guest->shape->paint_key)
		return;
	float near = limn_min(host->near, guest->near), far = limn_max(host->far, guest->far);
	LimnRect drawn = limn_rect_union(host->drawn, guest->drawn);
	/* A blur, a gap and dashes are measured from the whole group, so they share at any cost. */
	bool worth_it =
	    host->features & (LIMN_FEATURE_DISC | LIMN_FEATURE_DASHES) || paint->gap != 0 ||
	    limn_rect_area(drawn) <= limn_rect_area(host->drawn) + limn_rect_area(guest->drawn);
	if (far - near >= paint->merge_depth_range || !worth_it)
		return;
	host->mask = limn_rect_union(host->mask, guest->mask);
	host->drawn = drawn;
	host->near = near;
	host->far = far;
	host->out_px = limn_max(host->out_px, guest->out_px);
	host->in_px = limn_max(host->in_px, guest->in_px);
	host->overhang_px = limn_maxi(host->overhang_px, guest->overhang_px);
	host->features |= guest->features;
	guest->host = host->host;
}

/* Each member is offered to the last one seen in each of its tiles, which keeps this linear. */
static bool join_neighbours(LimnCells *cells, const LimnViewRecord *view) {
	LimnRect grid = limn_rect_tiles((LimnRect){0, 0, (int)view->size_px.x, (int)view->size_px.y},
	                                JOIN_TILE_SHIFT);
	if (!LIMN_RESIZE(cells->last_in_tile, limn_rect_area(grid)))
		return false;
	memset(cells->last_in_tile.items, -1, (size_t)cells->last_in_tile.count * sizeof(int));
	for (int i = 0; i < cells->all.count; i++) {
		if (cells->all.items[i].shape->paint->group == 0)
			continue;
		LimnRect tiles = limn_rect_tiles(cells->all.items[i].drawn, JOIN_TILE_SHIFT);
		for (int y = tiles.y0; y < tiles.y1; y++) {
			for (int x = tiles.x0; x < tiles.x1; x++) {
				int *last = &cells->last_in_tile.items[y * grid.x1 + x];
				if (*last >= 0)
					try_to_join(cells->all.items, *last, i);
				*last = i;
			}
		}
	}
	for (int i = 0; i < cells->all.count; i++)
		cells->all.items[i].host = host_of(cells->all.items, i);
	return true;
}

bool limn_cells_find(LimnCells *cells, const LimnShape *shapes, int shape_count,
                     const LimnViewRecord *view, bool orthogonal) {
	int loose_count = 0;
	for (int i = 0; i < shape_count; i++)
		loose_count += shapes[i].stray > 0;
	float loose_share = 1.0F / (float)limn_maxi(loose_count, 1);

	bool any_group = false;
	cells->all.count = 0;
	for (int i = 0; i < shape_count; i++) {
		LimnCell cell = cell_of(&shapes[i], view, orthogonal, loose_share);
		cell.host = cells->all.count;
		if (limn_rect_is_empty(cell.drawn))
			continue;
		if (!LIMN_PUSH(cells->all, cell))
			return false;
		any_group |= shapes[i].paint->group != 0;
	}
	return !any_group || join_neighbours(cells, view);
}

void limn_cells_destroy(LimnCells *cells) {
	LIMN_FREE(cells->all);
	LIMN_FREE(cells->last_in_tile);
}

#include "core/quads.h"

#include <string.h>

enum { FINEST_TILE_SHIFT = 5, MAX_ENTRIES = 1 << 19 };

/* Tiles grow where wide lines on a crowd would make the lists very long. */
static int choose_tile_shift(const LimnQuads *quads, int64_t *out_entries) {
	for (int shift = FINEST_TILE_SHIFT;; shift++) {
		*out_entries = 0;
		LIMN_EACH(layer, quads->layers)
			*out_entries += limn_rect_area(limn_rect_tiles(layer->drawn, shift));
		if (*out_entries <= MAX_ENTRIES || *out_entries == quads->layers.count)
			return shift;
	}
}

/* Leaves tile t's layers in tile_layers, from tile_ends[t] to tile_ends[t + 1]. */
static void bin_layers(LimnQuads *quads, int tiles_wide, int shift) {
	int *ends = quads->tile_ends.items;
	memset(ends, 0, (size_t)quads->tile_ends.count * sizeof(int));
	for (int filling = 0; filling < 2; filling++) {
		for (int i = 0; i < quads->layers.count; i++) {
			LimnRect tiles = limn_rect_tiles(quads->layers.items[i].drawn, shift);
			for (int y = tiles.y0; y < tiles.y1; y++) {
				for (int tile = y * tiles_wide + tiles.x0; tile < y * tiles_wide + tiles.x1;
				     tile++) {
					if (filling)
						quads->tile_layers.items[ends[tile + 1]++] = i;
					else
						ends[tile + 2]++;
				}
			}
		}
		for (int tile = 1; !filling && tile < quads->tile_ends.count; tile++)
			ends[tile] += ends[tile - 1];
	}
}

static bool add_quad(LimnQuads *quads, LimnRecords *records, LimnRect tiles_px, const int *list,
                     int count) {
	int list_at = limn_records_add(records, NULL, (size_t)count * sizeof(float));
	if (!list_at)
		return false;
	float *entries = limn_records_at(records, list_at);
	LimnRect used = limn_rect_clipped(quads->layers.items[list[0]].drawn, tiles_px);
	for (int i = 0; i < count; i++) {
		const LimnLayer *layer = &quads->layers.items[list[i]];
		entries[i] = (float)layer->cell_at;
		used = limn_rect_union(used, limn_rect_clipped(layer->drawn, tiles_px));
	}
	return LIMN_PUSH(quads->quads, (LimnQuadRecord){.rect = limn_rect_record(used),
	                                                .list_start = (float)(list_at * 4),
	                                                .list_count = (float)count});
}

bool limn_quads_record(LimnQuads *quads, LimnRecords *records, LimnViewRecord *view) {
	int64_t entries;
	int shift = choose_tile_shift(quads, &entries);
	LimnRect grid =
	    limn_rect_tiles((LimnRect){0, 0, (int)view->size_px.x, (int)view->size_px.y}, shift);
	if (!LIMN_RESIZE(quads->tile_ends, limn_rect_area(grid) + 2) ||
	    !LIMN_RESIZE(quads->tile_layers, entries + 1))
		return false;
	bin_layers(quads, grid.x1, shift);

	/* Tiles side by side that have the same list become one quad. */
	quads->quads.count = 0;
	const int *layers = quads->tile_layers.items;
	for (int y = 0; y < grid.y1; y++) {
		const int *ends = quads->tile_ends.items + (ptrdiff_t)y * grid.x1;
		for (int x = 0, next = 1; x < grid.x1; x = next++) {
			int count = ends[x + 1] - ends[x];
			while (next < grid.x1 && ends[next + 1] - ends[next] == count &&
			       !memcmp(layers + ends[x], layers + ends[next], (size_t)count * sizeof(int)))
				next++;
			LimnRect tiles_px = {x << shift, y << shift, next << shift, (y + 1) << shift};
			if (count && !add_quad(quads, records, tiles_px, layers + ends[x], count))
				return false;
		}
	}
	int quads_at = limn_records_add(records, quads->quads.items,
	                                (size_t)quads->quads.count * sizeof(LimnQuadRecord));
	view->quads_at = (float)quads_at;
	view->quad_count = quads_at ? (float)quads->quads.count : 0;
	return quads_at > 0;
}

void limn_quads_destroy(LimnQuads *quads) {
	LIMN_FREE(quads->layers);
	LIMN_FREE(quads->tile_ends);
	LIMN_FREE(quads->tile_layers);
	LIMN_FREE(quads->quads);
}

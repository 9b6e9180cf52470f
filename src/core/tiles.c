#include "core/tiles.h"

#include <string.h>

enum { FINEST_TILE_SHIFT = 5, MAX_ENTRIES = 1 << 19 };

/* Tiles grow where wide lines on a crowd would make the lists very long. */
static int choose_tile_shift(const LimnTiles *tiles, int64_t *out_entries) {
	for (int shift = FINEST_TILE_SHIFT;; shift++) {
		*out_entries = 0;
		LIMN_EACH(layer, tiles->layers)
			*out_entries += limn_rect_area(limn_rect_tiles(layer->drawn, shift));
		if (*out_entries <= MAX_ENTRIES || *out_entries == tiles->layers.count)
			return shift;
	}
}

/* Leaves tile t's layers in tile_layers, from tile_ends[t] to tile_ends[t + 1]. */
static void bin_layers(LimnTiles *tiles, int tiles_wide, int shift) {
	int *ends = tiles->tile_ends.items;
	memset(ends, 0, (size_t)tiles->tile_ends.count * sizeof(int));
	for (int filling = 0; filling < 2; filling++) {
		for (int i = 0; i < tiles->layers.count; i++) {
			LimnRect span = limn_rect_tiles(tiles->layers.items[i].drawn, shift);
			for (int y = span.y0; y < span.y1; y++) {
				for (int tile = y * tiles_wide + span.x0; tile < y * tiles_wide + span.x1; tile++) {
					if (filling)
						tiles->tile_layers.items[ends[tile + 1]++] = i;
					else
						ends[tile + 2]++;
				}
			}
		}
		for (int tile = 1; !filling && tile < tiles->tile_ends.count; tile++)
			ends[tile] += ends[tile - 1];
	}
}

/* Returns the list's first entry, or 0 if the records are full. */
static int record_list(const LimnTiles *tiles, LimnRecords *records, const int *list, int count) {
	int at = limn_records_add(records, NULL, (size_t)count * sizeof(float));
	float *entries = limn_records_at(records, at);
	for (int i = 0; at && i < count; i++)
		entries[i] = (float)tiles->layers.items[list[i]].cell_at;
	return at * 4;
}

bool limn_tiles_record(LimnTiles *tiles, LimnRecords *records, LimnViewRecord *view) {
	int64_t entries;
	int shift = choose_tile_shift(tiles, &entries);
	LimnRect grid =
	    limn_rect_tiles((LimnRect){0, 0, (int)view->size_px.x, (int)view->size_px.y}, shift);
	if (!LIMN_RESIZE(tiles->tile_ends, limn_rect_area(grid) + 2) ||
	    !LIMN_RESIZE(tiles->tile_layers, entries + 1))
		return false;
	bin_layers(tiles, grid.x1, shift);

	tiles->records.count = 0;
	const int *ends = tiles->tile_ends.items, *last_list = NULL;
	int last_count = 0, list_start = 0;
	for (int tile = 0; tile < grid.x1 * grid.y1; tile++) {
		const int *list = tiles->tile_layers.items + ends[tile];
		int count = ends[tile + 1] - ends[tile];
		if (!count)
			continue;
		if (count != last_count || memcmp(list, last_list, (size_t)count * sizeof(int)) != 0)
			list_start = record_list(tiles, records, list, count);
		last_list = list;
		last_count = count;
		LimnVec2i corner = {tile % grid.x1 << shift, tile / grid.x1 << shift};
		if (!list_start ||
		    !LIMN_PUSH(tiles->records, (LimnTileRecord){{(float)corner.x, (float)corner.y},
		                                                (float)list_start,
		                                                (float)count}))
			return false;
	}
	view->tile_px = (float)(1 << shift);
	int tiles_at = limn_records_add(records, tiles->records.items,
	                                (size_t)tiles->records.count * sizeof(LimnTileRecord));
	view->tiles_at = (float)tiles_at;
	view->tile_count = tiles_at ? (float)tiles->records.count : 0;
	return tiles_at > 0;
}

void limn_tiles_destroy(LimnTiles *tiles) {
	LIMN_FREE(tiles->layers);
	LIMN_FREE(tiles->tile_ends);
	LIMN_FREE(tiles->tile_layers);
	LIMN_FREE(tiles->records);
}

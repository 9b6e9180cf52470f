#include "core/atlas.h"

#include "core/capacity.h"

#include <string.h>

/* A counting sort, tallest first. */
static bool sort_by_height(LimnAtlas *atlas, int tallest) {
	if (!LIMN_RESIZE(atlas->by_height, atlas->items.count) ||
	    !LIMN_RESIZE(atlas->height_starts, tallest + 1))
		return false;
	int *starts = atlas->height_starts.items;
	memset(starts, 0, (size_t)(tallest + 1) * sizeof(int));
	LIMN_EACH(item, atlas->items)
		starts[item->size.y - 1]++;
	for (int height = tallest - 1; height > 0; height--)
		starts[height - 1] += starts[height];
	for (int i = 0; i < atlas->items.count; i++)
		atlas->by_height.items[starts[atlas->items.items[i].size.y]++] = i;
	return true;
}

/* Returns the height used. An item that fits under the one before it goes there, which fills the
 * space beside one tall item among small ones. */
static int shelve(LimnAtlas *atlas, int width) {
	int shelf_top = 0, shelf_bottom = 0, column_left = 0, column_right = 0, column_bottom = 0;
	LIMN_EACH(index, atlas->by_height) {
		LimnAtlasItem *item = &atlas->items.items[*index];
		if (column_bottom + item->size.y > shelf_bottom || column_left + item->size.x > width) {
			column_left = column_right;
			if (column_left + item->size.x > width || shelf_top + item->size.y > shelf_bottom) {
				shelf_top = shelf_bottom;
				shelf_bottom += item->size.y;
				column_left = column_right = 0;
			}
			column_bottom = shelf_top;
		}
		item->corner = (LimnVec2i){column_left, column_bottom};
		column_bottom += item->size.y;
		column_right = limn_maxi(column_right, column_left + item->size.x);
	}
	return shelf_bottom;
}

static int with_room(int side) {
	return limn_mini((side + limn_mini(side / 8, 128) + 31) / 32 * 32, LIMN_MAX_ATLAS_PX);
}

bool limn_atlas_pack(LimnAtlas *atlas) {
	LimnVec2i largest = {1, 1};
	double area = 0;
	LIMN_EACH(item, atlas->items) {
		largest =
		    (LimnVec2i){limn_maxi(largest.x, item->size.x), limn_maxi(largest.y, item->size.y)};
		area += (double)item->size.x * item->size.y;
	}
	if (limn_maxi(largest.x, largest.y) > LIMN_MAX_ATLAS_PX || !sort_by_height(atlas, largest.y))
		return false;

	bool roomy = (double)atlas->size.x * atlas->size.y > 3 * area + 128 * 128;
	bool shrink = limn_has_been_roomy(roomy, &atlas->roomy_frames);
	if (!shrink && largest.x <= atlas->size.x && shelve(atlas, atlas->size.x) <= atlas->size.y)
		return true;

	/* A side never shrinks to let the other grow, or a turning object would resize it for ever. */
	LimnVec2i least = shrink ? (LimnVec2i){0, 0} : atlas->size;
	int width = limn_maxi(largest.x, atlas->items.count > 1 ? (int)sqrt(area) : 0);
	width = width > least.x ? with_room(width) : least.x;
	int height = shelve(atlas, width);
	if (height > LIMN_MAX_ATLAS_PX)
		return false;
	atlas->size = (LimnVec2i){width, height > least.y ? with_room(height) : least.y};
	atlas->roomy_frames = 0;
	return true;
}

void limn_atlas_destroy(LimnAtlas *atlas) {
	LIMN_FREE(atlas->items);
	LIMN_FREE(atlas->by_height);
	LIMN_FREE(atlas->height_starts);
	*atlas = (LimnAtlas){0};
}

#include "scene/xray_bands.h"

#include "scene/views.h"

typedef struct Entry {
	float depth;
	LimnOutline *outline;
} Entry;

static LIMN_ARRAY(Entry) entries;

void limn_xray_bands_offer(LimnOutline *outline) {
	if (!outline->claimed || !outline->style->xray)
		return;
	uint32_t views;
	limn_views_of_world(outline->viewport, &views);
	LIMN_EACH_VIEW(slot, views) {
		if (!outline->style->hull && !slot->view.stereo)
			continue;
		/* One order serves all views. */
		LimnVec3 place = GD_IS(outline->target, Node3D)
		                     ? gd_Node3D_get_global_position(outline->target)
		                     : (LimnVec3){0};
		float depth = -limn_transform_point(&slot->view.camera.view_from_world, place).z;
		(void)LIMN_PUSH(entries, (Entry){limn_max(depth, 0), outline});
		return;
	}
}

static int nearer_first(const void *a, const void *b) {
	const Entry *first = a, *second = b;
	if (first->depth != second->depth)
		return first->depth < second->depth ? -1 : 1;
	return first->outline->order > second->outline->order ? -1 : 1;
}

void limn_xray_bands_assign(void) {
	if (entries.count)
		qsort(entries.items, (size_t)entries.count, sizeof(Entry), nearer_first);
	for (int i = 0; i < entries.count; i++)
		entries.items[i].outline->xray_band =
		    (entries.count - 1 - i) * LIMN_XRAY_BANDS / entries.count;
	entries.count = 0;
}

void limn_xray_bands_shut_down(void) {
	LIMN_FREE(entries);
}

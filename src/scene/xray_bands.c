#include "scene/xray_bands.h"

#include "core/bands.h"
#include "scene/views.h"

typedef struct Entry {
	float depth;
	LimnOutline *outline;
	LimnBox world_box;
	uint32_t views;
} Entry;

static LIMN_ARRAY(Entry) entries;
static LimnBandGrid grids[LIMN_MAX_VIEWS];

void limn_xray_bands_offer(LimnOutline *outline, LimnBox world_box, uint32_t views) {
	LIMN_EACH_VIEW(slot, views) { /* one order serves all views */
		float depth =
		    -limn_transform_point(&slot->view.camera.view_from_world, limn_box_middle(world_box)).z;
		(void)LIMN_PUSH(entries, (Entry){limn_max(depth, 0), outline, world_box, views});
		return;
	}
}

static int nearer_first(const void *a, const void *b) {
	const Entry *first = a, *second = b;
	if (first->depth != second->depth)
		return first->depth < second->depth ? -1 : 1;
	return first->outline->order > second->outline->order ? -1 : 1;
}

/* Of the shape and its line. */
static LimnBox footprint_of(const Entry *entry, const LimnView *view) {
	const LimnPaint *paint = entry->outline->paint;
	bool in_world = paint->world_units > 0;
	LimnBox footprint =
	    limn_box_footprint(limn_box_grown(entry->world_box, in_world ? paint->thickness : 0),
	                       &view->camera.view_from_world, &view->camera);
	float share = (in_world ? paint->least_width : paint->thickness) / view->unit_height;
	return limn_box_grown(footprint,
	                      share * limn_max(view->camera.lens.x / view->camera.lens.y, 1));
}

void limn_xray_bands_assign(void (*redraw)(LimnOutline *outline)) {
	int count = entries.count, band_count = limn_hull_xray_band_count();
	if (!count)
		return;
	qsort(entries.items, (size_t)count, sizeof(Entry), nearer_first);
	uint32_t views = 0;
	LIMN_EACH(entry, entries)
		views |= entry->views;
	LIMN_EACH_VIEW(slot, views)
		memset(&grids[slot->view.tag], 0, sizeof *grids);

	for (int i = 0; i < count; i++) { /* a redraw offers its outline again, past the count */
		Entry entry = entries.items[i];
		LimnBox footprints[LIMN_MAX_VIEWS];
		uint32_t taken = 0;
		LIMN_EACH_VIEW(slot, entry.views) {
			int tag = slot->view.tag;
			footprints[tag] = footprint_of(&entry, &slot->view);
			taken |= limn_bands_cover(&grids[tag], footprints[tag], 0);
		}
		int band = limn_bands_choose(taken, band_count);
		LIMN_EACH_VIEW(slot, entry.views)
			limn_bands_cover(&grids[slot->view.tag], footprints[slot->view.tag], 1U << band);
		if (LIMN_CHANGED(entry.outline->xray_band, band))
			redraw(entry.outline);
	}
	entries.count = 0;
}

void limn_xray_bands_shut_down(void) {
	LIMN_FREE(entries);
}

#include "scene/xray_bands.h"

#include "core/bands.h"
#include "core/sort.h"
#include "render/stage.h"
#include "scene/views.h"

typedef struct Entry {
	float depth, age;
	LimnOutline *outline;
	LimnBox world_box;
	uint32_t views;
} Entry;

static LIMN_ARRAY(Entry) entries;
static LimnSortRoom sort_room;
static LimnBandGrid grids[LIMN_MAX_VIEWS];

void limn_xray_bands_offer(LimnOutline *outline, LimnBox world_box, uint32_t views) {
	LIMN_EACH_VIEW(slot, views) { /* one order serves all views */
		float depth =
		    -limn_transform_point(&slot->view.camera.view_from_world, limn_box_middle(world_box)).z;
		(void)LIMN_PUSH(entries, (Entry){limn_max(depth, 0), 0, outline, world_box, views});
		return;
	}
}

/* Nearest first, and among equals the last to enter the tree. */
static void sort_entries(void) {
	uint64_t now = limn_stage_serial();
	LIMN_EACH(entry, entries)
		entry->age = (float)(now - entry->outline->order);
	if (limn_sort(&sort_room, entries.items, entries.count, sizeof(Entry), offsetof(Entry, age)))
		limn_sort(&sort_room, entries.items, entries.count, sizeof(Entry), offsetof(Entry, depth));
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
	sort_entries();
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
	LIMN_FREE(sort_room);
}

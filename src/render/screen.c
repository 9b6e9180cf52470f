#include "render/screen.h"

#include "core/capacity.h"
#include "render/proxy.h"
#include "render/stage.h"

/* Long enough that a hover's pauses do not reallocate. */
enum { RELEASE_AFTER_FRAMES = 600 };

static void passes_create(LimnScreen *screen, const LimnView *view) {
	GdRid mask, field;
	if (limn_stage.compatibility) {
		screen->mask = limn_mask_create(view->viewport);
		screen->fragment = limn_fragment_search_create(view->viewport, view->tag);
		limn_fragment_search_set_mask(&screen->fragment, screen->mask.target.texture);
		mask = screen->mask.target.texture;
		field = screen->fragment.passes[LIMN_PASS_FIELD].target.texture;
	} else {
		screen->raster = limn_raster_create(view->tag);
		screen->compute = limn_compute_search_create(view->tag);
		mask = screen->raster.mask;
		field = screen->compute.field;
	}
	screen->composite = limn_composite_create(mask, field);
}

static void draw_and_search(LimnScreen *screen, GdRid proxies) {
	limn_raster_draw(&screen->raster, &screen->plan);
	limn_compute_search_dispatch(&screen->compute, screen->raster.depths, proxies);
	if (limn_plan_proxy_cell_count(&screen->plan))
		limn_raster_import(&screen->raster, &screen->plan, proxies,
		                   screen->compute.buffers[LIMN_PASS_WORDS]);
}

LIMN_CALLBACK(after_proxies) {
	GdObject *buffers = gd_RenderData_get_render_scene_buffers(limn_variant_object(arguments[1]));
	draw_and_search(data, gd_RenderSceneBuffersRD_get_color_layer(buffers, 0, false));
}

/* Without proxies, a viewport still tells on which frames the view is drawn. */
static bool needs_viewport(const LimnScreen *screen, const LimnView *view) {
	return limn_plan_proxy_cell_count(&screen->plan) || view->on_demand;
}

static float passes_run(LimnScreen *screen, const LimnView *view, const LimnViewRecord *record) {
	LimnSearchSizes *sizes = &screen->sizes;
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++) {
		sizes->used[pass] = screen->plan.buffer_rows[pass];
		sizes->capacity[pass] =
		    limn_settled_capacity(sizes->capacity[pass], sizes->used[pass], LIMN_MAX_BUFFER_ROWS,
		                          &screen->roomy_frames[pass]);
	}
	if (limn_stage.compatibility) {
		limn_fragment_search_run(&screen->fragment, *sizes);
	} else {
		limn_raster_resize(&screen->raster, limn_unpair(record->mask_px));
		limn_compute_search_resize(&screen->compute, *sizes);
	}
	limn_composite_run(
	    &screen->composite, view, (int)record->tile_count,
	    limn_sort_place_of_lines(screen->shapes.items, screen->shapes.count, &view->camera),
	    screen->late);
	if (!screen->mask.camera.id && needs_viewport(screen, view)) {
		screen->mask = limn_mask_create(view->viewport);
		limn_mask_follow_with(&screen->mask, after_proxies, screen);
	}
	float lod_bias =
	    screen->mask.camera.id ? limn_mask_run(&screen->mask, view, record, &screen->plan) : 0;
	return limn_plan_proxy_cell_count(&screen->plan) ? lod_bias : 0;
}

static void set_update_mode(LimnScreen *screen, int mode) {
	limn_offscreen_set_update_mode(&screen->mask.target, mode);
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++)
		limn_offscreen_set_update_mode(&screen->fragment.passes[pass].target, mode);
}

static uint64_t inputs_of(const LimnScreen *screen, const LimnView *view) {
	if (limn_stage.masks_changed)
		return limn_stage_serial();
	uint64_t hash = limn_hash(screen->kept.inputs ^ view->cull_mask, &view->camera,
	                          offsetof(LimnCamera, orthogonal));
	for (int atlas = 0; atlas < LIMN_ATLAS_COUNT; atlas++)
		hash = limn_hash(hash, &screen->plan.atlases[atlas].size, sizeof(LimnVec2i));
	return limn_hash(hash, &screen->sizes, sizeof screen->sizes);
}

/* While nothing moves, the mask and the search are kept. Viewports draw them one last time even if
 * the view is not drawn, since it may not have been when they changed. */
static void passes_pace(LimnScreen *screen, const LimnView *view) {
	bool changed = LIMN_CHANGED(screen->inputs, inputs_of(screen, view));
	bool wanted = changed || !screen->settled, in_viewport = needs_viewport(screen, view);
	set_update_mode(screen, !wanted || !in_viewport ? GD_RenderingServer_VIEWPORT_UPDATE_DISABLED
	                        : changed ? GD_RenderingServer_VIEWPORT_UPDATE_WHEN_PARENT_VISIBLE
	                                  : GD_RenderingServer_VIEWPORT_UPDATE_ONCE);
	screen->due = wanted && !in_viewport;
	screen->settled = !changed || !in_viewport;
}

static void passes_rest(LimnScreen *screen) {
	if (screen->idle_frames++ == 0) {
		set_update_mode(screen, GD_RenderingServer_VIEWPORT_UPDATE_DISABLED);
		screen->inputs = 0;
		limn_composite_stop(&screen->composite);
	}
	if (screen->idle_frames > RELEASE_AFTER_FRAMES)
		limn_screen_destroy(screen);
}

static int nearer_first(const void *a, const void *b) {
	float first = ((const LimnShape *)a)->footprint.low.z,
	      second = ((const LimnShape *)b)->footprint.low.z;
	return (first > second) - (first < second);
}

/* Leaves out the further half of the shapes until the rest fit. */
static void plan_what_fits(LimnScreen *screen, LimnViewRecord *record, bool orthogonal) {
	const LimnViewRecord blank = *record;
	const int records_before = limn_stage.records.count;
	while (!limn_plan_record(&screen->plan, &limn_stage.records, record, screen->shapes.items,
	                         screen->shapes.count, &screen->pieces, orthogonal) &&
	       screen->shapes.count) {
		static bool warned;
		if (!limn_memory_ran_out && LIMN_CHANGED(warned, true))
			limn_warn(NULL, "no room for a view's %d screen outlines; the furthest are left out.",
			          screen->shapes.count);
		qsort(screen->shapes.items, (size_t)screen->shapes.count, sizeof(LimnShape), nearer_first);
		screen->shapes.count /= 2;
		*record = blank;
		limn_stage.records.count = records_before;
	}
}

static void plan_unless_kept(LimnScreen *screen, LimnViewRecord *record, bool orthogonal) {
	LimnRecords *records = &limn_stage.records;
	LimnKeptPlan *kept = &screen->kept;
	int own_at = records->count;
	uint64_t inputs = limn_hash((uint64_t)own_at << 1 | orthogonal, record, sizeof *record);
	inputs =
	    limn_hash(inputs, screen->shapes.items, (size_t)screen->shapes.count * sizeof(LimnShape));
	inputs =
	    limn_hash(inputs, screen->pieces.items, (size_t)screen->pieces.count * sizeof(LimnPiece));
	bool changed = LIMN_CHANGED(kept->inputs, inputs);
	if (!changed && kept->records.count &&
	    limn_records_add(records, kept->records.items,
	                     (size_t)kept->records.count * sizeof(LimnVec4))) {
		*record = kept->view;
		return;
	}
	plan_what_fits(screen, record, orthogonal);
	kept->view = *record;
	kept->records.count = 0;
	/* A roomy atlas counts the plans until it may shrink. */
	int count = records->count - own_at;
	const LimnAtlas *atlases = screen->plan.atlases;
	bool roomy =
	    atlases[LIMN_ATLAS_PROXIES].roomy_frames || atlases[LIMN_ATLAS_PIECES].roomy_frames;
	if (!changed && count && !roomy && LIMN_RESIZE(kept->records, count))
		memcpy(kept->records.items, limn_records_at(records, own_at),
		       (size_t)count * sizeof(LimnVec4));
}

/* It shows nothing, but makes every pass run, also for the pieces of outlines that are off. */
static void add_clear_shape(LimnScreen *screen) {
	static const LimnPaint clear = {.thickness = 1};
	LimnShape shape = {.footprint = {{0.5F, 0.5F, 1}, {0.5F, 0.5F, 1}},
	                   .paint = &clear,
	                   .paint_key = 1,
	                   .features = LIMN_FEATURE_PIECES | LIMN_FEATURE_PROXIES};
	LIMN_EACH(other, screen->shapes)
		shape.id = limn_maxi(other->id + 1, shape.id);
	(void)LIMN_PUSH(screen->shapes, shape);
	LIMN_EACH(piece, screen->pieces) {
		if (piece->shape == LIMN_NO_SHAPE) {
			piece->shape = shape.id;
			piece->low = piece->high = (LimnVec2){0.5F, 0.5F};
		}
	}
}

static LimnVec2 mask_range_of(const LimnCamera *camera) {
	return camera->orthogonal ? (LimnVec2){camera->far, camera->near}
	                          : (LimnVec2){1 / camera->far, 1 / camera->near};
}

float limn_screen_draw(LimnScreen *screen, const LimnView *view) {
	LimnViewRecord record = {.projection = view->camera.lens,
	                         .size_px = {(float)view->size_px.x, (float)view->size_px.y},
	                         .mask_range = mask_range_of(&view->camera),
	                         .near = view->camera.near,
	                         .px_per_unit = (float)view->size_px.y / view->unit_height,
	                         .soft = view->soft,
	                         .unit_height = view->unit_height,
	                         .tone = view->tone};
	if (LIMN_CHANGED(screen->prewarm, false))
		add_clear_shape(screen);
	plan_unless_kept(screen, &record, view->camera.orthogonal);
	record.time = limn_stage.animated ? (float)limn_stage.time : 0;
	((LimnViewRecord *)limn_records_at(&limn_stage.records, 0))[view->tag] = record;

	bool created = limn_screen_has_passes(screen);
	if (record.tile_count == 0) {
		if (created)
			passes_rest(screen);
		return 0;
	}
	if (!created)
		passes_create(screen, view);
	screen->idle_frames = 0;
	float lod_bias = passes_run(screen, view, &record);
	passes_pace(screen, view);
	return lod_bias;
}

void limn_screen_submit(LimnScreen *screen) {
	if (LIMN_CHANGED(screen->due, false))
		draw_and_search(screen, GD_NO_RID);
}

void limn_screen_requeue(const LimnScreen *screen) {
	limn_offscreen_requeue(&screen->mask.target);
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++)
		limn_offscreen_requeue(&screen->fragment.passes[pass].target);
}

void limn_screen_destroy(LimnScreen *screen) {
	limn_composite_destroy(&screen->composite);
	limn_mask_destroy(&screen->mask);
	limn_raster_destroy(&screen->raster);
	limn_compute_search_destroy(&screen->compute);
	limn_fragment_search_destroy(&screen->fragment);
	limn_plan_destroy(&screen->plan);
	LIMN_FREE(screen->kept.records);
	LIMN_FREE(screen->shapes);
	LIMN_FREE(screen->pieces);
	*screen = (LimnScreen){0};
}

void limn_screen_shut_down(void) {
	limn_composite_shut_down();
	limn_fragment_search_shut_down();
	limn_compute_search_shut_down();
	limn_raster_shut_down();
}

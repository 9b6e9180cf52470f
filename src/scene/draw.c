#include "scene/draw.h"

#include "render/gradient.h"
#include "render/stage.h"
#include "scene/refresh.h"
#include "scene/views.h"
#include "scene/xray_bands.h"

static uint32_t views_of_cameras(const LimnOutline *outline, uint32_t views) {
	if (!limn_outline_has_lists(outline) || !outline->cameras.count)
		return views;
	uint32_t listed = 0;
	LIMN_EACH_VIEW(slot, views)
		LIMN_EACH(camera, outline->cameras)
			listed |= (uint32_t)(*camera == slot->camera) << slot->view.tag;
	return listed;
}

/* Each view shows the highest of the target's outlines that it may see. */
static uint32_t views_won(const LimnOutline *outline, uint32_t views) {
	for (const LimnOutline *above = outline->higher; views && above; above = above->higher)
		views &= ~views_of_cameras(above, views);
	return views_of_cameras(outline, views);
}

static bool paints_anything(const LimnPaint *paint) {
	return (paint->thickness > 0 && paint->color.a + paint->hidden_color.a > 0) ||
	       limn_paint_fills(paint);
}

/* At full strength it is the style's own, which a crowd shares in the processor's cache. */
static void update_paint(LimnOutline *outline) {
	outline->paint = &outline->style->paint;
	if (outline->strength < 1) {
		outline->faded = limn_paint_faded(*outline->paint, outline->strength);
		outline->paint = &outline->faded;
	}
	outline->paint_key = limn_hash(0, outline->paint, sizeof(LimnPaint));
}

static void set_hull_pen(LimnPen *pen, const LimnOutline *outline, uint32_t views) {
	LimnHullNeeds needs = outline->needs;
	LIMN_EACH_VIEW(slot, views)
		needs.temporal |= slot->view.temporal;
	pen->mode = limn_hull_mode(outline->style, outline->paint, outline->xray_band, needs);
	pen->paint = outline->paint;
	pen->style = outline->style;
	pen->values_owner = (uintptr_t)outline->paint;
	/* Where the first line on a pixel keeps it, which that is must not depend on addresses. */
	if (pen->mode.slot >= 0 && (pen->mode.translucent || pen->mode.xray))
		pen->order = (int)(limn_hash(0, pen->paint, offsetof(LimnPaint, group)) % LIMN_PEN_ORDERS);
}

/* The footprint's own middle sways as the camera goes round a shape, and dashes would follow it. */
static float dash_anchor_x(LimnBox world_box, LimnBox footprint, const LimnCamera *camera) {
	LimnVec3 middle = limn_box_middle(world_box);
	LimnBox point = limn_box_footprint((LimnBox){middle, middle}, &camera->view_from_world, camera);
	return limn_box_is_empty(point) ? limn_box_middle(footprint).x : point.low.x;
}

static void add_shapes(const LimnOutline *outline, const LimnPartsJob *job) {
	uint64_t gradient_serial;
	const LimnGradient *gradient =
	    limn_gradient_of(limn_object(outline->style->gradient), &gradient_serial);
	uint64_t paint_key =
	    gradient_serial ? limn_hash(outline->paint_key, &gradient_serial, sizeof gradient_serial)
	                    : outline->paint_key;
	LIMN_EACH_VIEW(slot, job->mask_views) {
		const LimnBox *footprint = &job->footprints[slot->view.tag];
		float anchor_x = outline->paint->dash_length > 0
		                     ? dash_anchor_x(job->world_box, *footprint, &slot->view.camera)
		                     : 0;
		int late = job->late_views >> slot->view.tag & 1 ? LIMN_FEATURE_LATE : 0;
		if (!limn_box_is_empty(*footprint))
			(void)LIMN_PUSH(slot->screen.shapes, (LimnShape){.footprint = *footprint,
			                                                 .paint = outline->paint,
			                                                 .gradient = gradient,
			                                                 .paint_key = paint_key,
			                                                 .dash_anchor_x = anchor_x,
			                                                 .id = outline->shape,
			                                                 .stray = job->stray,
			                                                 .features = job->drawn_by | late});
	}
}

void limn_outline_draw(LimnOutline *outline, float mask_lod_bias, bool prewarm, bool again) {
	uint32_t world_views = 0, views = 0;
	GdRid scenario =
	    outline->target ? limn_views_of_world(outline->viewport, &world_views) : GD_NO_RID;
	if (outline->target && LIMN_CHANGED(outline->restyled, false))
		update_paint(outline);
	const LimnPaint *paint = outline->paint;
	if (outline->claimed && paints_anything(paint))
		views = views_won(outline, world_views);
	bool unseen = !views && prewarm && world_views;
	if (!views && !unseen) {
		limn_parts_destroy(&outline->parts);
		outline->parts_stale = true;
		return;
	}
	if (LIMN_CHANGED(outline->parts_stale, false))
		limn_parts_collect(&outline->parts, outline->target, &outline->excluded, false);
	limn_stage.animated |=
	    paint->pulse_amount > 0 || (paint->dash_rate != 0 && !outline->style->hull);

	/* A mask serves one eye, so a stereo view gets the hull. */
	uint32_t wanted = unseen ? world_views : views, hull_views = outline->style->hull ? wanted : 0;
	LIMN_EACH_VIEW(slot, wanted) {
		hull_views |= (uint32_t)slot->view.stereo << slot->view.tag;
		slot->screen.prewarm |= prewarm && !(hull_views >> slot->view.tag & 1);
	}
	LimnPen mask_pen = {.shape = unseen ? LIMN_NO_SHAPE : outline->shape,
	                    .lod_bias = mask_lod_bias,
	                    .unseen = unseen};
	LimnPen hull_pen = {.hull = true,
	                    .lod_bias = 1,
	                    .unseen = unseen,
	                    .scenario = scenario,
	                    .views = views & hull_views};
	LimnPartsJob job; /* its footprints are too large to clear for each outline */
	static LimnFilter no_filters[LIMN_FILTER_COUNT];
	job.filters = limn_outline_has_lists(outline) ? outline->filters : no_filters;
	job.mask_views = wanted & ~hull_views;
	job.mask_pen = job.mask_views ? &mask_pen : NULL;
	job.hull_pen = hull_views ? &hull_pen : NULL;
	job.prewarm = prewarm;
	job.paints_inside = paint->gap < 0 || limn_paint_fills(paint);
	job.wants_world_box = paint->dash_length > 0 || (hull_views && outline->style->xray);
	/* A hull's passes depend on all its parts' materials, which are known once they are read. */
	do {
		if (hull_views)
			set_hull_pen(&hull_pen, outline, hull_views);
		limn_parts_draw(&outline->parts, &job);
	} while (LIMN_CHANGED(outline->needs, job.needs));

	if (hull_pen.mode.xray && hull_pen.mode.merging != LIMN_MERGE_MEMBERS)
		limn_xray_bands_offer(outline, job.world_box, hull_pen.views);
	if (job.mask_views && !again && !unseen)
		add_shapes(outline, &job);
	if (job.all_shown && limn_outline_has_lists(outline))
		limn_outline_report_stale_filters(outline);
}

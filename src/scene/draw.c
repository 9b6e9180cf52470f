#include "scene/draw.h"

#include "scene/claims.h"
#include "scene/views.h"

static bool has_id(const LimnIds *ids, GdId id) {
	LIMN_EACH(each, *ids)
		if (*each == id)
			return true;
	return false;
}

static uint32_t views_of_cameras(const LimnOutline *outline, uint32_t views) {
	if (outline->cameras.count)
		LIMN_EACH_VIEW(slot, views)
			if (!has_id(&outline->cameras, slot->camera))
				views &= ~(1U << slot->view.tag);
	return views;
}

/* Each view shows the highest of the target's outlines that it may see. */
static uint32_t views_won(const LimnOutline *outline, uint32_t views) {
	for (const LimnOutline *above = limn_claims_top(outline->claimed); views && above != outline;
	     above = above->lower)
		views &= ~views_of_cameras(above, views);
	return views_of_cameras(outline, views);
}

static bool belongs_elsewhere(void *data, GdObject *node) {
	const LimnOutline *outline = data;
	GdId id = limn_id(node);
	return has_id(&outline->excluded, id) || (id != outline->claimed && limn_claims_top(id));
}

/* Floats hold whole numbers to 2^24, and ids further apart than that are told apart by a hash. */
static float group_of(const LimnStyle *style) {
	const int64_t half = 1 << 23;
	if (!style->merge_group)
		return 0;
	if (style->merge_id >= 0 && style->merge_id < half)
		return (float)(style->merge_id + 1);
	return (float)(half + 1 +
	               (int64_t)(limn_hash(0, &style->merge_id, sizeof(int64_t)) % (half - 1)));
}

static void restyle(LimnOutline *outline) {
	const LimnStyle *style = &outline->style;
	LimnColor color = limn_style_color(style, false, outline->strength);
	LimnColor hidden_color = limn_style_color(style, true, outline->strength);
	outline->paint =
	    (LimnPaint){.color = color,
	                .hidden_color = hidden_color,
	                .thickness = style->thickness,
	                .world_units = style->world_units,
	                .profile = (float)style->profile,
	                .group = group_of(style),
	                .merge_depth_range = style->merge_depth_range,
	                .merge_any_surface = style->merge_group && style->merge_any_surface};
	outline->paint_key = limn_hash(0, &outline->paint, sizeof outline->paint);
	outline->hull_values = (LimnHullValues){
	    .color = color,
	    .hidden_color = hidden_color,
	    .line = {style->thickness, style->world_units, style->merge_depth_range, style->radial},
	    .radial_origin = style->radial_origin};
	outline->restyled = false;
}

static void draw_parts(LimnOutline *outline, LimnPartsJob *job, GdRid scenario, uint32_t hull_views,
                       float mask_lod_bias) {
	LimnPen mask_pen = {.shape = outline->shape, .lod_bias = mask_lod_bias}, hull_pen;
	if (hull_views) {
		/* A faded outline has values of its own; the rest share those of their style. */
		LimnOutlineStyle *style = outline->style_resource;
		GdObject *owner = outline->strength < 1 ? outline->instance.object
		                  : style               ? style->instance.object
		                                        : NULL;
		hull_pen = (LimnPen){
		    .hull = true,
		    .lod_bias = 1,
		    .scenario = scenario,
		    .mode = limn_hull_mode(&outline->style, outline->strength, outline->see_through),
		    .values = outline->hull_values,
		    .values_owner = (uintptr_t)owner,
		    .views = hull_views};
	}
	job->mask_pen = job->mask_views ? &mask_pen : NULL;
	job->hull_pen = hull_views ? &hull_pen : NULL;
	limn_parts_draw(&outline->parts, job);
	job->mask_pen = job->hull_pen = NULL;
}

void limn_outline_draw(LimnOutline *outline, float mask_lod_bias) {
	uint32_t views = 0;
	GdRid scenario = outline->claimed ? limn_views_of_world(outline->target, &views) : GD_NO_RID;
	if (outline->restyled)
		restyle(outline);
	const LimnPaint *paint = &outline->paint;
	bool shows = paint->thickness > 0 && (paint->color.a > 0 || paint->hidden_color.a > 0);
	views = shows && views ? views_won(outline, views) : 0;
	if (!views) {
		limn_parts_destroy(&outline->parts);
		outline->parts_stale = true;
		return;
	}
	if (LIMN_CHANGED(outline->parts_stale, false))
		limn_parts_collect(&outline->parts, outline->target, belongs_elsewhere, outline);

	/* A mask serves one eye, so a stereo view gets the hull. */
	uint32_t hull_views = outline->style.hull ? views : 0;
	LIMN_EACH_VIEW(slot, views)
		hull_views |= (uint32_t)slot->view.stereo << slot->view.tag;
	LimnPartsJob job;
	job.filters = outline->filters;
	job.mask_views = views & ~hull_views;
	/* A hull's passes depend on all its parts' materials, which are known once they are read. */
	do
		draw_parts(outline, &job, scenario, hull_views, mask_lod_bias);
	while (LIMN_CHANGED(outline->see_through, job.see_through));

	LIMN_EACH_VIEW(slot, job.mask_views) {
		LimnShape shape = {job.footprints[slot->view.tag], paint, outline->paint_key,
		                   outline->shape, job.loose};
		if (!limn_box_is_empty(shape.footprint))
			(void)LIMN_PUSH(slot->screen.shapes, shape);
	}
	if (job.all_shown)
		limn_outline_report_stale_filters(outline);
}

#include "scene/parts.h"

#include "render/direct.h"
#include "render/footprint.h"
#include "render/stray.h"
#include "scene/claims.h"
#include "scene/hull_sight.h"
#include "scene/views.h"

static void truncate_proxies(LimnProxies *proxies, int count) {
	while (proxies->count > count)
		limn_proxy_destroy(&proxies->items[--proxies->count]);
}

void limn_parts_destroy(LimnParts *parts) {
	LIMN_EACH(part, *parts) {
		truncate_proxies(&part->masks, 0);
		truncate_proxies(&part->hulls, 0);
		LIMN_FREE(part->masks);
		LIMN_FREE(part->hulls);
		limn_source_destroy(&part->source);
	}
	LIMN_FREE(*parts);
}

static void add_part(LimnParts *parts, GdObject *node, const LimnMap *old_parts) {
	LimnPart part = {.source = {.node = limn_id(node), .kind = limn_source_kind(node)}};
	if (part.source.kind == LIMN_SOURCE_NONE)
		return;
	LimnPart *old = limn_map_get(old_parts, part.source.node);
	if (old)
		part = *old;
	if (LIMN_PUSH(*parts, part) && old)
		*old = (LimnPart){0};
}

void limn_parts_collect(LimnParts *parts, GdObject *root, const LimnIds *excluded,
                        bool with_nested) {
	LimnParts old = *parts;
	*parts = (LimnParts){0};
	LimnMap old_by_node = {0}, left_out = {0};
	LIMN_EACH(part, old)
		limn_map_put(&old_by_node, part->source.node, part);
	LIMN_EACH(id, *excluded)
		if (*id)
			limn_map_put(&left_out, *id, id);

	GdObject *world = gd_Viewport_find_world_3d(gd_Node_get_viewport(root));
	LIMN_ARRAY(GdObject *) pending = {0};
	(void)LIMN_PUSH(pending, root);
	while (pending.count) {
		GdObject *node = pending.items[--pending.count];
		GdId id = limn_id(node);
		if (!gd_Node_is_inside_tree(node) || limn_map_get(&left_out, id) ||
		    (!with_nested && node != root && limn_claims_top(id)) ||
		    (GD_IS(node, Viewport) && gd_Viewport_find_world_3d(node) != world))
			continue;
		add_part(parts, node, &old_by_node);
		for (int64_t i = gd_Node_get_child_count(node, true) - 1; i >= 0; i--)
			(void)LIMN_PUSH(pending, gd_Node_get_child(node, i, true));
	}
	LIMN_FREE(pending);
	limn_map_destroy(&left_out);
	limn_map_destroy(&old_by_node);
	limn_parts_destroy(&old);
}

typedef struct Taker {
	LimnPartsJob *job;
	LimnPart *part;
	int masks, hulls; /* how many of the part's proxies are in use so far */
} Taker;

static void draw_with(LimnProxies *proxies, int *used, const LimnDrawable *drawable,
                      const LimnPen *pen) {
	if (*used < proxies->count || LIMN_PUSH(*proxies, (LimnProxy){0}))
		limn_proxy_update(&proxies->items[(*used)++], drawable, pen);
}

static void take_for_mask(Taker *taker, const LimnDrawable *drawable) {
	LimnPartsJob *job = taker->job;
	LimnDirect direct;
	bool as_pieces = limn_direct_begin(&direct, drawable, job->mask_pen->shape, job->prewarm);
	/* A prewarm also covers the proxy that an edit of the mesh would call for. */
	if (!as_pieces || job->prewarm)
		draw_with(&taker->part->masks, &taker->masks, drawable, job->mask_pen);
	if (drawable->idle) /* its proxy is ready for the first burst */
		return;
	float stray = limn_stray_of(drawable, job->prewarm);
	job->drawn_by |= as_pieces ? LIMN_FEATURE_PIECES : LIMN_FEATURE_PROXIES;
	LIMN_EACH_VIEW(slot, job->mask_views) {
		if (!(slot->view.cull_mask & drawable->culling.layers))
			continue;
		LimnTransform view_from_mesh =
		    limn_transform_multiply(&slot->view.camera.view_from_world, &drawable->transform);
		LimnBox own = limn_footprint_of(drawable, &view_from_mesh, &slot->view.camera);
		if (as_pieces && !limn_box_is_empty(own))
			limn_direct_add(&slot->screen.pieces, &direct, &slot->view, &view_from_mesh, &own);
		if (job->paints_inside && !limn_box_is_empty(own) &&
		    limn_sort_after(&slot->screen.late, drawable, &slot->view))
			job->late_views |= 1U << slot->view.tag;
		job->footprints[slot->view.tag] = limn_box_union(job->footprints[slot->view.tag], own);
		job->stray = limn_max(stray > 0 && limn_box_is_empty(own) ? INFINITY : stray, job->stray);
	}
}

static void take(void *data, const LimnDrawable *drawable) {
	Taker *taker = data;
	LimnPartsJob *job = taker->job;

	if (job->hull_pen && !drawable->flat) {
		LimnPen pen = *job->hull_pen;
		pen.mode = limn_hull_mode_of_part(&pen, drawable);
		if (limn_hull_mode_is_sorted(pen.mode)) {
			job->origins = limn_box_with(job->origins, drawable->transform.origin);
			job->needs.spread = limn_hull_spread(job->origins, ++job->origin_count);
		}
		draw_with(&taker->part->hulls, &taker->hulls, drawable, &pen);
		for (int i = 0; i < drawable->surface_count; i++) {
			job->needs.see_through |= drawable->looks[i].see_through || pen.mode.see_through;
			job->needs.user_stencil |= drawable->looks[i].uses_stencil;
		}
	}
	if (job->mask_pen)
		take_for_mask(taker, drawable);
	if (job->wants_world_box)
		job->world_box = limn_box_union(job->world_box,
		                                limn_box_transformed(drawable->box, &drawable->transform));
}

void limn_parts_draw(LimnParts *parts, LimnPartsJob *job) {
	LIMN_EACH_VIEW(slot, job->mask_views)
		job->footprints[slot->view.tag] = LIMN_EMPTY_BOX;
	job->needs = (LimnHullNeeds){0};
	job->world_box = job->origins = LIMN_EMPTY_BOX;
	job->origin_count = 0;
	job->stray = 0;
	job->drawn_by = 0;
	job->late_views = 0;
	job->all_shown = true;
	LIMN_EACH(part, *parts) {
		if (parts->items + parts->count - part > 2)
			limn_part_prefetch(part + 2);
		Taker taker = {.job = job, .part = part};
		GdObject *node = limn_object(part->source.node);
		bool shown = node && gd_Node3D_is_visible_in_tree(node);
		job->all_shown &= shown;
		if (shown)
			limn_source_read(node, &(LimnReading){&part->source, job->filters,
			                                      job->hull_pen != NULL, take, &taker});
		part->source.placement.hidden = !shown;
		truncate_proxies(&part->masks, taker.masks);
		truncate_proxies(&part->hulls, taker.hulls);
	}
}

void limn_part_prefetch(const LimnPart *part) {
	limn_prefetch(part->masks.count ? part->masks.items : part->hulls.items,
	              offsetof(LimnProxy, posed_box));
	limn_source_prefetch(&part->source);
}

/* Reads what the engine culls a node by: its layers, level of detail and visibility range. */
#include "source/readers.h"

#include "render/stage.h"

static bool names_visibility_parent(GdObject *node) {
	GdNodePath path = gd_Node3D_get_visibility_parent(node);
	bool names_one = path.opaque[0] != NULL;
	if (names_one)
		gd_NodePath_destroy(&path);
	return names_one;
}

/* The nearest of a Node3D and its Node3D ancestors that names a visibility parent, or NULL.
 * Sources share ancestors, so those that lead to none are remembered while there is room. */
static GdObject *path_holder_of(GdObject *node, LimnSource *source) {
	if (names_visibility_parent(node))
		return node;
	GdObject *parent = gd_Node_get_parent(node);
	GdObject **known = &limn_scratch.plain_ancestors[(uintptr_t)parent / 16 % LIMN_PLAIN_ANCESTORS];
	if (!parent || *known == parent)
		return NULL;
	GdObject *holder = NULL;
	if (GD_IS(parent, Node3D)) {
		limn_source_visit(source, parent);
		holder = path_holder_of(parent, source);
	}
	if (!holder)
		*known = parent;
	return holder;
}

/* The GeometryInstance3D that stands in for `node` at a distance, or NULL. As in the engine, it
 * stays when its path no longer leads to it. */
static GdObject *visibility_parent_of(GdObject *node, LimnSource *source) {
	GdObject *holder = path_holder_of(node, source);
	if (!holder) {
		source->visibility_parent = 0;
		return NULL;
	}
	GdNodePath path = gd_Node3D_get_visibility_parent(holder);
	GdObject *found = gd_Node_get_node_or_null(holder, &path);
	gd_NodePath_destroy(&path);
	if (found != holder && GD_IS(found, GeometryInstance3D))
		source->visibility_parent = limn_id(found);
	GdObject *parent = limn_object(source->visibility_parent);
	return parent && gd_Node_is_inside_tree(parent) ? parent : NULL;
}

/* The engine measures a range from the middle of the bounds, and a proxy may have only some of the
 * source's surfaces or copies. So it gets bounds around the same middle as `judge` has. */
static void measure_range_from(GdObject *judge, LimnDrawable *drawable) {
	LimnAabb aabb = limn_node_aabb(judge);
	if (judge != drawable->node) {
		LimnTransform world_from_judge = gd_Node3D_get_global_transform_interpolated(judge);
		LimnTransform own_from_world = gd_Transform3D_affine_inverse(&drawable->transform);
		LimnTransform own_from_judge = limn_transform_multiply(&own_from_world, &world_from_judge);
		LimnVec3 middle = limn_transform_point(
		    &own_from_judge, limn_add(aabb.position, limn_scale(aabb.size, 0.5F)));
		LimnAabb own = gd_VisualInstance3D_get_aabb(drawable->node);
		own.position = limn_sub(own.position, middle);
		LimnBox box =
		    limn_box_grown((LimnBox){middle, middle}, limn_box_radius(limn_box_from_aabb(own)));
		aabb = limn_box_to_aabb(box);
	}
	drawable->culling.custom_aabb = aabb;
}

static LimnRangeFade read_own_culling(LimnCulling *out, GdObject *node) {
	*out =
	    (LimnCulling){.layers = (uint32_t)gd_VisualInstance3D_get_layer_mask(node),
	                  .lod_bias = (float)gd_GeometryInstance3D_get_lod_bias(node),
	                  .range_begin = (float)gd_GeometryInstance3D_get_visibility_range_begin(node),
	                  .range_end = (float)gd_GeometryInstance3D_get_visibility_range_end(node)};
	if (out->range_begin == 0 && out->range_end == 0)
		return (LimnRangeFade){0};
	float before = (float)gd_GeometryInstance3D_get_visibility_range_begin_margin(node);
	float after = (float)gd_GeometryInstance3D_get_visibility_range_end_margin(node);
	int64_t mode = gd_GeometryInstance3D_get_visibility_range_fade_mode(node);
	LimnRangeFade fade = {.on = mode == GD_GeometryInstance3D_VISIBILITY_RANGE_FADE_SELF &&
	                            limn_stage_draws_fades(),
	                      .unfaded_from = out->range_begin > 0 ? out->range_begin + before : 0,
	                      .unfaded_to = out->range_end > 0 ? out->range_end - after : INFINITY};
	if (mode == GD_GeometryInstance3D_VISIBILITY_RANGE_FADE_DISABLED) {
		out->range_begin_margin = before;
		out->range_end_margin = after;
	} else { /* a mask cannot fade, so the line stays for as long as any of the shape does */
		out->range_begin = limn_max(out->range_begin - before, 0);
		out->range_end += out->range_end > 0 ? after : 0;
	}
	return fade;
}

/* A node with a visibility parent shows only while that is too close to show. */
void limn_read_culling(LimnDrawable *drawable, LimnSource *source) {
	LimnCulling *culling = &drawable->culling;
	drawable->range_fade = read_own_culling(culling, drawable->node);
	GdObject *judge = culling->range_begin > 0 || culling->range_end > 0 ? drawable->node : NULL;
	GdObject *parent = visibility_parent_of(drawable->node, source);
	LimnCulling above = {0};
	if (parent && gd_Node3D_is_visible_in_tree(parent))
		read_own_culling(&above, parent);
	if (above.range_begin > 0 &&
	    (culling->range_end == 0 || above.range_begin < culling->range_end)) {
		culling->range_end = above.range_begin;
		culling->range_end_margin = above.range_begin_margin;
		judge = parent;
	}
	if (judge)
		measure_range_from(judge, drawable);
}

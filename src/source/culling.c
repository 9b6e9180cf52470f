/* Reads what the engine culls a node by: its layers, level of detail and visibility range. */
#include "source/readers.h"

GdId limn_source_visibility_parent(GdObject *node) {
	for (; node; node = gd_Node3D_get_parent_node_3d(node)) {
		GdNodePath path = gd_Node3D_get_visibility_parent(node);
		GdObject *parent =
		    gd_NodePath_is_empty(&path) ? NULL : gd_Node_get_node_or_null(node, &path);
		gd_NodePath_destroy(&path);
		if (parent && GD_IS(parent, GeometryInstance3D))
			return limn_id(parent);
	}
	return 0;
}

/* The engine measures a range from the middle of the bounds, and a proxy may have only some of the
 * source's surfaces or copies. So it gets bounds around the same middle as `judge` has. */
static void measure_range_from(GdObject *judge, LimnDrawable *drawable) {
	LimnAabb aabb = gd_GeometryInstance3D_get_custom_aabb(judge);
	if (limn_length(aabb.size) == 0)
		aabb = gd_VisualInstance3D_get_aabb(judge);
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

static LimnCulling culling_of(GdObject *node) {
	LimnCulling culling = {
	    .layers = (uint32_t)gd_VisualInstance3D_get_layer_mask(node),
	    .lod_bias = (float)gd_GeometryInstance3D_get_lod_bias(node),
	    .range_begin = (float)gd_GeometryInstance3D_get_visibility_range_begin(node),
	    .range_end = (float)gd_GeometryInstance3D_get_visibility_range_end(node)};
	if (culling.range_begin == 0 && culling.range_end == 0)
		return culling;
	float before = (float)gd_GeometryInstance3D_get_visibility_range_begin_margin(node);
	float after = (float)gd_GeometryInstance3D_get_visibility_range_end_margin(node);
	if (gd_GeometryInstance3D_get_visibility_range_fade_mode(node) ==
	    GD_GeometryInstance3D_VISIBILITY_RANGE_FADE_DISABLED) {
		culling.range_begin_margin = before;
		culling.range_end_margin = after;
	} else { /* a mask cannot fade, so the line stays for as long as any of the shape does */
		culling.range_begin = limn_max(culling.range_begin - before, 0);
		culling.range_end += culling.range_end > 0 ? after : 0;
	}
	return culling;
}

/* A node with a visibility parent shows only while that is too close to show. */
void limn_read_culling(LimnDrawable *drawable, const LimnSource *source) {
	LimnCulling *culling = &drawable->culling;
	*culling = culling_of(drawable->node);
	GdObject *judge = culling->range_begin > 0 || culling->range_end > 0 ? drawable->node : NULL;
	GdObject *parent = limn_object(source->visibility_parent);
	LimnCulling above =
	    parent && gd_Node3D_is_visible_in_tree(parent) ? culling_of(parent) : (LimnCulling){0};
	if (above.range_begin > 0 &&
	    (culling->range_end == 0 || above.range_begin < culling->range_end)) {
		culling->range_end = above.range_begin;
		culling->range_end_margin = above.range_begin_margin;
		judge = parent;
	}
	if (judge)
		measure_range_from(judge, drawable);
}

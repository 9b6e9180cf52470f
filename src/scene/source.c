#include "scene/source_parts.h"

LimnSourceScratch limn_scratch;

LimnSourceKind limn_source_kind(GdObject *node) {
	if (!GD_IS(node, GeometryInstance3D))
		return GD_IS(node, GridMap) ? LIMN_SOURCE_GRID_MAP : LIMN_SOURCE_NONE;
	if (GD_IS(node, MeshInstance3D))
		return GD_IS(node, SoftBody3D) ? LIMN_SOURCE_SOFT_BODY : LIMN_SOURCE_MESH;
	return GD_IS(node, MultiMeshInstance3D) ? LIMN_SOURCE_MULTIMESH
	       : GD_IS(node, CSGShape3D)        ? LIMN_SOURCE_CSG
	       : GD_IS(node, SpriteBase3D)      ? LIMN_SOURCE_SPRITE
	       : GD_IS(node, Label3D)           ? LIMN_SOURCE_LABEL
	       : GD_IS(node, CPUParticles3D)    ? LIMN_SOURCE_CPU_PARTICLES
	       : GD_IS(node, GPUParticles3D)    ? LIMN_SOURCE_GPU_PARTICLES
	                                        : LIMN_SOURCE_NONE;
}

void limn_source_add_looks(GdObject *node, GdObject *mesh) {
	GdObject *override = node ? gd_GeometryInstance3D_get_material_override(node) : NULL;
	for (int64_t i = 0, count = mesh ? gd_Mesh_get_surface_count(mesh) : 0; i < count; i++)
		(void)LIMN_PUSH(limn_scratch.looks,
		                limn_look_of(override ? override : gd_Mesh_surface_get_material(mesh, i)));
}

bool limn_source_looks_are_alike(void) {
	const LimnLook *first = limn_scratch.looks.items;
	LIMN_EACH(look, limn_scratch.looks)
		if (look->recipe != first->recipe || look->material.id != first->material.id ||
		    look->next != first->next)
			return false;
	return true;
}

static void filter_surfaces(const LimnFilter *filter) {
	for (int surface = 0; surface < limn_scratch.looks.count; surface++) {
		bool wanted = false;
		for (int i = 0; i < filter->items.count; i++)
			if (filter->items.items[i].x == surface)
				wanted = filter->found.items[i] = true;
		if (!wanted)
			limn_scratch.looks.items[surface] = (LimnLook){0};
	}
}

/* A billboard may turn any way, and may drop its node's scale. */
static LimnBox turned_any_way(LimnBox box, const LimnTransform *transform) {
	const LimnVec3 *r = transform->rows;
	LimnVec3 scale = {limn_length((LimnVec3){r[0].x, r[1].x, r[2].x}),
	                  limn_length((LimnVec3){r[0].y, r[1].y, r[2].y}),
	                  limn_length((LimnVec3){r[0].z, r[1].z, r[2].z})};
	float radius =
	    limn_box_radius(box) * limn_max(limn_max(scale.x, scale.y), limn_max(scale.z, 1));
	LimnVec3 half = {radius / limn_max(scale.x, 1e-6F), radius / limn_max(scale.y, 1e-6F),
	                 radius / limn_max(scale.z, 1e-6F)};
	return (LimnBox){limn_scale(half, -1), half};
}

/* Particles take one material in place of all their own. */
static void share_first_look(const LimnDrawable *drawable, const LimnReading *reading) {
	if (!limn_source_looks_are_alike() && LIMN_CHANGED(reading->source->warned, true))
		limn_warn(drawable->node, "particles are outlined with all their draw passes and surfaces, "
		                          "each shaped by the material of the first.");
	LimnLook first = {0};
	LIMN_EACH(look, limn_scratch.looks)
		first = first.recipe ? first : *look;
	LIMN_EACH(look, limn_scratch.looks)
		*look = first;
}

/* Makes room for what the scratch looks do. Returns false if they draw nothing. */
static bool hand_over(LimnDrawable drawable, const LimnReading *reading) {
	bool any = false, turns = false;
	float grow = 0;
	LIMN_EACH(look, limn_scratch.looks) {
		any |= look->recipe != NULL;
		turns |= look->turns;
		drawable.loose |= look->loose;
		grow = limn_max(fabsf(look->grow), grow);
	}
	if (!any)
		return false;
	if (drawable.instanced && !drawable.copies.count)
		share_first_look(&drawable, reading);
	drawable.looks = limn_scratch.looks.items;
	drawable.surface_count = limn_scratch.looks.count;
	drawable.box = limn_box_grown(drawable.box, grow);
	if ((turns || grow > 0) && (drawable.instanced || drawable.copies.count))
		drawable.loose = true;
	else if (turns)
		drawable.box = turned_any_way(drawable.box, &drawable.transform);

	/* Users widen the engine's own bounds for just such cases. */
	if (drawable.node && (drawable.loose || turns)) {
		LimnCulling *culling = &drawable.culling;
		LimnAabb custom = gd_GeometryInstance3D_get_custom_aabb(drawable.node);
		culling->extra_margin = (float)gd_GeometryInstance3D_get_extra_cull_margin(drawable.node);
		if (limn_length(custom.size) > 0) {
			culling->custom_aabb = custom;
			if (drawable.loose)
				drawable.box = limn_box_union(drawable.box, limn_box_from_aabb(custom));
		}
	}
	reading->take(reading->taker, &drawable);
	return true;
}

void limn_source_finish(const LimnDrawable *drawable, const LimnReading *reading) {
	if (reading->filters[LIMN_FILTER_SURFACES].on)
		filter_surfaces(&reading->filters[LIMN_FILTER_SURFACES]);
	GdObject *overlay =
	    drawable->node ? gd_GeometryInstance3D_get_material_overlay(drawable->node) : NULL;
	LIMN_EACH(look, limn_scratch.looks)
		look->overlay = overlay;
	while (!limn_box_is_empty(drawable->box) && hand_over(*drawable, reading))
		LIMN_EACH(look, limn_scratch.looks)
			*look = limn_look_after(look);
}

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
		aabb = (LimnAabb){box.low, limn_sub(box.high, box.low)};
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
static void read_culling(LimnDrawable *drawable, const LimnSource *source) {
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

void limn_source_read(GdObject *node, const LimnReading *reading) {
	LimnSourceKind kind = reading->source->kind;
	static LimnSourceReader *const readers[] = {
	    [LIMN_SOURCE_MESH] = limn_read_mesh,
	    [LIMN_SOURCE_SOFT_BODY] = limn_read_soft_body,
	    [LIMN_SOURCE_CSG] = limn_read_csg,
	    [LIMN_SOURCE_SPRITE] = limn_read_sprite,
	    [LIMN_SOURCE_LABEL] = limn_read_label,
	    [LIMN_SOURCE_MULTIMESH] = limn_read_multimesh,
	    [LIMN_SOURCE_CPU_PARTICLES] = limn_read_cpu_particles,
	    [LIMN_SOURCE_GPU_PARTICLES] = limn_read_gpu_particles,
	};
	LimnDrawable drawable = {.transform = gd_Node3D_get_global_transform_interpolated(node),
	                         .culling = {.layers = 1, .lod_bias = 1}};
	const LimnVec3 *rows = drawable.transform.rows;
	if (!limn_is_finite(
	        limn_add(limn_add(rows[0], rows[1]), limn_add(rows[2], drawable.transform.origin))))
		return;
	limn_scratch.looks.count = 0;
	if (kind == LIMN_SOURCE_GRID_MAP) {
		limn_read_grid_map(node, &drawable, reading);
		return;
	}
	drawable.node = node;
	drawable.base = gd_VisualInstance3D_get_base(node);
	read_culling(&drawable, reading->source);
	if (drawable.base.id && gd_GeometryInstance3D_get_transparency(node) < 1 &&
	    gd_GeometryInstance3D_get_cast_shadows_setting(node) !=
	        GD_GeometryInstance3D_SHADOW_CASTING_SETTING_SHADOWS_ONLY)
		readers[kind](&drawable, reading);
}

void limn_source_shut_down(void) {
	LIMN_FREE(limn_scratch.looks);
	LIMN_FREE(limn_scratch.bones);
	LIMN_FREE(limn_scratch.floats);
	LIMN_FREE(limn_scratch.cells);
}

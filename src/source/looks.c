/* Gathers the looks of a source's surfaces, and hands the drawable over with them. */
#include "source/readers.h"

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
	LimnVec3 scale = limn_transform_scale(transform);
	float radius =
	    limn_box_radius(box) * limn_max(limn_max(scale.x, scale.y), limn_max(scale.z, 1));
	LimnVec3 half = {radius / limn_max(scale.x, 1e-6F), radius / limn_max(scale.y, 1e-6F),
	                 radius / limn_max(scale.z, 1e-6F)};
	return (LimnBox){limn_scale(half, -1), half};
}

/* GPU particles take one material in place of all their own. */
static void share_first_look(const LimnDrawable *drawable, const LimnReading *reading) {
	if (!limn_source_looks_are_alike() && LIMN_CHANGED(reading->source->warned, true))
		limn_warn(drawable->node,
		          "GPU particles are outlined with all their draw passes and surfaces, "
		          "each shaped by the material of the first.");
	LimnLook first = {0};
	LIMN_EACH(look, limn_scratch.looks)
		first = first.recipe ? first : *look;
	LIMN_EACH(look, limn_scratch.looks)
		*look = first;
}

/* Makes room for what the scratch looks do. Returns false if they draw nothing. */
static bool hand_over(LimnDrawable drawable, const LimnReading *reading) {
	bool any = false, turns = false, sized = false;
	float grow = 0;
	drawable.loose_by_looks_alone = !drawable.loose;
	LIMN_EACH(look, limn_scratch.looks) {
		/* Only a shader that sets ALPHA can still show. */
		if (drawable.fade == UINT8_MAX && !(look->owner && look->recipe->source.cuts_out))
			*look = (LimnLook){0};
		any |= look->recipe != NULL;
		turns |= look->facing.turns;
		sized |= look->facing.fixed_size;
		drawable.loose |= look->loose;
		grow = limn_max(fabsf(look->grow), grow);
	}
	if (!any)
		return false;
	if (limn_drawable_shares_instances(&drawable))
		share_first_look(&drawable, reading);
	drawable.looks = limn_scratch.looks.items;
	drawable.surface_count = limn_scratch.looks.count;
	drawable.box = limn_box_grown(drawable.box, grow);
	bool instanced = limn_drawable_is_instanced(&drawable);
	drawable.loose |= instanced && (turns || sized || grow > 0);
	drawable.faces_camera = !instanced && (turns || sized);

	/* Users widen the engine's own bounds for just such cases. */
	bool may_outgrow = drawable.loose || (drawable.mesh && drawable.mesh->watched.revised);
	if (drawable.node && (may_outgrow || drawable.faces_camera)) {
		LimnCulling *culling = &drawable.culling;
		LimnAabb custom = gd_GeometryInstance3D_get_custom_aabb(drawable.node);
		culling->extra_margin = (float)gd_GeometryInstance3D_get_extra_cull_margin(drawable.node);
		if (limn_length(custom.size) > 0) {
			culling->custom_aabb = custom;
			if (may_outgrow)
				drawable.box = limn_box_union(drawable.box, limn_box_from_aabb(custom));
		}
	}
	drawable.unturned_box = drawable.box;
	if (turns && !instanced)
		drawable.box = turned_any_way(drawable.box, &drawable.transform);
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

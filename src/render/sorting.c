#include "render/sorting.h"

/* By the engine's own rule. */
static float distance_of_drawable(const LimnDrawable *drawable, const LimnView *view) {
	GdObject *node = drawable->node;
	LimnBox box = drawable->box;
	bool exact = !limn_drawable_is_posed(drawable) && !limn_drawable_is_instanced(drawable);
	if (node && !gd_VisualInstance3D_is_sorting_use_aabb_center(node)) {
		box = (LimnBox){0};
	} else if (node && exact) {
		box = limn_box_from_aabb(limn_node_aabb(node));
		box = limn_box_grown(box, (float)gd_GeometryInstance3D_get_extra_cull_margin(node));
	}
	box = limn_box_transformed(limn_box_transformed(box, &drawable->transform),
	                           &view->camera.view_from_world);
	float distance = view->camera.orthogonal ? -box.high.z : limn_length(limn_box_middle(box));
	/* The engine's bounds of a pose or of copies are not quite these. */
	float doubt = exact ? 0 : limn_length(limn_sub(box.high, box.low)) / 8;
	return distance - doubt - 1e-3F * fabsf(distance) -
	       (node ? gd_VisualInstance3D_get_sorting_offset(node) : 0);
}

bool limn_is_faded(const LimnDrawable *drawable, const LimnView *view) {
	if (drawable->fade || !drawable->range_fade.on)
		return drawable->fade;
	LimnVec3 middle = limn_transform_point(
	    &drawable->transform, limn_box_middle(limn_box_from_aabb(drawable->culling.custom_aabb)));
	float distance = limn_length(limn_sub(middle, view->world_from_view.origin));
	return distance < drawable->range_fade.unfaded_from ||
	       distance > drawable->range_fade.unfaded_to;
}

bool limn_sort_after(LimnSortPlace *place, const LimnDrawable *drawable, const LimnView *view) {
	bool faded = limn_is_faded(drawable, view);
	int priority = -1;
	for (int i = 0; i < drawable->surface_count; i++)
		for (LimnLook pass = drawable->looks[i]; pass.recipe; pass = limn_look_next(&pass))
			if (pass.blended || faded)
				priority = limn_maxi(limn_maxi(pass.priority, 0), priority);
	if (priority < 0)
		return false;
	float distance = distance_of_drawable(drawable, view);
	if (!place->given || priority > place->priority ||
	    (priority == place->priority && distance < place->distance))
		*place = (LimnSortPlace){priority, distance, true};
	return true;
}

/* From the eye to the middle of a shape. */
static float distance_of_shape(const LimnShape *shape, const LimnCamera *camera) {
	LimnVec3 middle = limn_box_middle(shape->footprint);
	LimnVec4 lens = camera->lens;
	LimnVec3 ray = {(2 * limn_clamp(middle.x, 0, 1) - 1 + lens.z) / lens.x,
	                (1 - 2 * limn_clamp(middle.y, 0, 1) + lens.w) / lens.y, 1};
	return middle.z * (camera->orthogonal ? 1 : limn_length(ray));
}

/* An opaque line writes depth, so any glass may follow it, and glass in front must. A translucent
 * one would be dimmed by glass behind it that came later. */
LimnSortPlace limn_sort_place_of_lines(const LimnShape *shapes, int count,
                                       const LimnCamera *camera) {
	float nearest = INFINITY, farthest_opaque = 0;
	for (int i = 0; i < count; i++) {
		float distance = distance_of_shape(&shapes[i], camera);
		nearest = limn_min(distance, nearest);
		if (shapes[i].paint->color.a >= 1 && shapes[i].paint->profile == LIMN_PROFILE_SOLID)
			farthest_opaque = limn_max(distance, farthest_opaque);
	}
	return (LimnSortPlace){0, limn_max(nearest, farthest_opaque), true};
}

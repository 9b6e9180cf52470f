#include "render/sorting.h"

/* By the engine's own rule. */
static float distance_of_drawable(const LimnDrawable *drawable, const LimnView *view) {
	GdObject *node = drawable->node;
	LimnBox box = drawable->box;
	if (node && !gd_VisualInstance3D_is_sorting_use_aabb_center(node)) {
		box = (LimnBox){0};
	} else if (node && !limn_drawable_is_posed(drawable)) {
		LimnAabb aabb = gd_GeometryInstance3D_get_custom_aabb(node);
		box = limn_box_from_aabb(limn_length(aabb.size) > 0 ? aabb
		                                                    : gd_VisualInstance3D_get_aabb(node));
		box = limn_box_grown(box, (float)gd_GeometryInstance3D_get_extra_cull_margin(node));
	}
	box = limn_box_transformed(limn_box_transformed(box, &drawable->transform),
	                           &view->camera.view_from_world);
	float distance = view->camera.orthogonal ? -box.high.z : limn_length(limn_box_middle(box));
	/* The engine's bounds of a pose or of copies are not quite these. */
	bool exact = !limn_drawable_is_posed(drawable) && !limn_drawable_is_instanced(drawable);
	float doubt = exact ? 0 : limn_length(limn_sub(box.high, box.low)) / 8;
	return distance - doubt - 1e-3F * fabsf(distance) -
	       (node ? gd_VisualInstance3D_get_sorting_offset(node) : 0);
}

static LimnSortPlace later_of(LimnSortPlace place, int priority, float distance) {
	bool later = !place.given || priority > place.priority || distance < place.distance;
	return later ? (LimnSortPlace){priority, distance, true} : place;
}

void limn_sort_after(LimnSortPlace *earliest, const LimnDrawable *drawable, const LimnView *view) {
	int priority = -1;
	for (int i = 0; i < drawable->surface_count; i++)
		if (drawable->looks[i].see_through || drawable->fade)
			priority = limn_maxi(drawable->looks[i].priority, priority);
	if (priority >= earliest->priority)
		*earliest = later_of(*earliest, priority, distance_of_drawable(drawable, view));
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
LimnSortPlace limn_sort_place_of_lines(LimnSortPlace earliest, const LimnShape *shapes, int count,
                                       const LimnCamera *camera) {
	float nearest = INFINITY, farthest_opaque = 0;
	for (int i = 0; i < count; i++) {
		float distance = distance_of_shape(&shapes[i], camera);
		nearest = limn_min(distance, nearest);
		if (shapes[i].paint->color.a >= 1 && shapes[i].paint->profile == LIMN_PROFILE_SOLID)
			farthest_opaque = limn_max(distance, farthest_opaque);
	}
	return later_of(earliest, earliest.priority, limn_max(nearest, farthest_opaque));
}

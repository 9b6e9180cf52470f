#include "scene/hull_sight.h"

#include "scene/views.h"

/* The sine of the least angle to the floor at which a slide of two widths always clears it. */
#define STEEP 0.53F

static bool near_plane_meets(const LimnDrawable *drawable, const LimnCamera *camera) {
	if (!limn_box_meets_near_plane(drawable->box, &drawable->transform, camera))
		return false;
	const LimnCopies *copies = &drawable->copies;
	ptrdiff_t stride = limn_copies_stride(copies);
	LimnCamera local = *camera;
	local.view_from_world = limn_transform_multiply(&camera->view_from_world, &drawable->transform);
	float reach = copies->reach * limn_length(local.view_from_world.rows[2]);
	for (int i = 0; i < copies->count; i++) {
		LimnTransform copy = limn_copy_transform(copies->buffer + i * stride, copies->is_2d);
		float depth = -limn_transform_point(&local.view_from_world, copy.origin).z;
		if (fabsf(depth - local.near) <= reach &&
		    limn_box_meets_near_plane(drawable->mesh->box, &copy, &local))
			return true;
	}
	return !copies->count;
}

/* In world space. An orthogonal view gives the same from any point. */
static LimnVec3 to_eye(const LimnView *view, LimnVec3 point) {
	return view->camera.orthogonal ? view->camera.view_from_world.rows[2]
	                               : limn_sub(view->world_from_view.origin, point);
}

/* Copies are taken to be upright, and any of them may be the highest. */
static bool sees_bottom(const LimnDrawable *drawable, const LimnView *view) {
	const LimnTransform *transform = &drawable->transform;
	LimnVec3 bottom = limn_drawable_is_instanced(drawable) ? drawable->box.high : drawable->box.low;
	LimnVec3 up = limn_cross(limn_transform_direction(transform, (LimnVec3){0, 0, 1}),
	                         limn_transform_direction(transform, (LimnVec3){1, 0, 0}));
	float mirrored = limn_dot(up, limn_transform_direction(transform, (LimnVec3){0, 1, 0}));
	return mirrored * limn_dot(up, to_eye(view, limn_transform_point(transform, bottom))) < 0;
}

/* A bit for each surface whose back faces are culled, and so hide nothing of the shell. */
static uint32_t one_sided_surfaces(const LimnDrawable *drawable) {
	uint32_t surfaces = 0;
	for (int i = 0; i < drawable->surface_count; i++) {
		const LimnRecipe *recipe = drawable->looks[i].recipe;
		surfaces |= recipe && recipe->source.cull == LIMN_CULL_BACK ? limn_hull_surface_bit(i) : 0;
	}
	return surfaces;
}

static bool sees_inside(const LimnDrawable *drawable, const LimnHullTraits *traits,
                        uint32_t one_sided, const LimnView *view) {
	bool bent = limn_drawable_is_posed(drawable) || drawable->loose;
	/* The shell slides through the sides of the bounds, so a sheet there hides none of it. */
	if (!bent && traits->thin_side)
		return true;
	bool open = traits->open & one_sided || (!bent && traits->open_and_flush);
	bool flat = !bent && limn_length(traits->flat_sides) > 0;
	uint32_t open_below = traits->open_below & (flat ? UINT32_MAX : one_sided);
	/* The shader leaves out the hull of a flat sheet that is seen from behind. */
	if ((open || open_below) && (bent || limn_length(traits->sheet_normal) == 0) &&
	    (open || sees_bottom(drawable, view)))
		return true;
	return one_sided && near_plane_meets(drawable, &view->camera);
}

static bool looks_down_on(const LimnDrawable *drawable, const LimnView *view) {
	LimnBox box = limn_box_transformed(drawable->box, &drawable->transform);
	LimnVec3 from_low = to_eye(view, box.low), from_high = to_eye(view, box.high);
	LimnVec3 flattest = {limn_max(from_low.x, -from_high.x),
	                     limn_drawable_is_instanced(drawable) ? from_high.y : from_low.y,
	                     limn_max(from_low.z, -from_high.z)};
	return flattest.y > STEEP * limn_length(flattest);
}

/* The shell of a sheet, or of a flat side against a wall, needs the slide of each fragment. */
static bool can_be_lifted(const LimnMesh *mesh, const LimnHullTraits *traits) {
	LimnVec3 size = limn_sub(mesh->box.high, mesh->box.low);
	return traits->flat_sides.x + traits->flat_sides.z == 0 &&
	       size.y > 0.1F * limn_max(size.x, size.z);
}

LimnHullMode limn_hull_mode_of_part(const LimnPen *pen, const LimnDrawable *drawable) {
	LimnHullMode mode = pen->mode;
	LIMN_EACH_VIEW(slot, pen->views)
		mode.blended |= limn_is_faded(drawable, &slot->view);
	mode.see_through = mode.blended;
	if (!drawable->mesh)
		return mode;
	const LimnHullTraits *traits = limn_mesh_traits(drawable->mesh);
	uint32_t one_sided = one_sided_surfaces(drawable);
	mode.lifted = limn_hull_mode_is_plain(mode) && !pen->style->radial &&
	              can_be_lifted(drawable->mesh, traits);
	LIMN_EACH_VIEW(slot, pen->views) {
		if (!(slot->view.cull_mask & drawable->culling.layers))
			continue;
		mode.entered = mode.entered || sees_inside(drawable, traits, one_sided, &slot->view);
		mode.lifted = mode.lifted && !mode.entered && looks_down_on(drawable, &slot->view);
	}
	return mode;
}

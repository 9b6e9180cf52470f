#include "render/footprint.h"

static LimnBox faced_footprint(const LimnDrawable *drawable, const LimnTransform *view_from_mesh,
                               const LimnCamera *camera) {
	LimnBox footprint = LIMN_EMPTY_BOX;
	for (int i = 0; i < drawable->surface_count; i++) {
		if (!drawable->looks[i].recipe)
			continue;
		LimnTransform faced =
		    limn_facing_transform(drawable->looks[i].facing, view_from_mesh, camera);
		footprint =
		    limn_box_union(footprint, limn_box_footprint(drawable->unturned_box, &faced, camera));
	}
	return footprint;
}

static bool follows_only_its_pose(const LimnDrawable *drawable) {
	for (int i = 0; i < drawable->surface_count; i++)
		if (drawable->looks[i].grow != 0)
			return false;
	return !drawable->loose && !drawable->mesh->watched.revised;
}

LimnBox limn_footprint_of(const LimnDrawable *drawable, const LimnTransform *view_from_mesh,
                          const LimnCamera *camera) {
	if (drawable->faces_camera)
		return faced_footprint(drawable, view_from_mesh, camera);
	LimnBox footprint = limn_box_footprint(drawable->box, view_from_mesh, camera);
	if (drawable->pose.bone_count && follows_only_its_pose(drawable))
		limn_pose_narrow(&footprint, &drawable->mesh->pose_bounds, &drawable->pose, view_from_mesh,
		                 camera);
	return footprint;
}

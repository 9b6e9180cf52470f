#include "core/pose.h"

/* The engine stores bone indices in 16 bits. */
enum { MAX_BONES = 1 << 16 };

LimnPoseBounds limn_pose_bounds_create(void) {
	return (LimnPoseBounds){.rest = LIMN_EMPTY_BOX, .unskinned = LIMN_EMPTY_BOX};
}

void limn_pose_bounds_destroy(LimnPoseBounds *bounds) {
	LIMN_FREE(bounds->bones);
	LIMN_FREE(bounds->shapes);
	*bounds = limn_pose_bounds_create();
}

static bool add_skinned_vertex(LimnPoseBounds *bounds, const LimnSkinView *surface, int vertex) {
	const int32_t *bones = surface->bones + (ptrdiff_t)vertex * surface->influences;
	const float *weights = surface->weights + (ptrdiff_t)vertex * surface->influences;
	float most = 0;
	for (int i = 0; i < surface->influences; i++)
		most = limn_max(weights[i], most);
	for (int i = 0; i < surface->influences; i++) {
		if (!(weights[i] > 0) || bones[i] < 0 || bones[i] >= MAX_BONES)
			continue;
		while (bounds->bones.count <= bones[i])
			if (!LIMN_PUSH(bounds->bones, (LimnBoneBounds){LIMN_EMPTY_BOX, LIMN_EMPTY_BOX}))
				return false;
		if (!limn_is_finite(surface->positions[vertex]))
			continue; /* its bone still counts, since a shader will read it */
		LimnBoneBounds *bone = &bounds->bones.items[bones[i]];
		bone->touched = limn_box_with(bone->touched, surface->positions[vertex]);
		if (weights[i] == most)
			bone->led = limn_box_with(bone->led, surface->positions[vertex]);
	}
	return true;
}

bool limn_pose_bounds_add_surface(LimnPoseBounds *bounds, const LimnSkinView *surface) {
	for (int i = 0; i < surface->vertex_count; i++) {
		if (surface->bones && !add_skinned_vertex(bounds, surface, i))
			return false;
		if (!limn_is_finite(surface->positions[i]))
			continue;
		bounds->rest = limn_box_with(bounds->rest, surface->positions[i]);
		if (!surface->bones)
			bounds->unskinned = limn_box_with(bounds->unskinned, surface->positions[i]);
	}
	return true;
}

bool limn_pose_bounds_add_shape(LimnPoseBounds *bounds, int shape, const LimnSkinView *surface,
                                const LimnVec3 *targets, bool relative) {
	while (bounds->shapes.count <= shape)
		if (!LIMN_PUSH(bounds->shapes, (LimnBox){{0, 0, 0}, {0, 0, 0}}))
			return false;
	for (int i = 0; i < surface->vertex_count; i++) {
		LimnVec3 offset = relative ? targets[i] : limn_sub(targets[i], surface->positions[i]);
		if (limn_is_finite(offset))
			bounds->shapes.items[shape] = limn_box_with(bounds->shapes.items[shape], offset);
	}
	return true;
}

static LimnBox offset_by(LimnBox box, LimnBox offsets) {
	return (LimnBox){limn_add(box.low, offsets.low), limn_add(box.high, offsets.high)};
}

static LimnBox morph_offsets(const LimnPoseBounds *bounds, const LimnPose *pose) {
	LimnBox offsets = {{0, 0, 0}, {0, 0, 0}};
	for (int i = 0; i < limn_mini(bounds->shapes.count, pose->weight_count); i++) {
		LimnVec3 a = limn_scale(bounds->shapes.items[i].low, pose->weights[i]);
		LimnVec3 b = limn_scale(bounds->shapes.items[i].high, pose->weights[i]);
		offsets = offset_by(offsets, limn_box_with((LimnBox){a, a}, b));
	}
	return offsets;
}

LimnBox limn_pose_bounds_box(const LimnPoseBounds *bounds, const LimnPose *pose, bool snug) {
	LimnBox offsets = morph_offsets(bounds, pose);
	if (!pose->bone_count)
		return offset_by(bounds->rest, offsets);

	/* A skinned vertex is a weighted mean of points in its bones' boxes, so their union holds it.
	 */
	LimnBox box = offset_by(bounds->unskinned, offsets);
	for (int i = 0; i < limn_mini(bounds->bones.count, pose->bone_count); i++) {
		LimnBox rest = snug ? bounds->bones.items[i].led : bounds->bones.items[i].touched;
		box = limn_box_union(box, limn_box_transformed(offset_by(rest, offsets), &pose->bones[i]));
	}
	return box;
}

void limn_pose_narrow(LimnBox *footprint, const LimnPoseBounds *bounds, const LimnPose *pose,
                      const LimnTransform *view_from_mesh, const LimnCamera *camera) {
	/* A vertex may be in sight while a bone that pulls it is cut off. */
	if (!(footprint->low.z > camera->near && footprint->high.z < camera->far) ||
	    limn_box_is_empty(*footprint))
		return;
	LimnBox offsets = morph_offsets(bounds, pose);
	*footprint = limn_box_footprint(offset_by(bounds->unskinned, offsets), view_from_mesh, camera);
	for (int i = 0; i < limn_mini(bounds->bones.count, pose->bone_count); i++) {
		LimnBox rest = bounds->bones.items[i].touched;
		if (limn_box_is_empty(rest))
			continue;
		LimnTransform view_from_rest = limn_transform_multiply(view_from_mesh, &pose->bones[i]);
		*footprint = limn_box_union(
		    *footprint, limn_box_footprint(offset_by(rest, offsets), &view_from_rest, camera));
	}
}

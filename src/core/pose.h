/* Bounds for a mesh that bones and blend shapes deform, from a box per bone and per shape. */
#pragma once

#include "core/array.h"
#include "core/bounds.h"

/* Boxes at rest, in mesh space. */
typedef struct LimnBoneBounds {
	LimnBox touched; /* of every vertex that the bone pulls at all */
	LimnBox led;     /* of those that it pulls more than any other bone does */
} LimnBoneBounds;

typedef struct LimnPoseBounds {
	LIMN_ARRAY(LimnBoneBounds) bones;
	LIMN_ARRAY(LimnBox) shapes; /* of each blend shape's offsets, at weight 1 */
	LimnBox rest;               /* of all vertices */
	LimnBox unskinned;          /* of the surfaces without bones */
} LimnPoseBounds;

/* The arrays are borrowed. */
typedef struct LimnSkinView {
	const LimnVec3 *positions;
	const int32_t *bones; /* `influences` for each vertex; NULL for a surface without bones */
	const float *weights;
	int vertex_count, influences;
} LimnSkinView;

typedef struct LimnPose {
	const LimnTransform *bones; /* bone_count; with none, the mesh is not skinned */
	const float *weights;       /* weight_count, of the blend shapes */
	int bone_count, weight_count;
} LimnPose;

LimnPoseBounds limn_pose_bounds_create(void);
void limn_pose_bounds_destroy(LimnPoseBounds *bounds);

/* These return false if memory runs out. */
bool limn_pose_bounds_add_surface(LimnPoseBounds *bounds, const LimnSkinView *surface);
/* targets: surface->vertex_count offsets if `relative`, else positions. */
bool limn_pose_bounds_add_shape(LimnPoseBounds *bounds, int shape, const LimnSkinView *surface,
                                const LimnVec3 *targets, bool relative);

/* Holds every vertex. With `snug` it is tighter, and a vertex near a joint may stick out. */
LimnBox limn_pose_bounds_box(const LimnPoseBounds *bounds, const LimnPose *pose, bool snug);

/* Narrows the footprint of a skinned mesh's box to those of its bones. As for the box, each
 * vertex's weights must add up to 1. */
void limn_pose_narrow(LimnBox *footprint, const LimnPoseBounds *bounds, const LimnPose *pose,
                      const LimnTransform *view_from_mesh, const LimnCamera *camera);

/* Boxes, and where they fall on the screen. */
#pragma once

#include "core/vec.h"

/* Empty where low > high. */
typedef struct LimnBox {
	LimnVec3 low, high;
} LimnBox;

#define LIMN_EMPTY_BOX ((LimnBox){{1e30F, 1e30F, 1e30F}, {-1e30F, -1e30F, -1e30F}})

typedef struct LimnCamera {
	LimnTransform view_from_world;
	/* The entries of the projection that place a point on the screen: [0][0], [1][1], [2][0] and
	 * [2][1]. The screen's y points up. */
	LimnVec4 lens;
	float near, far;
	bool orthogonal;
} LimnCamera;

static inline bool limn_box_is_empty(LimnBox box) {
	return !(box.low.x <= box.high.x);
}

static inline LimnBox limn_box_union(LimnBox a, LimnBox b) {
	return (LimnBox){
	    {limn_min(b.low.x, a.low.x), limn_min(b.low.y, a.low.y), limn_min(b.low.z, a.low.z)},
	    {limn_max(b.high.x, a.high.x), limn_max(b.high.y, a.high.y), limn_max(b.high.z, a.high.z)}};
}

static inline LimnBox limn_box_with(LimnBox box, LimnVec3 point) {
	return limn_box_union(box, (LimnBox){point, point});
}

static inline LimnBox limn_box_grown(LimnBox box, float margin) {
	LimnVec3 step = {margin, margin, margin};
	return (LimnBox){limn_sub(box.low, step), limn_add(box.high, step)};
}

static inline LimnBox limn_box_from_aabb(LimnAabb aabb) {
	return (LimnBox){aabb.position, limn_add(aabb.position, aabb.size)};
}

static inline LimnAabb limn_box_to_aabb(LimnBox box) {
	return (LimnAabb){box.low, limn_sub(box.high, box.low)};
}

static inline LimnVec3 limn_box_middle(LimnBox box) {
	return limn_scale(limn_add(box.low, box.high), 0.5F);
}

LimnBox limn_box_transformed(LimnBox box, const LimnTransform *transform);

/* The distance from the origin to the box's farthest corner. */
float limn_box_radius(LimnBox box);

/* From a point to the box; 0 within it. */
float limn_box_distance(LimnBox box, LimnVec3 point);

/* The planes on which a mesh with these bounds could rest, which hull.gdshader keeps its line clear
 * of. A box that is empty gives none within reach. rest: its bounds without a pose. */
LimnBox limn_box_as_supports(LimnBox box, LimnBox rest);

/* What the camera sees of a box: x and y run from 0 to 1 over the screen, y down, and z is depth.
 * Empty if the box is wholly outside the camera's depth range, or is not finite. */
LimnBox limn_box_footprint(LimnBox box, const LimnTransform *view_from_box,
                           const LimnCamera *camera);

/* Narrows the footprint of something that also lies within a ball. */
void limn_footprint_narrow(LimnBox *footprint, LimnVec3 middle, float radius,
                           const LimnTransform *view_from_ball, const LimnCamera *camera);

/* Whether the camera's near plane may cut the box or lie within it. */
bool limn_box_meets_near_plane(LimnBox box, const LimnTransform *world_from_box,
                               const LimnCamera *camera);

/* Hides a 16-bit id in the lowest bits of the basis, where mask.gdshader finds it. */
LimnTransform limn_transform_with_id(LimnTransform transform, uint16_t id);

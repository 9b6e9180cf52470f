#include "core/facing.h"

static LimnVec3 unit(LimnVec3 v) {
	return limn_scale(v, 1 / limn_length(v));
}

static LimnTransform upright_in_view(const LimnCamera *camera) {
	const LimnVec3 up = {0, 1, 0}, *axes = camera->view_from_world.rows;
	LimnVec3 x = unit(limn_cross(up, axes[2])), z = unit(limn_cross(axes[0], up));
	LimnTransform world_from_mesh = {.rows = {{x.x, 0, z.x}, up, {x.z, 0, z.z}}};
	return limn_transform_multiply(&camera->view_from_world, &world_from_mesh);
}

LimnTransform limn_facing_transform(LimnFacing facing, const LimnTransform *view_from_mesh,
                                    const LimnCamera *camera) {
	LimnTransform faced = !facing.turns    ? *view_from_mesh
	                      : facing.upright ? upright_in_view(camera)
	                                       : LIMN_IDENTITY;
	faced.origin = view_from_mesh->origin;
	LimnVec3 scale = facing.turns && facing.keeps_scale ? limn_transform_scale(view_from_mesh)
	                                                    : (LimnVec3){1, 1, 1};
	if (facing.fixed_size)
		scale = limn_scale(scale, camera->orthogonal ? 1 / fabsf(camera->lens.y) : -faced.origin.z);
	for (int i = 0; i < 3; i++)
		faced.rows[i] = (LimnVec3){faced.rows[i].x * scale.x, faced.rows[i].y * scale.y,
		                           faced.rows[i].z * scale.z};
	return faced;
}

/* The longer side of an origin, as a share of both. */
static float lopsidedness(float low, float high) {
	return low > 0 || high < 0 ? INFINITY : high > low ? limn_max(-low, high) / (high - low) : 0;
}

/* A billboard keeps its origin, which is in `all`, and the lengths of its axes. So its diagonal is
 * no longer than that of `all`, and no corner is further from the origin than `share` of that. */
float limn_facing_stray(LimnBox each, LimnBox all) {
	float share = limn_max(
	    lopsidedness(each.low.x, each.high.x),
	    limn_max(lopsidedness(each.low.y, each.high.y), lopsidedness(each.low.z, each.high.z)));
	if (share == 0 || isinf(share))
		return INFINITY;
	return limn_max(share * limn_length(limn_sub(all.high, all.low)), limn_box_radius(each));
}

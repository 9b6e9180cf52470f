#include "core/bounds.h"

#include <string.h>

LimnBox limn_box_transformed(LimnBox box, const LimnTransform *transform) {
	if (limn_box_is_empty(box))
		return box;
	LimnVec3 half = limn_scale(limn_sub(box.high, box.low), 0.5F);
	LimnVec3 centre = limn_transform_point(transform, limn_add(box.low, half));
	float reach[3];
	for (int i = 0; i < 3; i++) {
		LimnVec3 row = transform->rows[i];
		reach[i] = limn_dot((LimnVec3){fabsf(row.x), fabsf(row.y), fabsf(row.z)}, half);
	}
	LimnVec3 extent = {reach[0], reach[1], reach[2]};
	return (LimnBox){limn_sub(centre, extent), limn_add(centre, extent)};
}

float limn_box_radius(LimnBox box) {
	return limn_length((LimnVec3){limn_max(-box.low.x, box.high.x),
	                              limn_max(-box.low.y, box.high.y),
	                              limn_max(-box.low.z, box.high.z)});
}

float limn_box_distance(LimnBox box, LimnVec3 point) {
	LimnVec3 nearest = {limn_clamp(point.x, box.low.x, box.high.x),
	                    limn_clamp(point.y, box.low.y, box.high.y),
	                    limn_clamp(point.z, box.low.z, box.high.z)};
	return limn_length(limn_sub(nearest, point));
}

/* A model stands on its origin, though its soles may dip a little below. In a pose, the box of a
 * turned foot dips further. */
static float support_at(float side, float rest_side, float size) {
	float dip = fabsf(rest_side) < 0.01F * size ? 0.06F : 0.01F;
	return side < 0 && side > -dip * size ? 0 : side;
}

static void place_supports(float *low, float *high, float rest_low, float rest_high) {
	float size = *high - *low;
	*low = size >= 0 ? support_at(*low, rest_low, size) : -1e9F;
	*high = size >= 0 ? -support_at(-*high, rest_high, size) : 1e9F; /* an axis may point down */
}

LimnBox limn_box_as_supports(LimnBox box, LimnBox rest) {
	place_supports(&box.low.x, &box.high.x, rest.low.x, rest.high.x);
	place_supports(&box.low.y, &box.high.y, rest.low.y, rest.high.y);
	place_supports(&box.low.z, &box.high.z, rest.low.z, rest.high.z);
	return box;
}

/* Whether the box lies wholly before or behind the plane, as nearly all do. */
static bool misses_near_depth(LimnBox box, const LimnTransform *world_from_box,
                              const LimnCamera *camera) {
	LimnVec3 back = camera->view_from_world.rows[2];
	LimnVec3 normal = limn_transform_weighted_rows(world_from_box, back);
	float offset = limn_dot(normal, limn_box_middle(box)) + limn_dot(back, world_from_box->origin) +
	               camera->view_from_world.origin.z + camera->near;
	LimnVec3 slope = {fabsf(normal.x), fabsf(normal.y), fabsf(normal.z)};
	return 2 * fabsf(offset) > limn_dot(slope, limn_sub(box.high, box.low));
}

/* Looks for a gap along the camera's axes, and then along those of the box. */
bool limn_box_meets_near_plane(LimnBox box, const LimnTransform *world_from_box,
                               const LimnCamera *camera) {
	if (misses_near_depth(box, world_from_box, camera))
		return false;
	LimnTransform view_from_box = limn_transform_multiply(&camera->view_from_world, world_from_box);
	float depth = camera->orthogonal ? 1 : camera->near;
	float half_width = depth * (1 + fabsf(camera->lens.z)) / camera->lens.x;
	float half_height = depth * (1 + fabsf(camera->lens.w)) / camera->lens.y;
	LimnBox seen = limn_box_transformed(box, &view_from_box);
	if (!(seen.low.x <= half_width && seen.high.x >= -half_width && seen.low.y <= half_height &&
	      seen.high.y >= -half_height))
		return false;
	const LimnVec3 *rows = view_from_box.rows;
	LimnVec3 size = limn_sub(box.high, box.low);
	LimnVec3 axes[] = {{rows[0].x, rows[1].x, rows[2].x},
	                   {rows[0].y, rows[1].y, rows[2].y},
	                   {rows[0].z, rows[1].z, rows[2].z}};
	LimnVec3 offset =
	    limn_transform_point(&view_from_box, limn_add(box.low, limn_scale(size, 0.5F)));
	offset.z += camera->near;
	float sizes[] = {size.x, size.y, size.z};
	for (int i = 0; i < 3; i++) {
		LimnVec3 normal = limn_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
		if (fabsf(limn_dot(normal, offset)) > fabsf(limn_dot(normal, axes[i])) * sizes[i] / 2 +
		                                          fabsf(normal.x) * half_width +
		                                          fabsf(normal.y) * half_height)
			return false;
	}
	return true;
}

/* The linear part of the projection: z is depth, and x and y are still to be divided by it. */
static inline LimnVec3 through_lens(LimnVec4 lens, LimnVec3 view) {
	return (LimnVec3){lens.x * view.x + lens.z * view.z, -lens.y * view.y - lens.w * view.z,
	                  -view.z};
}

static inline LimnVec3 divided(LimnVec3 point, bool orthogonal) {
	float scale = orthogonal ? 1 : 1 / point.z;
	return (LimnVec3){point.x * scale, point.y * scale, point.z};
}

/* A corner behind the near plane gives way to the points where its edges cross that. */
static LimnBox bounds_past_near(const LimnVec3 corners[8], const LimnCamera *camera) {
	LimnBox bounds = LIMN_EMPTY_BOX;
	for (int i = 0; i < 8; i++) {
		if (corners[i].z < camera->near)
			continue;
		bounds = limn_box_with(bounds, divided(corners[i], camera->orthogonal));
		for (int axis = 0; axis < 3; axis++) {
			LimnVec3 other = corners[i ^ 1 << axis];
			if (other.z >= camera->near)
				continue;
			float share = (camera->near - corners[i].z) / (other.z - corners[i].z);
			LimnVec3 crossing =
			    limn_add(corners[i], limn_scale(limn_sub(other, corners[i]), share));
			crossing.z = camera->near;
			bounds = limn_box_with(bounds, divided(crossing, camera->orthogonal));
		}
	}
	return bounds;
}

LimnBox limn_box_footprint(LimnBox box, const LimnTransform *view_from_box,
                           const LimnCamera *camera) {
	const LimnVec3 *rows = view_from_box->rows;
	LimnVec3 size = limn_sub(box.high, box.low);
	LimnVec4 lens = camera->lens;
	LimnVec3 x =
	    limn_scale(through_lens(lens, (LimnVec3){rows[0].x, rows[1].x, rows[2].x}), size.x);
	LimnVec3 y =
	    limn_scale(through_lens(lens, (LimnVec3){rows[0].y, rows[1].y, rows[2].y}), size.y);
	LimnVec3 z =
	    limn_scale(through_lens(lens, (LimnVec3){rows[0].z, rows[1].z, rows[2].z}), size.z);
	LimnVec3 corners[8];
	corners[0] = through_lens(lens, limn_transform_point(view_from_box, box.low));
	corners[1] = limn_add(corners[0], x);
	corners[2] = limn_add(corners[0], y);
	corners[3] = limn_add(corners[1], y);
	LimnBox bounds = LIMN_EMPTY_BOX;
#pragma GCC unroll 4
	for (int i = 0; i < 4; i++) {
		corners[i + 4] = limn_add(corners[i], z);
		bounds = limn_box_with(bounds, divided(corners[i], camera->orthogonal));
		bounds = limn_box_with(bounds, divided(corners[i + 4], camera->orthogonal));
	}
	if (bounds.low.z < camera->near)
		bounds = bounds_past_near(corners, camera);
	if (limn_box_is_empty(box) || !limn_is_finite(corners[7]) || bounds.low.z > camera->far)
		return LIMN_EMPTY_BOX;
	return (LimnBox){{0.5F + bounds.low.x / 2, 0.5F + bounds.low.y / 2, bounds.low.z},
	                 {0.5F + bounds.high.x / 2, 0.5F + bounds.high.y / 2, bounds.high.z}};
}

/* Where the planes through the eye that touch a ball meet the screen, along one of its axes.
 * across, deep: how that coordinate and depth grow over the ball's radius; at: both at its middle.
 */
static void narrow_to_tangents(float *low, float *high, LimnVec3 across, LimnVec3 deep,
                               LimnVec2 at) {
	float a = at.y * at.y - limn_dot(deep, deep), b = at.x * at.y - limn_dot(across, deep);
	LimnVec3 lever = limn_sub(limn_scale(across, at.y), limn_scale(deep, at.x)),
	         area = limn_cross(across, deep);
	float root = sqrtf(limn_dot(lever, lever) - limn_dot(area, area));
	*low = limn_max(0.5F + (b - root) / (2 * a), *low);
	*high = limn_min(0.5F + (b + root) / (2 * a), *high);
}

void limn_footprint_narrow(LimnBox *footprint, LimnVec3 middle, float radius,
                           const LimnTransform *view_from_ball, const LimnCamera *camera) {
	const LimnVec3 *rows = view_from_ball->rows;
	LimnVec4 lens = camera->lens;
	LimnVec3 at = through_lens(lens, limn_transform_point(view_from_ball, middle));
	LimnVec3 x =
	    limn_add(limn_scale(rows[0], lens.x * radius), limn_scale(rows[2], lens.z * radius));
	LimnVec3 y =
	    limn_add(limn_scale(rows[1], -lens.y * radius), limn_scale(rows[2], -lens.w * radius));
	LimnVec3 deep = limn_scale(rows[2], -radius);
	float reach = limn_length(deep), depth = at.z;
	if (!(depth - reach > camera->near + reach / 8)) /* any closer, and the tangents are unsteady */
		return;
	footprint->low.z = limn_max(depth - reach, footprint->low.z);
	footprint->high.z = limn_min(depth + reach, footprint->high.z);
	if (camera->orthogonal) {
		deep = (LimnVec3){0};
		depth = 1;
	}
	narrow_to_tangents(&footprint->low.x, &footprint->high.x, x, deep, (LimnVec2){at.x, depth});
	narrow_to_tangents(&footprint->low.y, &footprint->high.y, y, deep, (LimnVec2){at.y, depth});
}

LimnTransform limn_transform_with_id(LimnTransform transform, uint16_t id) {
	uint32_t bits[9];
	memcpy(bits, transform.rows, sizeof bits);
	for (int i = 0; i < 8; i++) {
		if (!(bits[i] & 0x7f800000U))
			bits[i] = 0x1f000000U; /* 2^-65 for zero: a GPU may flush subnormal numbers */
		bits[i] = (bits[i] & ~3U) | ((uint32_t)id >> 2 * i & 3U);
	}
	memcpy(transform.rows, bits, sizeof bits);
	return transform;
}

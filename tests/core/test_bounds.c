#include "check.h"
#include "core/facing.h"
#include "core/pose.h"

#include <string.h>

static LimnVec3 random_point(float reach) {
	return (LimnVec3){random_between(-reach, reach), random_between(-reach, reach),
	                  random_between(-reach, reach)};
}

/* Any basis: sheared, mirrored or nearly flat. */
static LimnTransform random_transform(void) {
	return (LimnTransform){{random_point(2), random_point(2), random_point(2)}, random_point(4)};
}

/* In perspective, its frustum is off centre. */
static LimnCamera random_camera(bool orthogonal) {
	float shear = orthogonal ? 0 : random_between(-1, 1);
	return (LimnCamera){LIMN_IDENTITY, {0.8F, 1.3F, shear, shear}, 0.5F, 100, orthogonal};
}

static bool holds(LimnBox box, LimnVec3 point, float rounding) {
	LimnBox grown = limn_box_grown(box, rounding), with = limn_box_with(grown, point);
	return limn_length(limn_sub(grown.low, with.low)) +
	           limn_length(limn_sub(grown.high, with.high)) ==
	       0;
}

static LimnVec3 seen_at(LimnVec3 p, const LimnCamera *camera) {
	float w = camera->orthogonal ? 1 : -p.z;
	return (LimnVec3){((camera->lens.x * p.x + camera->lens.z * p.z) / w + 1) / 2,
	                  (1 - (camera->lens.y * p.y + camera->lens.w * p.z) / w) / 2, -p.z};
}

TEST(footprint_holds_every_point_before_the_near_plane) {
	const LimnBox cube = {{-1, -1, -1}, {1, 1, 1}};
	for (int round = 0; round < 500; round++) {
		LimnCamera camera = random_camera(round % 2);
		LimnTransform transform = random_transform();
		LimnBox footprint = limn_box_footprint(cube, &transform, &camera);
		for (int i = 0; i < 50; i++) {
			LimnVec3 p = limn_transform_point(&transform, random_point(1));
			CHECK(-p.z < camera.near || holds(footprint, seen_at(p, &camera), 1e-4F));
		}
	}
}

TEST(narrowed_footprint_fits_the_ball_closely) {
	const LimnBox cube = {{-1, -1, -1}, {1, 1, 1}};
	for (int round = 0; round < 100; round++) {
		LimnCamera camera = random_camera(round % 2);
		LimnTransform transform = random_transform();
		transform.origin.z -= 12;
		LimnBox footprint = limn_box_footprint(cube, &transform, &camera), found = LIMN_EMPTY_BOX;
		limn_footprint_narrow(&footprint, (LimnVec3){0}, 1, &transform, &camera);
		for (int i = 0; i < 3000; i++) {
			LimnVec3 way = random_point(1);
			LimnVec3 p = limn_transform_point(&transform, limn_scale(way, 1 / limn_length(way)));
			found = limn_box_with(found, seen_at(p, &camera));
		}
		CHECK(holds(footprint, found.low, 1e-4F) && holds(footprint, found.high, 1e-4F));
		LimnVec3 size = limn_sub(found.high, found.low),
		         room = limn_sub(footprint.high, footprint.low);
		CHECK(room.x < 1.02F * size.x && room.y < 1.02F * size.y && room.z < 1.02F * size.z);
	}
}

TEST(footprint_is_empty_behind_the_camera_past_the_far_plane_or_for_nan) {
	const LimnBox cube = {{-1, -1, -1}, {1, 1, 1}};
	const LimnCamera camera = {LIMN_IDENTITY, {1, 1, 0, 0}, 0.5F, 100, false};
	const float places[] = {2, -102, NAN};
	for (int i = 0; i < LIMN_COUNT_OF(places); i++) {
		LimnTransform transform = LIMN_IDENTITY;
		transform.origin.z = places[i];
		CHECK(limn_box_is_empty(limn_box_footprint(cube, &transform, &camera)));
	}
}

TEST(id_survives_in_a_transform_and_hardly_moves_it) {
	for (int round = 0; round < 1000; round++) {
		LimnTransform plain = round % 2 ? LIMN_IDENTITY : random_transform();
		uint32_t id = random_below(1 << 16), found = 0, bits[9];
		LimnTransform marked = limn_transform_with_id(plain, (uint16_t)id);
		memcpy(bits, marked.rows, sizeof bits);
		for (int i = 0; i < 8; i++) {
			found |= (bits[i] & 3) << 2 * i;
			CHECK(bits[i] & 0x7f800000U); /* not subnormal */
		}
		CHECK(found == id);
		for (int row = 0; row < 3; row++)
			CHECK(limn_length(limn_sub(marked.rows[row], plain.rows[row])) < 2e-6F);
	}
}

TEST(pose_bounds_hold_every_morphed_and_skinned_vertex) {
	enum { VERTICES = 40, BONES = 5 };
	int narrowed = 0;
	for (int round = 0; round < 100; round++) {
		LimnVec3 positions[VERTICES], offsets[VERTICES];
		int32_t bones[VERTICES][2];
		float weights[VERTICES][2], morph = random_between(-2, 2);
		for (int i = 0; i < VERTICES; i++) {
			positions[i] = random_point(1);
			offsets[i] = random_point(0.5F);
			bones[i][0] = (int32_t)random_below(BONES);
			bones[i][1] = (int32_t)random_below(BONES);
			weights[i][0] = random_between(0, 1);
			weights[i][1] = 1 - weights[i][0];
		}
		LimnTransform posed[BONES];
		for (int i = 0; i < BONES; i++)
			posed[i] = random_transform();

		LimnSkinView surface = {positions, bones[0], weights[0], VERTICES, 2};
		LimnPoseBounds bounds = limn_pose_bounds_create();
		CHECK(limn_pose_bounds_add_surface(&bounds, &surface));
		CHECK(limn_pose_bounds_add_shape(&bounds, 0, &surface, offsets, true));
		const LimnPose pose = {posed, &morph, BONES, 1};
		LimnBox box = limn_pose_bounds_box(&bounds, &pose, false);
		LimnCamera camera = random_camera(round % 2);
		LimnTransform view_from_mesh = random_transform();
		view_from_mesh.origin.z = random_between(-100, 0);
		LimnBox whole = limn_box_footprint(box, &view_from_mesh, &camera), footprint = whole;
		limn_pose_narrow(&footprint, &bounds, &pose, &view_from_mesh, &camera);
		narrowed += footprint.high.x - footprint.low.x < 0.9F * (whole.high.x - whole.low.x);
		limn_pose_bounds_destroy(&bounds);
		for (int i = 0; i < VERTICES; i++) {
			LimnVec3 morphed = limn_add(positions[i], limn_scale(offsets[i], morph)), skinned = {0};
			for (int j = 0; j < 2; j++)
				skinned =
				    limn_add(skinned, limn_scale(limn_transform_point(&posed[bones[i][j]], morphed),
				                                 weights[i][j]));
			CHECK(holds(box, skinned, 1e-4F));
			LimnVec3 p = limn_transform_point(&view_from_mesh, skinned);
			CHECK(-p.z < camera.near || -p.z > camera.far ||
			      holds(footprint, seen_at(p, &camera), 1e-4F));
		}
	}
	CHECK(narrowed > 30);
}

TEST(billboards_stray_no_further_than_is_said) {
	for (int round = 0; round < 2000; round++) {
		LimnBox each = limn_box_with(limn_box_with((LimnBox){0}, random_point(1)), random_point(1));
		LimnTransform copy = random_transform();
		LimnBox all = limn_box_transformed(each, &copy);
		LimnVec3 scale = round % 2 ? limn_transform_scale(&copy) : (LimnVec3){1, 1, 1};
		LimnBox scaled = limn_box_transformed(
		    each, &(LimnTransform){.rows = {{.x = scale.x}, {.y = scale.y}, {.z = scale.z}}});
		float stray = limn_facing_stray(each, all);
		CHECK(isfinite(stray));
		CHECK(limn_box_distance(all, copy.origin) + limn_box_radius(scaled) <= stray + 1e-4F);
	}
	const LimnBox aside = {{1, 0, 0}, {2, 1, 1}};
	CHECK(isinf(limn_facing_stray(aside, aside)) && isinf(limn_facing_stray((LimnBox){0}, aside)));
}

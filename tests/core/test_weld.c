#include "check.h"

#include "core/weld.h"

#include <float.h>

static int count_points(const LimnVec3 *positions, int count) {
	LimnWeld weld;
	CHECK(limn_weld_create(&weld, positions, count));
	int points = weld.points.count;
	for (int i = 0; i < points; i++)
		CHECK(limn_is_finite(weld.points.items[i]));
	limn_weld_destroy(&weld);
	return points;
}

TEST(weld_joins_noise_and_keeps_detail_at_any_size) {
	const float sizes[] = {1e-30f, 1e-4f, 1, 1e6f, FLT_MAX};
	for (int i = 0; i < LIMN_COUNT_OF(sizes); i++) {
		float s = sizes[i];
		LimnVec3 positions[] = {{0, 0, 0}, {-0.0f, 0, 0},     {s * 1e-7f, 0, 0},
		                        {s, s, s}, {s * 1e-4f, 0, 0}, {-s, 0, 0}};
		CHECK(count_points(positions, 6) == 4);
	}
}

TEST(weld_joins_points_across_cell_borders) {
	/* At this distance about one pair in five straddles a border. */
	enum { PAIRS = 2000 };
	static LimnVec3 positions[2 * PAIRS];
	for (int i = 0; i < PAIRS; i++) {
		positions[i] = (LimnVec3){random_between(0, 1), random_between(0, 1), random_between(0, 1)};
		positions[PAIRS + i] = limn_add(positions[i], (LimnVec3){2e-6f, -2e-6f, 2e-6f});
	}
	CHECK(count_points(positions, 2 * PAIRS) == PAIRS);
}

TEST(weld_allows_for_rounding_far_from_the_origin) {
	LimnVec3 positions[] = {{1000, 0, 0}, {nextafterf(1000, 0), 0, 0}, {1001, 0, 0}};
	CHECK(count_points(positions, 3) == 2);
}

TEST(weld_skips_positions_that_are_not_finite) {
	LimnVec3 positions[] = {{NAN, 0, 0}, {1, 2, 3}, {0, INFINITY, 0}, {1, 2, 4}};
	LimnWeld weld;
	CHECK(limn_weld_create(&weld, positions, 4));
	const int32_t *ids = weld.ids.items;
	CHECK(ids[0] == -1 && ids[1] == 0 && ids[2] == -1 && ids[3] == 1);
	limn_weld_destroy(&weld);
	CHECK(count_points(positions, 1) == 0);
	CHECK(count_points(NULL, 0) == 0);
}

TEST(weld_is_quick_when_all_positions_coincide) {
	static LimnVec3 positions[200000];
	CHECK(count_points(positions, LIMN_COUNT_OF(positions)) == 1);
}

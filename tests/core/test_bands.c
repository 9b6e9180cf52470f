#include "check.h"

#include "core/bands.h"

TEST(bands_are_found_only_where_footprints_overlap) {
	static LimnBandGrid grid;
	limn_bands_cover(&grid, (LimnBox){{-5, 0.1f, 0}, {0.3f, 0.3f, 0}}, 1);
	limn_bands_cover(&grid, (LimnBox){{0.6f, 0.1f, 0}, {1e30f, 0.3f, 0}}, 4);
	CHECK(limn_bands_cover(&grid, (LimnBox){{0.2f, 0.2f, 0}, {0.7f, 0.9f, 0}}, 0) == 5);
	CHECK(limn_bands_cover(&grid, (LimnBox){{0.4f, 0, 0}, {0.5f, 1, 0}}, 0) == 0);
	CHECK(limn_bands_cover(&grid, (LimnBox){{-2, 0, 0}, {-1, 1, 0}}, 0) == 0);
	CHECK(limn_bands_cover(&grid, LIMN_EMPTY_BOX, 0) == 0);
}

TEST(bands_keep_their_order_for_as_long_as_they_last) {
	CHECK(limn_bands_choose(0, 4) == 0);
	CHECK(limn_bands_choose(0x2, 4) == 2);
	CHECK(limn_bands_choose(0xC, 4) == 1);
	CHECK(limn_bands_choose(0xF, 4) == 3);
}

#include "core/bands.h"

static int cell_at(float share) {
	return (int)limn_clamp(share * LIMN_BAND_CELLS, 0, LIMN_BAND_CELLS - 1);
}

uint32_t limn_bands_cover(LimnBandGrid *grid, LimnBox footprint, uint32_t bands) {
	LimnVec3 low = footprint.low, high = footprint.high;
	if (!(low.x < 1 && low.y < 1 && high.x > 0 && high.y > 0))
		return 0;
	uint32_t found = 0;
	for (int y = cell_at(low.y); y <= cell_at(high.y); y++)
		for (int x = cell_at(low.x); x <= cell_at(high.x); x++)
			found |= grid->cells[y][x] |= bands;
	return found;
}

int limn_bands_choose(uint32_t taken, int band_count) {
	for (int band = 0; band < band_count; band++)
		if (!(taken >> band))
			return band;
	for (int band = band_count - 1; band >= 0; band--)
		if (!(taken >> band & 1))
			return band;
	return band_count - 1;
}

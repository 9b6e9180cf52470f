/* Gives shapes that overlap on the screen different bands, of which there are at most 31. */
#pragma once

#include "core/bounds.h"

enum { LIMN_BAND_CELLS = 64 };

/* For each cell of a view, a bit for each band that has a shape there. */
typedef struct LimnBandGrid {
	uint32_t cells[LIMN_BAND_CELLS][LIMN_BAND_CELLS];
} LimnBandGrid;

/* Adds `bands` to the cells that a footprint touches, and returns all that those then have. */
uint32_t limn_bands_cover(LimnBandGrid *grid, LimnBox footprint, uint32_t bands);

/* The band after all that are taken; failing that, the last free one; failing that, the last. */
int limn_bands_choose(uint32_t taken, int band_count);

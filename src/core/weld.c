#include "core/weld.h"

#include <float.h>

/* Wide enough that most searches stay in one cell. A cell holds only points that are more than the
 * tolerance apart, which bounds their number. */
#define CELL_TOLERANCES 8

/* A spatial hash (Teschner et al. 2003). Links hold a point's id plus one, so zero ends a chain. */
typedef struct Grid {
	int32_t *heads, *links;
	uint32_t mask;
	float cells_per_unit;
} Grid;

/* The half keeps the faces of the bounds, where many vertices lie, off the cell borders. */
static uint32_t cell_of(const Grid *grid, float coordinate) {
	return (uint32_t)(coordinate * grid->cells_per_unit + 1.5F);
}

static int32_t *head_of(const Grid *grid, uint32_t x, uint32_t y, uint32_t z) {
	uint64_t key = (x | (uint64_t)y << 20 | (uint64_t)z << 40) * 0x9E3779B97F4A7C15U;
	return &grid->heads[((key ^ key >> 32) * 0x9E3779B97F4A7C15U) >> 32 & grid->mask];
}

static int32_t find_or_add(LimnWeld *weld, const Grid *grid, LimnVec3 p) {
	float reach = weld->tolerance;
	for (uint32_t x = cell_of(grid, p.x - reach); x <= cell_of(grid, p.x + reach); x++)
		for (uint32_t y = cell_of(grid, p.y - reach); y <= cell_of(grid, p.y + reach); y++)
			for (uint32_t z = cell_of(grid, p.z - reach); z <= cell_of(grid, p.z + reach); z++)
				for (int32_t link = *head_of(grid, x, y, z); link; link = grid->links[link - 1]) {
					LimnVec3 gap = limn_sub(weld->points.items[link - 1], p);
					if (fabsf(gap.x) <= reach && fabsf(gap.y) <= reach && fabsf(gap.z) <= reach)
						return link - 1;
				}
	int32_t *head = head_of(grid, cell_of(grid, p.x), cell_of(grid, p.y), cell_of(grid, p.z));
	int32_t id = weld->points.count++;
	weld->points.items[id] = p;
	grid->links[id] = *head;
	*head = id + 1;
	return id;
}

bool limn_weld_create(LimnWeld *out_weld, const LimnVec3 *positions, int count) {
	*out_weld = (LimnWeld){0};
	LimnVec3 low = {FLT_MAX, FLT_MAX, FLT_MAX}, high = limn_scale(low, -1);
	float magnitude = 0;
	for (int i = 0; i < count; i++) {
		LimnVec3 p = positions[i];
		if (!limn_is_finite(p))
			continue;
		low = (LimnVec3){limn_min(p.x, low.x), limn_min(p.y, low.y), limn_min(p.z, low.z)};
		high = (LimnVec3){limn_max(p.x, high.x), limn_max(p.y, high.y), limn_max(p.z, high.z)};
		magnitude = limn_max(limn_max(fabsf(p.x), fabsf(p.y)), limn_max(fabsf(p.z), magnitude));
	}
	/* In double, since the distance between two finite floats can overflow a float. */
	double size =
	    fmax((double)high.x - low.x, fmax((double)high.y - low.y, (double)high.z - low.z));
	double scale = size > 0 ? 1 / size : 0;
	/* Rounding grows with the distance from the origin, however small the mesh is. */
	out_weld->tolerance = limn_clamp((float)(magnitude * scale * FLT_EPSILON), 4e-6F, 1e-3F);

	Grid grid = {.cells_per_unit = 1 / (CELL_TOLERANCES * out_weld->tolerance)};
	while ((int)grid.mask < count)
		grid.mask = grid.mask * 2 + 1;
	grid.heads = limn_calloc((size_t)grid.mask + 1, sizeof *grid.heads);
	grid.links = limn_calloc((size_t)grid.mask + 1, sizeof *grid.links);
	bool ok = grid.heads && grid.links && LIMN_RESIZE(out_weld->ids, count) &&
	          LIMN_RESERVE(out_weld->points, count);
	for (int i = 0; ok && i < count; i++) {
		LimnVec3 p = positions[i];
		LimnVec3 p_unit = {(float)(((double)p.x - low.x) * scale),
		                   (float)(((double)p.y - low.y) * scale),
		                   (float)(((double)p.z - low.z) * scale)};
		out_weld->ids.items[i] = limn_is_finite(p) ? find_or_add(out_weld, &grid, p_unit) : -1;
	}
	free(grid.heads);
	free(grid.links);
	if (!ok)
		limn_weld_destroy(out_weld);
	return ok;
}

void limn_weld_destroy(LimnWeld *weld) {
	free(weld->ids.items);
	free(weld->points.items);
	*weld = (LimnWeld){0};
}

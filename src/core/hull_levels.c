/* Gives a shell levels of detail. */
#include "core/hull.h"

/* Each level brings vertices of its own, which the engine skins whichever level it draws. So a
 * level may have only this share of the last one's triangles. */
#define LEVEL_SHARE 0.7F

static int last_level_size(const LimnHullSurface *shell) {
	const LimnHullLevel *levels = shell->levels.items;
	return shell->indices.count - (levels ? levels[shell->levels.count - 1].first_index : 0);
}

static bool append(LimnHullSurface *shell, const LimnHullSurface *level, float error) {
	int first = shell->sources.count;
	bool ok = LIMN_PUSH(shell->levels, (LimnHullLevel){error, shell->indices.count});
	for (int i = 0; ok && i < level->sources.count; i++)
		ok = LIMN_PUSH(shell->sources, level->sources.items[i]) &&
		     LIMN_PUSH(shell->directions, level->directions.items[i]) &&
		     LIMN_PUSH(shell->under, level->under.items[i]);
	for (int i = 0; ok && i < level->indices.count; i++)
		ok = LIMN_PUSH(shell->indices, first + level->indices.items[i]);
	return ok;
}

bool limn_hull_add_level(LimnHullSurface *shells, const LimnMeshView *coarser, int surface_count,
                         float error) {
	double room = 0, least = 0, size = 0;
	for (int s = 0; s < surface_count; s++) {
		room += LEVEL_SHARE * (float)last_level_size(&shells[s]);
		least += coarser[s].indices ? coarser[s].index_count : coarser[s].vertex_count;
	}
	if (least > room)
		return true;
	LimnHullSurface *level = limn_calloc((size_t)surface_count, sizeof *level);
	if (!level)
		return false;
	bool ok = limn_hull_create(level, coarser, surface_count);
	for (int s = 0; s < surface_count; s++)
		size += level[s].indices.count;
	for (int s = 0; ok && size <= room && s < surface_count; s++)
		ok = append(&shells[s], &level[s], error);
	limn_hull_destroy(level, surface_count);
	free(level);
	return ok;
}

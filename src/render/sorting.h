/* Decides where a view's screen lines, which are one object, sort among the transparent ones. */
#pragma once

#include "core/cells.h"
#include "render/drawable.h"
#include "render/view.h"

/* The engine draws by rising priority, and then by falling distance. */
typedef struct LimnSortPlace {
	int priority;
	float distance;
	bool given; /* or else any distance will do */
} LimnSortPlace;

/* Moves `earliest` past a drawable that is blended, and so would paint over its own fill. */
void limn_sort_after(LimnSortPlace *earliest, const LimnDrawable *drawable, const LimnView *view);

LimnSortPlace limn_sort_place_of_lines(LimnSortPlace earliest, const LimnShape *shapes, int count,
                                       const LimnCamera *camera);

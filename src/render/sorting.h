/* Decides where a view's two draws of screen outlines sort among the transparent objects. */
#pragma once

#include "core/cells.h"
#include "render/drawable.h"
#include "render/view.h"

/* The engine draws by rising priority, and then by falling distance. */
typedef struct LimnSortPlace {
	int priority;
	float distance;
	bool given;
} LimnSortPlace;

/* Whether its node's transparency or visibility range blends all of it in a view. */
bool limn_is_faded(const LimnDrawable *drawable, const LimnView *view);

/* Returns whether any pass of the drawable is blended, and if so moves `place` past it. */
bool limn_sort_after(LimnSortPlace *place, const LimnDrawable *drawable, const LimnView *view);

LimnSortPlace limn_sort_place_of_lines(const LimnShape *shapes, int count,
                                       const LimnCamera *camera);

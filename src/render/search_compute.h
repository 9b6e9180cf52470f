/* Runs the search as compute shaders, from a compositor effect on the mask's own camera. */
#pragma once

#include "core/layout.h"
#include "engine/engine.h"

/* It has no padding, so it can be compared. */
typedef struct LimnSearchSizes {
	int used[LIMN_PASS_COUNT], capacity[LIMN_PASS_COUNT]; /* for each pass, in rows of its buffer */
	LimnVec2i atlas_px;
} LimnSearchSizes;

typedef struct LimnComputeSearch {
	GdRid compositor, effect;
	GdRid mask, field; /* the results, as textures that keep these RIDs when they are resized */
	LimnSearchSizes sizes;
	struct LimnComputeJob *job; /* belongs to the render thread */
} LimnComputeSearch;

/* Zeroed if memory runs out. */
LimnComputeSearch limn_compute_search_create(GdRid mask_camera, int tag);
void limn_compute_search_destroy(LimnComputeSearch *search);

void limn_compute_search_run(LimnComputeSearch *search, LimnSearchSizes sizes);

/* Frees the pipelines, on the render thread. */
void limn_compute_search_shut_down(void);

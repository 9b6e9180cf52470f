/* Runs the search as compute shaders. For the render thread. */
#pragma once

#include "core/layout.h"
#include "engine/engine.h"

/* In rows of each pass's buffer. It has no padding, so it can be hashed. */
typedef struct LimnSearchSizes {
	int used[LIMN_PASS_COUNT], capacity[LIMN_PASS_COUNT];
} LimnSearchSizes;

typedef struct LimnComputeSearch {
	GdRid field; /* the result, as a texture of the server that keeps its RID when it is resized */
	int tag;
	LimnSearchSizes sizes;
	GdRid buffers[LIMN_PASS_COUNT], sets[LIMN_PASS_COUNT];
	GdRid proxies; /* borrowed: the one in the sets */
} LimnComputeSearch;

LimnComputeSearch limn_compute_search_create(int tag);
void limn_compute_search_destroy(LimnComputeSearch *search);

/* Before the frame is drawn, so that the composite's material is updated in time. */
void limn_compute_search_resize(LimnComputeSearch *search, LimnSearchSizes sizes);
/* The device's textures: what the pieces drew, and what the proxies did, or none. */
void limn_compute_search_dispatch(LimnComputeSearch *search, GdRid mask, GdRid proxies);

/* Frees the shaders. */
void limn_compute_search_shut_down(void);

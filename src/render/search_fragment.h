/* Runs the search as a chain of 2D viewports, for the renderer that has no compute. */
#pragma once

#include "render/offscreen.h"
#include "render/search_compute.h"

typedef struct LimnFragmentPass {
	LimnOffscreen target;
	GdRid canvas, item, material;
	int rows;
} LimnFragmentPass;

typedef struct LimnFragmentSearch {
	LimnFragmentPass passes[LIMN_PASS_COUNT];
} LimnFragmentSearch;

/* The mask's viewport must be an older child of the same parent. Name it with _set_mask. */
LimnFragmentSearch limn_fragment_search_create(GdRid parent_viewport, int tag);
void limn_fragment_search_destroy(LimnFragmentSearch *search);
void limn_fragment_search_set_mask(const LimnFragmentSearch *search, GdRid mask_texture);

void limn_fragment_search_run(LimnFragmentSearch *search, LimnSearchSizes sizes);

/* Frees the shaders. */
void limn_fragment_search_shut_down(void);

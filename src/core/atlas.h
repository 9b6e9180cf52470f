/* Packs rectangles into shelves, in an atlas whose size seldom changes. */
#pragma once

#include "core/array.h"
#include "core/vec.h"

enum { LIMN_MAX_ATLAS_PX = 8192 };

typedef struct LimnAtlasItem {
	LimnVec2i size;   /* each side from 1 to LIMN_MAX_ATLAS_PX */
	LimnVec2i corner; /* set by packing */
} LimnAtlasItem;

typedef struct LimnAtlas {
	LIMN_ARRAY(LimnAtlasItem) items; /* filled by the caller */
	LimnVec2i size;
	int roomy_frames;
	LIMN_ARRAY(int) by_height, height_starts;
} LimnAtlas;

/* Call once a frame. Keeps the size while the items fit and use a fair part of it.
 * Returns false if they do not fit the largest atlas, or memory runs out. */
bool limn_atlas_pack(LimnAtlas *atlas);
void limn_atlas_destroy(LimnAtlas *atlas);

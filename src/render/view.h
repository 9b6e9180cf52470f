/* A viewport and its camera, as plain data. The RIDs are borrowed. */
#pragma once

#include "core/bounds.h"
#include "core/records.h"
#include "engine/engine.h"

typedef struct LimnView {
	int tag;
	GdRid viewport, scenario;
	uint32_t cull_mask; /* with the tag */
	LimnTransform world_from_view;
	LimnCamera camera;
	LimnVec2i size_px;   /* of the 3D render, after any 3D scaling */
	float unit_height;   /* in pixels of `thickness` */
	float lod_threshold; /* as a share of the view's width */
	bool transparent;    /* a texture with no background, to be laid over something else */
	bool soft;           /* its edges are antialiased or jittered */
	bool temporal;       /* it blends frames, by their motion vectors */
	bool stereo;
	bool on_demand; /* the server draws it only on frames that show it */
	LimnTone tone;
} LimnView;

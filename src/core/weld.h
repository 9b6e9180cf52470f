/* Finds the vertices that share a position, up to float noise. */
#pragma once

#include "core/array.h"
#include "core/vec.h"

typedef struct LimnWeld {
	LIMN_ARRAY(int32_t) ids; /* per position: its entry in points, or -1 if it is not finite */
	/* In unit space: moved and scaled evenly to fit the cube from 0 to 1, so that arithmetic on
	 * them neither overflows nor underflows, whatever the mesh's size. */
	LIMN_ARRAY(LimnVec3) points;
	float tolerance; /* in unit space: 4e-6, and more for a mesh far from its origin */
} LimnWeld;

/* Each position joins an earlier point that is within the tolerance on every axis, or starts a new
 * one. Takes linear time. Returns false, leaving out_weld empty, if memory runs out. */
bool limn_weld_create(LimnWeld *out_weld, const LimnVec3 *positions, int count);
void limn_weld_destroy(LimnWeld *weld);

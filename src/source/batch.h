/* The copies of a MultiMesh's or a GridMap's drawables, kept until what they come from changes. */
#pragma once

#include "source/source.h"

/* Those of one drawable. */
typedef struct LimnBatch {
	uint64_t origin; /* a hash of all that it was made from */
	uint64_t hash;   /* of `floats`, once that is asked for */
	LIMN_ARRAY(float) floats;
	int count;
	float reach;
	LimnBox box;
	bool left_some; /* MultiMesh: for the next batch */
	int cells_end;  /* GridMap: its cells come before this one, and after the last batch's */
} LimnBatch;

typedef struct LimnGridCell {
	int32_t item;
	GdVec3i place;
} LimnGridCell;

typedef struct LimnBatches {
	LIMN_ARRAY(LimnBatch) all;
	LIMN_ARRAY(LimnGridCell) cells; /* sorted by item */
	uint64_t cells_origin;
} LimnBatches;

/* Made on first use. NULL if memory runs out. */
LimnBatches *limn_batches_of(LimnSource *source);
/* Keeps the first ones as they are. Returns false if memory runs out. */
bool limn_batches_resize(LimnBatches *batches, int count);
/* Safe on NULL. */
void limn_batches_destroy(LimnBatches *batches);

/* Unless the batch was made from `origin`, empties it and returns true. 0 always empties it. */
bool limn_batch_restart(LimnBatch *batch, uint64_t origin);
/* copy: one of the drawable's mesh, in the layout that its copies state. */
void limn_batch_add(LimnBatch *batch, const LimnDrawable *drawable, const float *copy);
/* Gives the drawable these copies and their box. */
void limn_batch_lend(LimnBatch *batch, LimnDrawable *drawable);

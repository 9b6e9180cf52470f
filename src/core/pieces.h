/* Places the surfaces that Limn draws into the mask itself, and groups them into draw calls. */
#pragma once

#include "core/map.h"
#include "core/records.h"

/* One surface of a shape, as one view sees it. It has no padding, so it can be hashed. */
typedef struct LimnPiece {
	LimnTransform view_from_mesh;
	LimnVec2 low, high;   /* the corners of its footprint */
	uint64_t pose;        /* a hash of its bones */
	const void *geometry; /* equal among pieces that can share a draw call; not NULL */
	int shape;            /* its id */
	int bones_at;         /* their LimnBoneRecords, or 0 */
} LimnPiece;

typedef LIMN_ARRAY(LimnPiece) LimnPieces;

typedef struct LimnPieceBatch {
	const void *geometry;
	int first_at, count; /* of its LimnPieceRecords */
} LimnPieceBatch;

typedef struct LimnPieceBatches {
	LIMN_ARRAY(LimnPieceBatch) all;
	LimnMap by_geometry;      /* an index plus one */
	LIMN_ARRAY(int) of_piece; /* an index; negative for a piece that misses its cell */
} LimnPieceBatches;

/* Appends a record for each piece that reaches into its shape's cell. view: has its shapes' table
 * and the mask's size. Returns false if the records or memory are full. */
bool limn_pieces_record(LimnPieceBatches *batches, LimnRecords *records, const LimnViewRecord *view,
                        const LimnPieces *all, bool orthogonal);
void limn_piece_batches_destroy(LimnPieceBatches *batches);

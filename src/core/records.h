/* What the shaders are told each frame: one list of RGBA float texels, which starts with a record
 * for each view tag. A field that ends in _at is the index of a texel in it.
 * shaders/records.gdshaderinc names the same rows. */
#pragma once

#include "core/array.h"
#include "core/layout.h"
#include "core/vec.h"

typedef LIMN_ARRAY(LimnVec4) LimnRecords;

typedef struct LimnTone {
	float mapper; /* a LIMN_TONE_ value */
	float exposure, white, contrast;
} LimnTone;

/* Two whole numbers from LIMN_PAIR_LEAST to LIMN_PAIR_GREATEST, in the room of one float. */
typedef struct LimnPair {
	uint16_t x, y;
} LimnPair;

enum { LIMN_PAIR_LEAST = -8000, LIMN_PAIR_GREATEST = 24000 };

static inline LimnPair limn_pair(int x, int y) {
	return (LimnPair){(uint16_t)(x + LIMN_PAIR_BIAS), (uint16_t)(y + LIMN_PAIR_BIAS)};
}

static inline LimnVec2i limn_unpair(LimnPair pair) {
	return (LimnVec2i){pair.x - LIMN_PAIR_BIAS, pair.y - LIMN_PAIR_BIAS};
}

typedef struct LimnViewRecord {
	LimnVec4 projection; /* LimnCamera's lens */

	LimnVec2 size_px;             /* that of the 3D render, unless a crowd lowers it */
	float shapes_at, shape_count; /* a table: for each shape id, its cell's record, or 0 */

	float px_per_unit; /* per pixel of `thickness` */
	float soft;        /* 1 where the scene's edges are antialiased or jittered */
	float unit_height; /* the view's height in pixels of `thickness` */
	float unused;

	float tiles_at, tile_count, tile_px;
	float time; /* in seconds; 0 while no style moves */

	float chunks_at[LIMN_PASS_COUNT]; /* for each search pass, a table: each chunk's cell, or 0 */
	float unused_too;

	LimnTone tone;

	LimnVec2 mask_range; /* the far and the near depth; their reciprocals in perspective */
	float near;
	LimnPair mask_px;
} LimnViewRecord;

/* One shape, or several that merge, in the atlas and in the search's buffers. */
typedef struct LimnCellRecord {
	LimnPair first_node, node_count; /* the search's grid, in the view's pixels */
	float field_at;                  /* in that buffer */
	LimnPair stride_features;        /* pixels between nodes, and LIMN_FEATURE_ bits */

	LimnPair corner, size; /* what the mask covers, in the view's pixels */
	LimnPair atlas_corner;
	float paint_at;

	float words_at, rows_at; /* in those buffers */
	LimnPair reach;          /* how far to search from outside and inside the shape, in pixels */
	float blur_radius;       /* 0 without LIMN_FEATURE_DISC */

	float dash_period;   /* a dash and a space, in pixels; 0 without dashes */
	float dash_offset;   /* from the edge to the middle of the line */
	float dash_anchor_x; /* where a dash starts, in the view's pixels */
	float nearest_depth; /* of this cell and all that follow it */
} LimnCellRecord;

/* How a line looks. Colours are linear and premultiplied; lengths are in the style's unit. */
typedef struct LimnPaint {
	LimnColor color;
	LimnColor hidden_color;

	float thickness;
	float world_units; /* 0 or 1 */
	float profile;
	float gap;

	float group; /* 0 if it merges with no other outline */
	float merge_depth_range;
	float merge_any_surface; /* 0 or 1 */
	float gradient_at;       /* set by the plan */

	float least_width, greatest_width; /* for world units, in pixels of `thickness` */
	float fade_begin, fade_length;     /* in world units; no fade if the length is 0 */

	float pulse_rate, pulse_phase; /* cycles a second, and cycles at time 0 */
	float pulse_amount;
	float unused;

	float dash_length;
	float dash_rate, dash_phase;
	float unused_too;

	LimnColor fill;
	LimnColor hidden_fill;
} LimnPaint;

static inline bool limn_paint_fills(const LimnPaint *paint) {
	return paint->fill.a + paint->hidden_fill.a > 0;
}

/* From 0 at one end, the running integral of a gradient's linear, premultiplied colour. */
typedef struct LimnGradient {
	LimnColor integral[LIMN_GRADIENT_STEPS + 1];
} LimnGradient;

typedef struct LimnPieceRecord {
	LimnVec4 x, y, depth; /* times a point of the mesh; x and y are in the mask's clip space */
	LimnPair atlas_corner, size; /* of its cell */
	float bones_at;
	float unused;
} LimnPieceRecord;

typedef struct LimnBoneRecord {
	LimnVec4 rows[3];
} LimnBoneRecord;

typedef struct LimnTileRecord {
	LimnVec2 corner;
	float list_start, list_count; /* entries of the table at texel 0: cells' records */
} LimnTileRecord;

/* Empties the list but for the views' records, which it zeroes. */
bool limn_records_reset(LimnRecords *records);

/* Appends `size` bytes, or as many zeros if `bytes` is NULL, padded with zeros to whole texels.
 * Returns their texel, or 0 if the records or memory are full. */
int limn_records_add(LimnRecords *records, const void *bytes, size_t size);

/* Valid until the next addition. */
static inline void *limn_records_at(const LimnRecords *records, int at) {
	return records->items + at;
}

// Reads the frame's records from `limn_records`, which the including material declares.
// core/records.h has the same layouts and says what each field means.
// Valid both as GLSL and in Godot's shading language.
#include "../core/layout.h"

// Rounds a number from 0 to 2^23 that is whole, or no sum. Adding costs far less than converting.
int limn_whole(float number) {
	return floatBitsToInt(number + 8388608.0) & 0x7fffff;
}

// For numbers from -2^22 to 2^22. The addition rounds too, but a compiler may move it into a sum.
ivec2 limn_rounded(vec2 numbers) {
	return floatBitsToInt(round(numbers) + 12582912.0) - 0x4b400000;
}

ivec2 limn_pair(float pair) {
	return ivec2(floatBitsToInt(pair) & 0xffff, floatBitsToInt(pair) >> 16) - LIMN_PAIR_BIAS;
}

vec4 limn_record(int at) {
#ifdef LIMN_RECORDS_IN_BUFFER
	return records[at];
#else
	return texelFetch(limn_records, ivec2(at & ((1 << LIMN_RECORDS_SHIFT) - 1), at >> LIMN_RECORDS_SHIFT), 0);
#endif
}

// An entry of a table of whole numbers, four to a texel.
int limn_table(int table_at, int index) {
	vec4 four = limn_record(table_at + (index >> 2));
	vec2 two = (index & 2) == 0 ? four.xy : four.zw;
	return limn_whole((index & 1) == 0 ? two.x : two.y);
}

int limn_view_tag(uint camera_layers) {
	return int(camera_layers >> uint(LIMN_VIEW_TAG_SHIFT)) & (LIMN_MAX_VIEWS - 1);
}

// Texels of a view.
#define LIMN_VIEW_PROJECTION 0
#define LIMN_VIEW_SIZES 1
#define LIMN_VIEW_RASTER 2
#define LIMN_VIEW_TILES 3
#define LIMN_VIEW_CHUNKS_AT 4
#define LIMN_VIEW_TONE 5
#define LIMN_VIEW_DEPTHS 6

vec4 limn_view(int tag, int texel) {
	return limn_record(tag * LIMN_VIEW_TEXELS + texel);
}

float limn_view_time(int tag) {
	return limn_view(tag, LIMN_VIEW_TILES).w;
}

// Texels of a cell.
#define LIMN_CELL_GRID 0
#define LIMN_CELL_MASK 1
#define LIMN_CELL_SEARCH 2
#define LIMN_CELL_DASHES 3

// The last texel of a piece.
#define LIMN_PIECE_CELL 3

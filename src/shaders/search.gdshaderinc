// The three passes that find each shape's nearest edge: a bounded, separable distance transform
// over bit-packed rows, evaluated on a grid of nodes `stride` pixels apart. LIMN_PASS picks one.
// The including shader has the records, and the limn_load_ and limn_keep_ functions.
// Valid both as GLSL and in Godot's shading language.
#include "records.gdshaderinc"

// Coordinates are pixels from the cell's corner.
struct LimnCell {
	ivec2 size;
	ivec2 atlas;
	int words_at;
	int words_wide;
	ivec2 first_node;
	ivec2 node_count;
	int stride;
	int features;
	int rows_at;
	int field_at;
	int reach_out;
	int reach_in;
	float blur_radius;
	float dash_period;
	float dash_offset;
	float dash_anchor_x;
	ivec4 extent; // corners that hold every covered pixel
};

LimnCell limn_cell(int at) {
	vec4 grid = limn_record(at + LIMN_CELL_GRID);
	vec4 mask = limn_record(at + LIMN_CELL_MASK);
	vec4 search = limn_record(at + LIMN_CELL_SEARCH);
	vec4 dashes = vec4(0.0);
	if ((limn_pair(grid.w).y & LIMN_FEATURE_DASHES) != 0) {
		dashes = limn_record(at + LIMN_CELL_DASHES);
	}
	ivec2 corner = limn_pair(mask.x);
	ivec2 size = limn_pair(mask.y);
	ivec2 reach = limn_pair(search.z);
	int words_at = limn_whole(search.x);
	return LimnCell(size, limn_pair(mask.z), words_at, (size.x + 31) >> 5, limn_pair(grid.x) - corner,
			limn_pair(grid.y), limn_pair(grid.w).x, limn_pair(grid.w).y, limn_whole(search.y), limn_whole(grid.z), reach.x, reach.y, search.w,
			dashes.x, dashes.y, dashes.z - float(corner.x), limn_load_extent(words_at - LIMN_EXTENT_WORDS, size));
}

// The column and row of an item in a list with rows of `wide`. Dividing whole numbers is slow.
ivec2 limn_place_in_rows(int index, int wide) {
	int row = limn_whole(float(index) / float(wide));
	int column = index - row * wide;
	return column < 0 ? ivec2(column + wide, row - 1) : ivec2(column, row);
}

#if LIMN_PASS == LIMN_PASS_WORDS

vec4 limn_search_cell(LimnCell cell, int index) {
	ivec2 first = limn_place_in_rows(max(index - cell.words_at, 0), cell.words_wide) * ivec2(32, 1);
	int count = index >= cell.words_at && first.y < cell.size.y ? min(cell.size.x - first.x, 32) : 0;
	uint bits = 0u;
	for (int i = 0; i < count; i++) {
		bits |= uint(limn_load_coverage(cell.atlas + first + ivec2(i, 0), cell.features)) << uint(i);
	}
	if (bits != 0u) {
		limn_keep_extent(cell.words_at - LIMN_EXTENT_WORDS, first.xyxy + ivec4(limn_lowest_bit(bits), 0, limn_highest_bit(bits) + 1, 1));
	}
	return vec4(uvec4(bits, bits >> 8u, bits >> 16u, bits >> 24u) & uvec4(255u));
}

#else

uint limn_word(LimnCell cell, int column, int y) {
	bool within = column >= 0 && column < cell.words_wide && y >= 0 && y < cell.size.y;
	uint word = limn_load_word(cell.words_at + (within ? y * cell.words_wide + column : 0));
	return within ? word : 0u;
}

bool limn_covered(LimnCell cell, ivec2 pixel) {
	return ((limn_word(cell, pixel.x >> 5, pixel.y) >> uint(pixel.x & 31)) & 1u) != 0u;
}

// How far a pixel is from the extent, along each axis.
ivec2 limn_gap(LimnCell cell, ivec2 pixel) {
	return max(max(cell.extent.xy - 1 - pixel, pixel - cell.extent.zw), ivec2(0));
}

#include "search_dashes.gdshaderinc"

#endif
#if LIMN_PASS == LIMN_PASS_ROWS
#include "search_rows.gdshaderinc"
#endif
#if LIMN_PASS == LIMN_PASS_FIELD
#include "search_field.gdshaderinc"
#endif

// The value of texel `index` of this pass's buffer, which is in `chunk`.
vec4 limn_search(int tag, int chunk, int index) {
	int at = limn_table(limn_whole(limn_view(tag, LIMN_VIEW_CHUNKS_AT)[LIMN_PASS]), chunk);
	if (at == 0) {
		return vec4(0.0);
	}
	return limn_search_cell(limn_cell(at), index);
}

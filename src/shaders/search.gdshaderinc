// The three passes that find each shape's nearest edge: a bounded, separable distance transform
// over bit-packed rows, evaluated on a grid of nodes `stride` pixels apart. LIMN_PASS picks one.
// The including shader has limn_records, limn_mask, limn_load_word and limn_load_row.
// Valid both as GLSL and in Godot's shading language.
#include "records.gdshaderinc"
#include "mask_code.gdshaderinc"

// Coordinates are pixels from the cell's corner.
struct LimnCell {
	ivec2 size;
	ivec2 atlas;
	int words_at;
	int words_wide;
	ivec2 first_node;
	ivec2 node_count;
	int stride;
	int rows_at;
	int field_at;
	int reach_out;
	int reach_in;
	float blur_radius;
	float dash_period;
	float dash_offset;
	float dash_anchor_x;
};

LimnCell limn_cell(int at) {
	ivec4 rect = ivec4(limn_record(at + LIMN_CELL_RECT));
	ivec4 storage = ivec4(limn_record(at + LIMN_CELL_STORAGE));
	ivec4 nodes = ivec4(limn_record(at + LIMN_CELL_NODES));
	ivec4 search = ivec4(limn_record(at + LIMN_CELL_SEARCH));
	vec4 reach = limn_record(at + LIMN_CELL_REACH);
	vec4 rows = limn_record(at + LIMN_CELL_ROWS);
	return LimnCell(rect.zw, storage.xy, storage.z, storage.w, nodes.xy - rect.xy, nodes.zw, search.x,
			int(rows.x), search.z, int(reach.x), int(reach.y), reach.z, rows.y, rows.z, rows.w - float(rect.x));
}

#if LIMN_PASS == LIMN_PASS_WORDS

vec4 limn_search_cell(LimnCell cell, int index) {
	int y = (index - cell.words_at) / cell.words_wide;
	int x = (index - cell.words_at - y * cell.words_wide) * 32;
	int count = y < cell.size.y ? min(cell.size.x - x, 32) : 0;
	uint bits = 0u;
	for (int i = 0; i < count; i++) {
		bits |= limn_mask_covers(texelFetch(limn_mask, cell.atlas + ivec2(x + i, y), 0)) ? 1u << uint(i) : 0u;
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

#include "search_dashes.gdshaderinc"

#endif
#if LIMN_PASS == LIMN_PASS_ROWS
#include "search_rows.gdshaderinc"
#endif
#if LIMN_PASS == LIMN_PASS_FIELD
#include "search_field.gdshaderinc"
#endif

// The value of texel `index` of this pass's buffer.
vec4 limn_search(int tag, int index) {
	int chunk = index / LIMN_CHUNK;
	if (chunk >= int(limn_view(tag, LIMN_VIEW_CHUNK_COUNTS)[LIMN_PASS])) {
		return vec4(0.0);
	}
	int table_at = int(limn_view(tag, LIMN_VIEW_CHUNKS_AT)[LIMN_PASS]);
	return limn_search_cell(limn_cell(limn_table(table_at, chunk)), index);
}

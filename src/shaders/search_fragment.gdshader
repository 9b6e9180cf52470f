// A search pass that fills a 2D viewport, where there is no compute. The C side defines LIMN_PASS.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform highp sampler2D limn_records : filter_nearest;
uniform highp sampler2D limn_mask : filter_nearest;
uniform highp sampler2D limn_words : filter_nearest;
uniform highp sampler2D limn_rows : filter_nearest;
uniform int limn_tag;

#include "buffers.gdshaderinc"
#include "records.gdshaderinc"
#include "mask_code.gdshaderinc"

uint limn_load_word(int index) {
	return limn_word_of(texelFetch(limn_words, limn_buffer_texel(index), 0));
}

vec4 limn_load_row(int index) {
	return texelFetch(limn_rows, limn_buffer_texel(index), 0);
}

bool limn_load_coverage(ivec2 texel, int features) {
	return limn_mask_covers(texelFetch(limn_mask, texel, 0));
}

// Fragments cannot gather an extent.
void limn_keep_extent(int at, ivec4 extent) {
}

ivec4 limn_load_extent(int at, ivec2 size) {
	return ivec4(0, 0, size);
}

#include "search.gdshaderinc"

void fragment() {
	ivec2 texel = ivec2(FRAGCOORD.xy);
	int index = (texel.y << LIMN_BUFFER_SHIFT) + texel.x;
	COLOR = limn_search(limn_tag, index / LIMN_CHUNK, index);
}

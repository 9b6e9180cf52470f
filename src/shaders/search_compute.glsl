// A search pass as a compute shader. The C side puts #version and LIMN_PASS in front.
#include "device.gdshaderinc"
layout(binding = 1) uniform sampler2D limn_mask;
layout(binding = 2, std430) restrict buffer Words {
	uint words[];
};
layout(binding = 3, std430) restrict buffer Rows {
	uint rows[]; // each texel's xy, and from constants.start on its seldom needed zw
};
layout(binding = 4, rgba16f) uniform restrict writeonly image2D field;
layout(binding = 5) uniform sampler2D proxies;

#include "buffers.gdshaderinc"
#include "extent.gdshaderinc"
#include "mask_code.gdshaderinc"

uint limn_load_word(int index) {
	return words[index];
}

vec4 limn_load_row(int index) {
	return vec4(unpackHalf2x16(rows[index]), unpackHalf2x16(rows[constants.start + index]));
}

// The mask has only the pieces so far.
bool limn_load_coverage(ivec2 texel, int features) {
	bool covered = false;
	if ((features & LIMN_FEATURE_PIECES) != 0) {
		covered = texelFetch(limn_mask, texel, 0).r > 0.0;
	}
	if ((features & LIMN_FEATURE_PROXIES) != 0) {
		covered = limn_mask_covers(texelFetch(proxies, texel, 0)) || covered;
	}
	return covered;
}

void limn_keep_extent(int at, ivec4 extent) {
	uvec4 kept = uvec4(LIMN_FAR_CORNER - extent.xy, extent.zw);
	for (int i = 0; i < 4; i++) {
		if (words[at + i] < kept[i]) {
			atomicMax(words[at + i], kept[i]);
		}
	}
}

ivec4 limn_load_extent(int at, ivec2 size) {
	return limn_kept_extent(at);
}

#include "search.gdshaderinc"

layout(local_size_x = LIMN_CHUNK) in;

// Dispatched as a row of groups for each row of the buffer.
void main() {
	int chunk = int((gl_WorkGroupID.y << LIMN_BUFFER_SHIFT) / LIMN_CHUNK + gl_WorkGroupID.x);
	int index = chunk * LIMN_CHUNK + int(gl_LocalInvocationID.x);
	vec4 texel = limn_search(constants.tag, chunk, index);
#if LIMN_PASS == LIMN_PASS_WORDS
	if (texel != vec4(0.0)) {
		words[index] = limn_word_of(texel);
	}
#elif LIMN_PASS == LIMN_PASS_ROWS
	if (texel.x != LIMN_UNREAD) {
		rows[index] = packHalf2x16(texel.xy);
	}
	if (texel.z != LIMN_UNREAD) {
		rows[constants.start + index] = packHalf2x16(texel.zw);
	}
#else
	imageStore(field, ivec2(gl_GlobalInvocationID.xy), texel);
#endif
}

// Writes what the proxies drew, as colours, into the mask's depth buffer. An instance covers the
// extent that the search found in one of their cells, which is mostly empty if its shape is loose.
#include "device.gdshaderinc"
#include "mask_code.gdshaderinc"

#if LIMN_VERTEX

layout(binding = 1, std430) restrict readonly buffer Words {
	uint words[];
};
layout(location = 0) flat out vec3 depths; // the view's LIMN_VIEW_DEPTHS

#include "extent.gdshaderinc"

void main() {
	int at = limn_table(constants.start, gl_InstanceIndex);
	ivec4 extent = limn_kept_extent(limn_whole(limn_record(at + LIMN_CELL_SEARCH).x) - LIMN_EXTENT_WORDS);
	ivec2 corner = (ivec2(0x32, 0x2c) >> gl_VertexIndex) & 1; // of two triangles
	ivec2 place = limn_pair(limn_record(at + LIMN_CELL_MASK).z) + extent.xy + corner * max(extent.zw - extent.xy, 0);
	vec4 view = limn_view(constants.tag, LIMN_VIEW_DEPTHS);
	depths = view.xyz;
	gl_Position = vec4(2.0 * vec2(place) / vec2(limn_pair(view.w)) - 1.0, 0.0, 1.0);
}

#else

layout(binding = 2) uniform sampler2D proxies;
layout(location = 0) flat in vec3 depths;

void main() {
	vec4 code = texelFetch(proxies, ivec2(gl_FragCoord.xy), 0);
	if (!limn_mask_covers(code)) {
		discard;
	}
	vec2 clip = limn_mask_clip(depths.z + limn_mask_decode(code), depths.xy);
	gl_FragDepth = clamp(clip.x / clip.y, 1e-20, 1.0);
}

#endif

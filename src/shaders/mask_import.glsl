// Writes what the proxies drew, as colours, into the mask's depth buffer.
#include "device.gdshaderinc"
layout(binding = 1) uniform sampler2D proxies;

#include "mask_code.gdshaderinc"

#if LIMN_VERTEX

layout(location = 0) flat out vec3 depths; // the view's LIMN_VIEW_DEPTHS

void main() {
	depths = limn_view(constants.tag, LIMN_VIEW_DEPTHS).xyz;
	gl_Position = vec4(ivec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0.0, 1.0);
}

#else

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

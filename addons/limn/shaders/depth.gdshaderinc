// Depth conventions. A "raw" depth is the depth buffer's: 1 at the near plane, 0 at the far one.
// Any other depth is in world units, along the camera's axis.

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
#define LIMN_NDC_FAR (-1.0)
#else
#define LIMN_NDC_FAR 0.0
#endif

float limn_depth_from_raw(float raw, mat4 view_from_clip) {
	vec2 zw = view_from_clip[2].zw * mix(LIMN_NDC_FAR, 1.0, raw) + view_from_clip[3].zw;
	return -zw.x / zw.y;
}

float limn_raw_from_depth(float depth, mat4 clip_from_view) {
	vec2 zw = clip_from_view[3].zw - clip_from_view[2].zw * depth;
	return (zw.x / max(zw.y, 1e-6) - LIMN_NDC_FAR) / (1.0 - LIMN_NDC_FAR);
}

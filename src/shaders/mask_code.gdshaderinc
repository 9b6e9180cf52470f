// A texel that proxies draw is black where no shape covers it. Elsewhere it holds 21 bits of logarithmic depth,
// seven a channel, in steps far coarser than a half float's rounding or a renderer's dither.

vec3 limn_mask_encode(float depth_past_near) {
	int code = min(limn_whole(log2(1.0 + 100.0 * max(depth_past_near, 0.0)) * 65536.0), 0x1fffff);
	return 1.0 + vec3(ivec3(code >> 14, (code >> 7) & 127, code & 127)) / 16.0;
}

bool limn_mask_covers(vec4 texel) {
	return texel.r > 0.5;
}

// The depth past the near plane, or LIMN_UNCOVERED.
float limn_mask_decode(vec4 texel) {
	float code = dot(round((texel.rgb - 1.0) * 16.0), vec3(16384.0, 128.0, 1.0));
	return limn_mask_covers(texel) ? (exp2(code / 65536.0) - 1.0) / 100.0 : LIMN_UNCOVERED;
}

// With a RenderingDevice the mask is a depth buffer: 1 at the near plane, and 0 at the far one or
// where no shape covers it. range: the first two of the view's LIMN_VIEW_DEPTHS.

// The z and w of a point in clip space.
vec2 limn_mask_clip(float depth, vec2 range) {
	vec2 clip = range.x < range.y ? vec2(1.0 - range.x * depth, depth) : vec2(depth - range.x, 1.0);
	return vec2(clip.x / (range.y - range.x), clip.y);
}

// It serves the view's own depth buffer too.
float limn_mask_depth(float raw, vec2 range) {
	float between = range.x + raw * (range.y - range.x);
	return raw > 0.0 ? (range.x < range.y ? 1.0 / between : between) : LIMN_UNCOVERED;
}

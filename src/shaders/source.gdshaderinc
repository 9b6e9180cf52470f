// What a pass needs to run the vertex and cut-out code of the material that it follows.
// render/recipe.c defines the LIMN_SOURCE_ flags, and splices that code in at the other
// LIMN_SOURCE_ words. core/shader_source.h lists the built-ins that it turns into these locals.

#if LIMN_SOURCE_SKIPS_TRANSFORM
render_mode skip_vertex_transform;
#define LIMN_VIEW_FROM_VERTEX mat4(1.0)
#elif LIMN_SOURCE_WORLD_COORDS
render_mode world_vertex_coords;
#define LIMN_VIEW_FROM_VERTEX VIEW_MATRIX
#else
#define LIMN_VIEW_FROM_VERTEX MODELVIEW_MATRIX
#endif

#if LIMN_SOURCE_TRAILS
render_mode particle_trails;
#endif

uniform float limn_opacity = 1.0; // what the node's transparency leaves

// Without a scissor of its own, a blended surface counts wherever it shows at all, as faint glass does.
#define LIMN_FRAGMENT_LOCALS \
	float limn_alpha = limn_opacity; \
	float limn_alpha_scissor_threshold = 0.01; \
	float limn_alpha_hash_scale = 1.0; \
	float limn_alpha_antialiasing_edge = -1.0; \
	vec2 limn_alpha_texture_coordinate = vec2(0.0); \
	vec4 limn_fog = vec4(0.0); \
	float limn_depth = FRAGCOORD.z; \
	float limn_premul_alpha_factor = 1.0;

// Alpha antialiasing, which Compatibility lacks, moves the cut inward, and lifts the alpha of far mipmaps.
bool limn_is_cut(float alpha, float threshold, float edge, vec2 texel_dx, vec2 texel_dy) {
	float mipmap = log2(max(max(length(texel_dx), length(texel_dy)), 1.0));
	bool antialiased = edge >= 0.0 && !OUTPUT_IS_SRGB;
	return alpha < threshold || (antialiased && alpha * (1.0 + mipmap / 4.0) < min(threshold + edge, 1.0));
}

#define LIMN_IS_CUT limn_is_cut(limn_alpha, limn_alpha_scissor_threshold, limn_alpha_antialiasing_edge, \
		dFdx(limn_alpha_texture_coordinate), dFdy(limn_alpha_texture_coordinate))

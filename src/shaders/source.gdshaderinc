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

// Without a scissor of its own, a blended surface counts wherever it shows at all, as faint glass does.
#define LIMN_FRAGMENT_LOCALS \
	float limn_alpha = 1.0; \
	float limn_alpha_scissor_threshold = 0.01; \
	float limn_alpha_hash_scale = 1.0; \
	float limn_alpha_antialiasing_edge = 0.0; \
	vec2 limn_alpha_texture_coordinate = vec2(0.0); \
	vec4 limn_fog = vec4(0.0); \
	float limn_depth = FRAGCOORD.z; \
	float limn_premul_alpha_factor = 1.0;

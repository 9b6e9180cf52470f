/* Recipes for the engine's own materials, whose shader code it does not hand out. */
#pragma once

#include "render/recipe.h"

/* The features of a BaseMaterial3D that bear on shape. Zeroed, it is the plain mesh. */
typedef struct LimnStandard {
	uint8_t cull;          /* a LimnCull, whose values are BaseMaterial3D's */
	uint8_t billboard;     /* a BaseMaterial3D.BillboardMode */
	uint8_t distance_fade; /* a BaseMaterial3D.DistanceFadeMode */
	bool keep_scale, grow, fixed_size, fov_override, z_clip_scale, points, trails;
	bool cuts_out; /* the rest count only with this */
	bool scissor, smooth_cut, additive, vertex_color, msdf, repeat, triplanar, world_triplanar;
	uint8_t filter; /* a BaseMaterial3D.TextureFilter */
} LimnStandard;

static inline bool limn_standard_is_loose(LimnStandard features) {
	return features.fov_override || features.z_clip_scale || features.points;
}

/* Lives until limn_standard_destroy_all. NULL if memory runs out. */
LimnRecipe *limn_standard_recipe(LimnStandard features);
void limn_standard_destroy_all(void);

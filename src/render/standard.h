/* Recipes for the engine's own materials, whose shader code it does not hand out. */
#pragma once

#include "render/recipe.h"

/* The features of a BaseMaterial3D that bear on shape. Zeroed, it is the plain mesh. */
typedef struct LimnStandard {
	uint8_t cull;      /* a LimnCull, whose values are BaseMaterial3D's */
	uint8_t billboard; /* a BaseMaterial3D.BillboardMode */
	bool keep_scale, grow, fixed_size, fov_override;
	bool cuts_out; /* the rest count only with this */
	bool scissor, vertex_color, msdf, repeat;
	uint8_t filter; /* a BaseMaterial3D.TextureFilter */
} LimnStandard;

/* Lives until limn_standard_destroy_all. NULL if memory runs out. */
LimnRecipe *limn_standard_recipe(LimnStandard features);
void limn_standard_destroy_all(void);

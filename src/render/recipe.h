/* A recipe is the shape-giving part of a material's shader, with the pass shaders made from it. */
#pragma once

#include "core/map.h"
#include "core/shader_source.h"
#include "engine/engine.h"

typedef struct LimnRecipeUniform {
	GdStringName name, derived_name;
	bool is_texture, is_per_instance;
} LimnRecipeUniform;

typedef struct LimnRecipe {
	uint64_t serial;
	LimnShaderSource source;
	LIMN_ARRAY(LimnRecipeUniform) uniforms;
	bool per_instance; /* has an instance uniform */
	LimnMap programs;  /* Shader objects, by their pass and its defines */
} LimnRecipe;

/* Takes `source` over. If memory runs out, the recipe is that of the plain mesh. */
LimnRecipe limn_recipe_create(LimnShaderSource source);
void limn_recipe_destroy(LimnRecipe *recipe);

/* The Shader for `pass`, one of the embedded ones, with `defines` in front. It is made on first
 * use and owned by the recipe. NULL if memory runs out. */
GdObject *limn_recipe_program(LimnRecipe *recipe, const char *pass, const char *defines);

#include "render/standard.h"

#include "shaders.h"

#include <stdio.h>

static LimnMap recipes;

static const char *spelled(bool value) {
	return value ? "true" : "false";
}

static LimnShaderSource source_for(LimnStandard features) {
	static const char *const filters[] = {"nearest",
	                                      "linear",
	                                      "nearest_mipmap",
	                                      "linear_mipmap",
	                                      "nearest_mipmap_anisotropic",
	                                      "linear_mipmap_anisotropic"};
	LimnShaderSource source = {0};
	bool moves =
	    features.billboard || features.grow || features.fixed_size || features.fov_override;
	if (moves || features.cuts_out) {
		char head[1024];
		int length = snprintf(
		    head, sizeof head,
		    "shader_type spatial;"
		    "uniform sampler2D texture_albedo : source_color, filter_%s, repeat_%s;"
		    "const int BILLBOARD_DISABLED = %d, BILLBOARD_FIXED_Y = %d, BILLBOARD_PARTICLES = %d;"
		    "const int BILLBOARD = %d; const bool KEEP_SCALE = %s, GROW = %s, FIXED_SIZE = %s,"
		    "FOV_OVERRIDE = %s, SCISSOR = %s, VERTEX_COLOR = %s, MSDF = %s;",
		    filters[features.filter % LIMN_COUNT_OF(filters)],
		    features.repeat ? "enable" : "disable", GD_BaseMaterial3D_BILLBOARD_DISABLED,
		    GD_BaseMaterial3D_BILLBOARD_FIXED_Y, GD_BaseMaterial3D_BILLBOARD_PARTICLES,
		    features.billboard, spelled(features.keep_scale), spelled(features.grow),
		    spelled(features.fixed_size), spelled(features.fov_override), spelled(features.scissor),
		    spelled(features.vertex_color), spelled(features.msdf));
		LimnText code = {0};
		if (limn_text_append(&code, head, length) &&
		    limn_text_append(&code, limn_shader_standard, (int)strlen(limn_shader_standard)))
			limn_shader_source_create(&source, code.items);
		LIMN_FREE(code);
	}
	/* The text has every feature, so the parser's verdicts are replaced by the true ones. */
	source.cull = features.cull <= LIMN_CULL_DISABLED ? features.cull : LIMN_CULL_BACK;
	source.moves_vertices = moves;
	source.cuts_out = features.cuts_out;
	return source;
}

LimnRecipe *limn_standard_recipe(LimnStandard features) {
	uint64_t key = limn_hash(0, &features, sizeof features);
	LimnRecipe *recipe = limn_map_get(&recipes, key);
	if (recipe)
		return recipe;
	recipe = malloc(sizeof *recipe);
	if (!recipe || !limn_map_put(&recipes, key, recipe)) {
		free(recipe);
		return NULL;
	}
	*recipe = limn_recipe_create(source_for(features));
	return recipe;
}

void limn_standard_destroy_all(void) {
	LIMN_EACH(slot, recipes.slots) {
		if (slot->value)
			limn_recipe_destroy(slot->value);
		free(slot->value);
	}
	limn_map_destroy(&recipes);
}

#include "render/standard.h"

#include "shaders.h"

#include <stdio.h>

static LimnMap recipes;

/* Declares what standard.gdshader expects in front of it. */
static void write_head(char *out_head, size_t size, LimnStandard features) {
	static const char *const filters[] = {"nearest",
	                                      "linear",
	                                      "nearest_mipmap",
	                                      "linear_mipmap",
	                                      "nearest_mipmap_anisotropic",
	                                      "linear_mipmap_anisotropic"};
	const struct {
		const char *name;
		bool value;
	} constants[] = {
	    {"BILLBOARD", features.billboard != GD_BaseMaterial3D_BILLBOARD_DISABLED},
	    {"FIXED_Y", features.billboard == GD_BaseMaterial3D_BILLBOARD_FIXED_Y},
	    {"PARTICLE", features.billboard == GD_BaseMaterial3D_BILLBOARD_PARTICLES},
	    {"FADE", features.distance_fade != GD_BaseMaterial3D_DISTANCE_FADE_DISABLED},
	    {"FADE_AS_ONE", features.distance_fade == GD_BaseMaterial3D_DISTANCE_FADE_OBJECT_DITHER},
	    {"KEEP_SCALE", features.keep_scale},
	    {"GROW", features.grow},
	    {"FIXED_SIZE", features.fixed_size},
	    {"FOV_OVERRIDE", features.fov_override},
	    {"CUTS_OUT", features.cuts_out},
	    {"SCISSOR", features.scissor},
	    {"SMOOTH_CUT", features.smooth_cut},
	    {"ADDITIVE", features.additive},
	    {"VERTEX_COLOR", features.vertex_color},
	    {"MSDF", features.msdf},
	    {"TRIPLANAR", features.triplanar},
	    {"WORLD_TRIPLANAR", features.world_triplanar},
	};
	int length = snprintf(out_head, size,
	                      "shader_type spatial;"
	                      "uniform sampler2D texture_albedo : source_color, filter_%s, repeat_%s;",
	                      filters[features.filter % LIMN_COUNT_OF(filters)],
	                      features.repeat ? "enable" : "disable");
	for (int i = 0; i < LIMN_COUNT_OF(constants); i++)
		length += snprintf(out_head + length, size - (size_t)length, "const bool %s = %s;",
		                   constants[i].name, constants[i].value ? "true" : "false");
}

static LimnText text_of(char *string) {
	return (LimnText){.items = string, .count = (int)strlen(string)};
}

static LimnShaderSource source_for(LimnStandard features) {
	LimnShaderSource source = {0};
	bool moves = features.billboard || features.grow || features.fixed_size ||
	             limn_standard_is_loose(features);
	bool cuts_out = features.cuts_out || features.distance_fade;
	if (moves || cuts_out) {
		char head[1024], vertex[128];
		write_head(head, sizeof head, features);
		/* The engine acts on any mention of these built-ins, so no constant can switch them off. */
		(void)snprintf(vertex, sizeof vertex, "%s%s",
		               features.points ? "POINT_SIZE = point_size;" : "",
		               features.z_clip_scale ? "Z_CLIP_SCALE = z_clip_scale;" : "");
		LimnShaderSource gaps = {.vertex = text_of(vertex),
		                         .fragment = text_of(features.points ? "POINT_COORD" : "UV")};
		LimnText code = {0};
		if (limn_text_append(&code, head, (int)strlen(head)) &&
		    limn_shader_source_splice(&code, &gaps, limn_shader_standard))
			limn_shader_source_create(&source, code.items);
		LIMN_FREE(code);
	}
	/* The text has every feature, so the parser's verdicts are replaced by the true ones. */
	source.cull = features.cull <= LIMN_CULL_DISABLED ? features.cull : LIMN_CULL_BACK;
	source.moves_vertices = moves || features.trails;
	source.writes_vertex = false; /* nothing here turns a surface by writing it */
	source.particle_trails = features.trails;
	source.cuts_out = cuts_out;
	return source;
}

LimnRecipe *limn_standard_recipe(LimnStandard features) {
	uint64_t key = limn_hash(0, &features, sizeof features);
	LimnRecipe *recipe = limn_map_get(&recipes, key);
	if (recipe)
		return recipe;
	recipe = limn_calloc(1, sizeof *recipe);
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
